#pragma once

#include <memory>

#include "calibration/ground/lie.h"
#include "model/height_map.h"

namespace vedette {

/// What a scan says of the ground under a stand.
struct MeasuredLie {
  LieBelief belief;      ///< Its doubt takes in how far the ground there is from a plane.
  double sigma_mm = 0;   ///< The scan's own.
  bool is_edge = false;  ///< A step or a brink, which a scan blurs and a stand may overhang,
  double below_mm = 0;   ///< between these heights.
  double above_mm = 0;

  bool is_sure() const { return sigma_mm <= HeightMap::kUnsureMm && !is_edge; }
};

/// A scanned ground, as a camera's rays meet it. A ray is given by where it would meet the cloth, and by its
/// slant: how far it comes back towards the camera for each millimetre of height.
class MeasuredGround {
 public:
  explicit MeasuredGround(std::shared_ptr<const HeightMap> map);

  const HeightMap& map() const { return *map_; }

  /// The ground about where a ray first meets it.
  MeasuredLie lie_along(Vec2 on_cloth_mm, Vec2 slant) const;

 private:
  Vec3 met_by(Vec2 on_cloth_mm, Vec2 slant) const;

  std::shared_ptr<const HeightMap> map_;
  double lowest_mm_ = 0;
  double highest_mm_ = 0;
};

}  // namespace vedette
