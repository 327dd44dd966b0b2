#include "battle/log/settings.h"

#include <algorithm>

#include "model/request.h"

namespace vedette {

void Settings::take_in(const Action& action) {
  for (const Event& event : action.events) {
    if (event.kind != "setting") continue;
    if (event.find("ranges") != nullptr) {
      ranges = event.detail_or("ranges", true);
      are_ranges_umpires = !ranges && action.seat.is_umpire();
    }
    if (event.find("units") != nullptr)
      measure = event.word("units") == "inches" ? Measure::kInches : Measure::kCentimetres;
    if (const auto edge = std::ranges::find(edge_names(), event.word("edge")); edge != edge_names().end())
      seats_deg[event.word("side")] = 90.0 * static_cast<double>(edge - edge_names().begin());
  }
}

}  // namespace vedette
