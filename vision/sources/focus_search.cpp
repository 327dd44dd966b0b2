#include "vision/sources/focus_search.h"

#include <algorithm>

namespace vedette {

std::optional<int> FocusSearch::next() const {
  constexpr int kWideSteps = 6;
  constexpr int kFinestSteps = 100;
  const double span = static_cast<double>(range_.most) - range_.least;
  for (int i = 0; i <= kWideSteps; ++i) {
    const int position = range_.nearest(range_.least + span * i / kWideSteps);
    if (!sharpness_at_.contains(position)) return position;
  }
  // The peak lies between the best position's neighbours. The wider of the two gaps is halved.
  const auto peak = sharpness_at_.find(best());
  const double below = peak == sharpness_at_.begin() ? 0.0 : 1.0 * std::prev(peak)->first - peak->first;
  const double above =
      std::next(peak) == sharpness_at_.end() ? 0.0 : 1.0 * std::next(peak)->first - peak->first;
  const double gap = above > -below ? above : below;
  const int position = range_.nearest(peak->first + gap / 2);
  if (std::abs(gap) <= span / kFinestSteps || sharpness_at_.contains(position)) return std::nullopt;
  return position;
}

int FocusSearch::best() const {
  return std::ranges::max_element(sharpness_at_, {}, [](const auto& each) { return each.second; })->first;
}

}  // namespace vedette
