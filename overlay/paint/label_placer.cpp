#include "overlay/paint/label_placer.h"

#include <algorithm>

namespace vedette {

void LabelPlacer::keep_clear(std::span<const Vec2> points, double margin) {
  if (points.empty()) return;
  Box box{points[0], points[0]};
  for (const Vec2 point : points) {
    box.low = {std::min(box.low.x, point.x), std::min(box.low.y, point.y)};
    box.high = {std::max(box.high.x, point.x), std::max(box.high.y, point.y)};
  }
  taken_.push_back({box.low - Vec2{margin, margin}, box.high + Vec2{margin, margin}});
}

std::optional<Vec2> LabelPlacer::place(Vec2 wanted, Vec2 size, double reach) {
  constexpr int kRings = 10;
  constexpr int kSpokes = 16;
  for (int ring = 0; ring <= (reach > 0 ? kRings : 0); ++ring) {
    for (int spoke = 0; spoke < (ring == 0 ? 1 : kSpokes); ++spoke) {
      const Vec2 centre = wanted + direction(90 + 360.0 * spoke / kSpokes) * (reach * ring / kRings);
      const Box box{centre - size / 2, centre + size / 2};
      if (!is_free(box)) continue;
      taken_.push_back(box);
      return centre;
    }
  }
  return std::nullopt;
}

bool LabelPlacer::is_free(const Box& box) const {
  if (box.low.x < 0 || box.low.y < 0 || box.high.x > extent_.x || box.high.y > extent_.y) return false;
  return std::none_of(taken_.begin(), taken_.end(), [&](const Box& other) {
    return box.low.x < other.high.x && other.low.x < box.high.x && box.low.y < other.high.y &&
           other.low.y < box.high.y;
  });
}

}  // namespace vedette
