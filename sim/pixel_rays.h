#pragma once

#include <vector>

#include <opencv2/core/types.hpp>

#include "model/camera.h"
#include "sim/shapes.h"

namespace vedette {

/// The rays through one pixel.
struct RayBundle {
  LightRay centre;
  Vec3 by_x;
  Vec3 by_y;

  LightRay through(Vec2 offset_px) const {
    return {centre.origin_mm, centre.step + by_x * offset_px.x + by_y * offset_px.y};
  }
};

/// A camera's rays, in the table frame. Undoing the distortion is slow, so they are found on a grid; between
/// its points they are under 0.01 pixels out.
class PixelRays {
 public:
  explicit PixelRays(const Camera& camera);

  RayBundle at(cv::Point pixel) const;
  /// The pixels that may see the convex hull of some points.
  cv::Rect box_around(const std::vector<Vec3>& points_mm) const;

 private:
  Camera camera_;
  Vec3 eye_mm_;
  int columns_;
  std::vector<Vec3> grid_;
  Vec2 widest_;  ///< The largest undistorted x and y in view.
};

}  // namespace vedette
