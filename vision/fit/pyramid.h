#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "vision/fit/picture_kernels.h"

namespace vedette {

/// A picture, and the same halved again and again, so that a large marker is sampled without aliasing.
class FramePyramid {
 public:
  static constexpr int kTopLevel = 3;
  /// The narrowest picture whose top level can still be sampled.
  static constexpr int kSmallestSidePx = 160;

  /// Makes room for pictures of this size.
  void resize(int width, int height);
  /// Keeps a view of the 8-bit `picture`, which must outlive its use. Allocates only when the size grows.
  void build(const cv::Mat& picture);

  const Plane& level(int index) const { return levels_[index]; }

  /// The finest level at which samples `spacing_px` apart are at most `widest_px` of its pixels apart.
  static int level_for(double spacing_px, double widest_px);

 private:
  std::array<Plane, kTopLevel + 1> levels_;
  std::array<std::vector<std::uint8_t>, kTopLevel> storage_;
};

}  // namespace vedette
