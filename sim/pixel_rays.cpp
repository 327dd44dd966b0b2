#include "sim/pixel_rays.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr int kPitchPx = 4;

}  // namespace

PixelRays::PixelRays(const Camera& camera)
    : camera_(camera), eye_mm_(camera.position_mm()), columns_(camera.lens.width / kPitchPx + 2) {
  const int rows = camera.lens.height / kPitchPx + 2;
  grid_.reserve(rows * columns_);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns_; ++column) {
      const std::optional<Vec2> ideal = camera.lens.to_ideal(Vec2{1.0 * column, 1.0 * row} * kPitchPx);
      // Beyond the lens's fold a pixel looks at the ceiling.
      grid_.push_back(ideal ? camera.camera_from_table.unrotate(at_height(*ideal, 1)) : Vec3{0, 0, 1});
      if (ideal) widest_ = {std::max(widest_.x, std::abs(ideal->x)), std::max(widest_.y, std::abs(ideal->y))};
    }
  }
}

RayBundle PixelRays::at(cv::Point pixel) const {
  constexpr double kPerPixel = 1.0 / kPitchPx;
  const Vec3* above = &grid_[pixel.y / kPitchPx * columns_ + pixel.x / kPitchPx];
  const Vec3* below = above + columns_;
  const Vec3 by_x = (above[1] - above[0]) * kPerPixel;
  const Vec3 top = above[0] + by_x * (pixel.x % kPitchPx);
  const Vec3 bottom = below[0] + (below[1] - below[0]) * (kPerPixel * (pixel.x % kPitchPx));
  const Vec3 by_y = (bottom - top) * kPerPixel;
  return {{eye_mm_, top + by_y * (pixel.y % kPitchPx)}, by_x, by_y};
}

cv::Rect PixelRays::box_around(const std::vector<Vec3>& points_mm) const {
  // Lines are straight before the lens bends them, and far outside the view it folds them back.
  Vec2 low = widest_;
  Vec2 high = widest_ * -1;
  for (const Vec3 point_mm : points_mm) {
    const Vec3 ahead = camera_.camera_from_table * point_mm;
    const double x = std::clamp(ahead.x / std::max(ahead.z, 1.0), -widest_.x, widest_.x);
    const double y = std::clamp(ahead.y / std::max(ahead.z, 1.0), -widest_.y, widest_.y);
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x), std::max(high.y, y)};
  }
  cv::Rect box;
  // A side bulges most where it is nearest to an axis.
  for (const double x : {low.x, std::clamp(0.0, low.x, high.x), high.x}) {
    for (const double y : {low.y, std::clamp(0.0, low.y, high.y), high.y}) {
      const Vec2 pixel = camera_.lens.to_pixel({x, y});
      box |= cv::Rect(cvFloor(pixel.x), cvFloor(pixel.y), 2, 2);
    }
  }
  return box & cv::Rect(0, 0, camera_.lens.width, camera_.lens.height);
}

}  // namespace vedette
