#include "overlay/paint/label_placer.h"

#include <algorithm>
#include <array>

namespace vedette {

UprightBox UprightBox::around(std::span<const Vec2> points, double margin) {
  UprightBox box{points.front(), points.front()};
  for (const Vec2 point : points) {
    box.low = {std::min(box.low.x, point.x), std::min(box.low.y, point.y)};
    box.high = {std::max(box.high.x, point.x), std::max(box.high.y, point.y)};
  }
  return {box.low - Vec2{margin, margin}, box.high + Vec2{margin, margin}};
}

void LabelPlacer::keep_clear(std::span<const Vec2> points, double margin) {
  if (!points.empty()) taken_.push_back(UprightBox::around(points, margin));
}

std::optional<Vec2> LabelPlacer::place(Vec2 wanted, Vec2 size, double reach) {
  constexpr int kRings = 10;
  constexpr int kSpokes = 16;
  const UprightBox in_reach = UprightBox::around(std::array{wanted - size / 2, wanted + size / 2}, reach + 1);
  std::vector<UprightBox> nearby;
  std::copy_if(taken_.begin(), taken_.end(), std::back_inserter(nearby),
               [&](const UprightBox& other) { return in_reach.overlaps(other); });
  const auto is_free = [&](const UprightBox& box) {
    return box.low.x >= 0 && box.low.y >= 0 && box.high.x <= extent_.x && box.high.y <= extent_.y &&
           std::none_of(nearby.begin(), nearby.end(),
                        [&](const UprightBox& other) { return box.overlaps(other); });
  };
  for (int ring = 0; ring <= (reach > 0 ? kRings : 0); ++ring) {
    for (int spoke = 0; spoke < (ring == 0 ? 1 : kSpokes); ++spoke) {
      const Vec2 centre = wanted + direction(90 + 360.0 * spoke / kSpokes) * (reach * ring / kRings);
      const UprightBox box{centre - size / 2, centre + size / 2};
      if (!is_free(box)) continue;
      taken_.push_back(box);
      return centre;
    }
  }
  return std::nullopt;
}

}  // namespace vedette
