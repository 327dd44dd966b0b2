#pragma once

#include <cstdint>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "vision/fit/picture_kernels.h"

namespace vedette {

/// A picture, and the same halved again and again, so that a large marker is sampled without aliasing. An odd
/// row or column is left out, so that each scale is exactly a half.
class FramePyramid {
 public:
  /// The highest level that the fit samples.
  static constexpr int kTopLevel = 3;
  /// The narrowest picture in which that can still be sampled.
  static constexpr int kSmallestSidePx = 160;

  FramePyramid() : FramePyramid(kTopLevel) {}
  explicit FramePyramid(int halvings) : levels_(halvings + 1), storage_(halvings) {}

  /// Makes room for pictures of this size.
  void resize(int width, int height);
  /// Keeps a view of the 8-bit `picture`, which must outlive its use. Allocates only when the size grows.
  void build(const cv::Mat& picture);

  int halvings() const { return static_cast<int>(storage_.size()); }
  const Plane& level(int index) const { return levels_[index]; }
  cv::Size size() const { return {levels_[0].width, levels_[0].height}; }

  /// The finest level, up to kTopLevel, at which samples `spacing_px` apart are at most `widest_px` of its
  /// pixels apart.
  static int level_for(double spacing_px, double widest_px);

 private:
  std::vector<Plane> levels_;
  std::vector<std::vector<std::uint8_t>> storage_;  ///< Of all but the first level.
};

}  // namespace vedette
