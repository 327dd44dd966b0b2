#include "battle/table/unit_path.h"

#include "rules/measuring/reach.h"

namespace vedette {
namespace {

/// The point that is this share of the way along.
Vec2 point_along(std::span<const Vec2> way, double share) {
  double left_mm = 0;
  for (std::size_t i = 1; i < way.size(); ++i) left_mm += distance(way[i - 1], way[i]) * share;
  for (std::size_t i = 1; i < way.size(); ++i) {
    const double leg_mm = distance(way[i - 1], way[i]);
    if (left_mm < leg_mm) return way[i - 1] + (way[i] - way[i - 1]) * (left_mm / leg_mm);
    left_mm -= leg_mm;
  }
  return way.back();
}

}  // namespace

std::vector<Vec2> path_of_centre(std::span<const std::vector<Vec2>> ways) {
  constexpr int kSteps = 100;
  constexpr double kWithinMm = 4;
  std::vector<Vec2> centres;
  for (int step = 0; step <= kSteps; ++step) {
    Vec2 centre;
    for (const std::vector<Vec2>& way : ways) {
      centre = centre + point_along(way, 1.0 * step / kSteps) / static_cast<double>(ways.size());
    }
    centres.push_back(centre);
  }
  std::vector<Vec2> path = distance(centres.front(), centres.back()) > kWithinMm
                               ? thinned(centres, kWithinMm)
                               : std::vector{centres.front(), centres.back()};
  for (Vec2& corner : path) corner = {std::round(corner.x * 10) / 10, std::round(corner.y * 10) / 10};
  return path;
}

}  // namespace vedette
