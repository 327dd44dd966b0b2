#include "calibration/ground/drawn_hills.h"

#include <algorithm>
#include <limits>

#include "model/polyline.h"

namespace vedette {

double DrawnHills::Hill::inside_mm(Vec2 point_mm) const {
  constexpr double kNowhereNearMm = 60;
  if (distance(point_mm, middle_mm) > reach_mm + kNowhereNearMm)
    return -std::numeric_limits<double>::infinity();
  return distance_to_line(point_mm, outline_mm, true) * (encloses(outline_mm, point_mm) ? 1 : -1);
}

DrawnHills::DrawnHills(std::span<const Terrain> terrain) {
  constexpr int kSteps = 12;
  for (const Terrain& piece : terrain) {
    if (!is_raised(piece)) continue;
    Hill& hill = hills_.emplace_back(Hill{piece.points_mm, piece.height_mm});
    const auto [left, right] = std::ranges::minmax(piece.points_mm, {}, &Vec2::x);
    const auto [near, far] = std::ranges::minmax(piece.points_mm, {}, &Vec2::y);
    const Vec2 size_mm{right.x - left.x, far.y - near.y};
    hill.middle_mm = Vec2{left.x, near.y} + size_mm / 2;
    hill.reach_mm = length(size_mm) / 2;
    for (int row = 1; row < kSteps; ++row) {
      for (int column = 1; column < kSteps; ++column) {
        const Vec2 point_mm{left.x + size_mm.x * column / kSteps, near.y + size_mm.y * row / kSteps};
        hill.inmost_mm = std::max(hill.inmost_mm, hill.inside_mm(point_mm));
      }
    }
  }
}

int DrawnHills::hill_at(Vec2 point_mm) const {
  int highest = kCloth;
  for (int hill = 0; hill < count(); ++hill) {
    if (height_mm(hill) > height_mm(highest) && hills_[hill].inside_mm(point_mm) > 0) highest = hill;
  }
  return highest;
}

double DrawnHills::misplacement_mm(int hill, Vec2 point_mm) const {
  double off_mm = hill == kCloth ? 0 : std::max(0.0, -hills_[hill].inside_mm(point_mm));
  for (int other = 0; other < count() && std::isfinite(off_mm); ++other) {
    if (height_mm(other) > height_mm(hill)) off_mm = std::max(off_mm, hills_[other].inside_mm(point_mm));
  }
  return off_mm;
}

double DrawnHills::rounded_mm(Vec2 point_mm) const {
  constexpr double kUnnoticedFootMm = 20;  // A hill has begun to rise before anyone would draw it.
  double height_mm = 0;
  for (const Hill& hill : hills_) {
    const double share = std::clamp(
        (hill.inside_mm(point_mm) + kUnnoticedFootMm) / (hill.inmost_mm + kUnnoticedFootMm), 0.0, 1.0);
    height_mm = std::max(height_mm, hill.height_mm * share * share * (3 - 2 * share));
  }
  return height_mm;
}

Lie DrawnHills::rounded(Vec2 point_mm) const {
  constexpr double kHalfAStandMm = 20;
  const auto rise = [&](Vec2 step_mm) {
    return (rounded_mm(point_mm + step_mm) - rounded_mm(point_mm - step_mm)) / (2 * kHalfAStandMm);
  };
  return {rounded_mm(point_mm), rise({kHalfAStandMm, 0}), rise({0, kHalfAStandMm})};
}

}  // namespace vedette
