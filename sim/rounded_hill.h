#pragma once

#include <string>

#include "model/geometry.h"

namespace vedette {

/// How a hill falls from its summit to its foot.
enum class HillProfile {
  kCosine,
  kDome,  ///< Broad on top, and steepest near the foot.
  kCone,  ///< Straight sides under a small round summit.
  kMesa,  ///< A level top, over a third of its width, with soft shoulders.
};

/// Something put under the cloth. Its foot is an ellipse.
struct RoundedHill {
  /// A piece of the game's terrain that has this name is a player's drawing of it, and is not on the table.
  std::string name;
  Pose pose{{}, 90};
  Vec2 radii_mm{260, 190};  ///< To the right, and forward.
  double height_mm = 50;
  HillProfile profile = HillProfile::kCosine;
  Vec2 lopsided;  ///< About how far the summit is off centre, as a share of each radius. At most 0.25 long.
};

/// A hill's surface, made ready to be asked about many points.
class HillSurface {
 public:
  explicit HillSurface(const RoundedHill& hill);

  const RoundedHill& hill() const { return hill_; }
  /// 0 outside the foot.
  double height_mm(Vec2 point_mm) const;
  /// The rise for each millimetre along x and along y.
  Vec2 slope(Vec2 point_mm) const;
  /// No slope on it is steeper than this.
  double steepest() const { return steepest_; }

 private:
  RoundedHill hill_;
  Vec2 per_right_;
  Vec2 per_forward_;
  double steepest_;
};

}  // namespace vedette
