#pragma once

#include <array>
#include <vector>

#include "model/geometry.h"

namespace vedette {

/// White dots on black, for a camera to find. Places are shares of the picture's width and height, from its
/// top left.
struct DotPattern {
  int serial = 0;     ///< Rises with each pattern of a calibration.
  double radius = 0;  ///< As a share of the picture's width.
  std::vector<Vec2> dots;
  friend bool operator==(const DotPattern&, const DotPattern&) = default;
};

/// Where a projector's pixels land. A point is carried along its ray down to the cloth, and from there to the
/// picture by a homography, which takes in any lens shift, keystone correction or mirror.
struct Projector {
  Vec2 picture_px{1920, 1080};  ///< As it was calibrated.
  Vec3 position_mm;             ///< Of the lens, or of its image in a mirror.
  /// By rows: from (x_mm, y_mm, 1) to the picture, in half widths from its centre.
  std::array<Vec3, 3> picture_from_cloth{};
  std::array<double, 4> distortion{};  ///< OpenCV's k1, k2, p1 and p2, about that centre.

  /// The place in the picture that lights a point, as shares of its width and height from the top left.
  Vec2 share_at(Vec3 point_mm) const;
  /// Whether that place is inside the picture.
  bool lights(Vec3 point_mm) const;
};

}  // namespace vedette
