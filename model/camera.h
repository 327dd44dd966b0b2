#pragma once

#include <array>
#include <optional>

#include "model/geometry.h"

namespace vedette {

/// A pinhole with OpenCV's five-term distortion. (0, 0) is the centre of the top-left pixel.
struct Lens {
  int width = 0;
  int height = 0;
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
  std::array<double, 5> distortion{};  ///< k1, k2, p1, p2, k3.
  double rms_px = 0;                   ///< How well the calibration's own points fitted.

  /// The pixel that sees the direction (x, y, 1) of the camera frame.
  Vec2 to_pixel(Vec2 ideal) const;
  /// The inverse of `to_pixel`; empty beyond the radius where the distortion folds back on itself.
  std::optional<Vec2> to_ideal(Vec2 pixel) const;
};

/// A rotation, by rows, followed by a translation. Name one by its direction: `camera_from_table`.
struct Rigid3 {
  std::array<Vec3, 3> rotation{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3 translation_mm;

  Vec3 rotate(Vec3 v) const { return {dot(rotation[0], v), dot(rotation[1], v), dot(rotation[2], v)}; }
  Vec3 unrotate(Vec3 v) const { return rotation[0] * v.x + rotation[1] * v.y + rotation[2] * v.z; }
  Vec3 operator*(Vec3 point_mm) const { return rotate(point_mm) + translation_mm; }
};

/// A camera over the table. Its own frame has x to the right of the picture, y down and z ahead.
struct Camera {
  Lens lens;
  Rigid3 camera_from_table;

  /// Where the camera is, in the table frame.
  Vec3 position_mm() const { return camera_from_table.unrotate(camera_from_table.translation_mm) * -1; }
  /// The pixel that sees a table point. The point must be in front of the camera.
  Vec2 project(Vec3 point_mm) const;
  /// As `project`, but empty unless the point is really inside the picture.
  std::optional<Vec2> project_if_in_view(Vec3 point_mm) const;
  /// Where a pixel's ray meets the level plane at `z_mm`; empty if it never does.
  std::optional<Vec2> on_plane(Vec2 pixel, double z_mm) const;
};

/// A camera at `position_mm` that looks at `target_mm`, with the table's +y towards the top of the picture
/// until it is turned by `roll_deg` about its line of sight.
Camera camera_looking_at(const Lens& lens, Vec3 position_mm, Vec3 target_mm, double roll_deg = 0);

}  // namespace vedette
