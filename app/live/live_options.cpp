#include "app/live/live_options.h"

#include "files/request_json.h"
#include "model/error.h"
#include "model/text.h"

namespace vedette {

std::vector<Request> LiveOptions::opening_requests() const {
  std::vector<Request> all;
  if (!ranges.empty() && lower_case(ranges) != "on" && lower_case(ranges) != "off") {
    throw InputError("--ranges cannot be \"" + ranges + "\"; write on or off.");
  }
  if (!ranges.empty()) all.push_back({ShowRanges{lower_case(ranges) == "on"}});
  if (!units.empty()) all.push_back({lengths_named(units)});
  if (show_terrain) all.push_back({ShowTerrain{}});
  if (!lay_out.empty()) all.push_back({LayOut{.file = lay_out}});
  return all;
}

}  // namespace vedette
