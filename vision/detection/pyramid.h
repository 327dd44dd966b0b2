#pragma once

#include <algorithm>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/geometry.h"

namespace vedette {

/// A picture at one scale. Its methods speak in the pixels of the full-size picture.
struct PyramidLevel {
  cv::Mat grey;
  double pixel_size = 1;  ///< Of its own pixels, in full-size pixels.
  cv::Mat full_size;

  Vec2 to_full_size(Vec2 own) const { return (own + Vec2{0.5, 0.5}) * pixel_size - Vec2{0.5, 0.5}; }

  /// The interpolated grey level. The picture's edge goes on for ever.
  float level_at(Vec2 pixel) const {
    const Vec2 own = (pixel + Vec2{0.5, 0.5}) / pixel_size - Vec2{0.5, 0.5};
    const bool is_inside = own.x >= 0 && own.y >= 0 && own.x < grey.cols - 1 && own.y < grey.rows - 1;
    // A thin margin around a large marker is lost in the smaller pictures.
    return is_inside ? interpolate(grey, own) : interpolate(full_size, pixel);
  }

  static float interpolate(const cv::Mat& picture, Vec2 pixel) {
    const double x = std::clamp(pixel.x, 0.0, picture.cols - 1.001);
    const double y = std::clamp(pixel.y, 0.0, picture.rows - 1.001);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const uchar* above = picture.ptr(row) + column;
    const uchar* below = picture.ptr(row + 1) + column;
    const double top = above[0] + (above[1] - above[0]) * (x - column);
    const double bottom = below[0] + (below[1] - below[0]) * (x - column);
    return static_cast<float>(top + (bottom - top) * (y - row));
  }
};

/// A picture at full size, at half size and so on, so that every marker can be handled at about one size.
class Pyramid {
 public:
  /// The picture must be at least two pixels each way.
  explicit Pyramid(const cv::Mat& grey);

  const std::vector<PyramidLevel>& levels() const { return levels_; }
  cv::Size size() const { return levels_.front().grey.size(); }
  /// The smallest picture whose pixels are no larger than `pixel_size`, or else the full-size one.
  const PyramidLevel& with_pixels_up_to(double pixel_size) const;

 private:
  std::vector<PyramidLevel> levels_;
};

}  // namespace vedette
