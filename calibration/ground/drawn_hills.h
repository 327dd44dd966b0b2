#pragma once

#include <span>
#include <vector>

#include "calibration/ground/lie.h"
#include "model/game.h"

namespace vedette {

/// The hills as a player drew them. An outline with a height may mean a flat top, or the foot and the summit
/// of a rounded hill.
class DrawnHills {
 public:
  static constexpr int kCloth = -1;  ///< In place of a hill's number.

  explicit DrawnHills(std::span<const Terrain> terrain);

  int count() const { return static_cast<int>(hills_.size()); }
  double height_mm(int hill) const { return hill == kCloth ? 0 : hills_[hill].height_mm; }
  /// The highest that holds a point.
  int hill_at(Vec2 point_mm) const;
  /// How far a point is from lying on a hill with no higher one over it; infinite if it is nowhere near.
  double misplacement_mm(int hill, Vec2 point_mm) const;
  /// The ground if every hill is rounded.
  Lie rounded(Vec2 point_mm) const;

 private:
  struct Hill {
    std::vector<Vec2> outline_mm;
    double height_mm = 0;
    Vec2 middle_mm;        ///< Of a circle that holds it,
    double reach_mm = 0;   ///< and that circle's radius.
    double inmost_mm = 0;  ///< How far from the outline a point inside it can be.

    /// From the outline, and negative outside it.
    double inside_mm(Vec2 point_mm) const;
  };

  double rounded_mm(Vec2 point_mm) const;

  std::vector<Hill> hills_;
};

}  // namespace vedette
