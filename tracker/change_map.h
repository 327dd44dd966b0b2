#pragma once

#include <cstdint>
#include <vector>

#include "vision/fit/pyramid.h"

namespace vedette {

/// Where the picture has changed, in blocks of 8 pixels. A change of exposure is no change.
class ChangeMap {
 public:
  void update(const FramePyramid& pyramid);

  /// Whether anything in the box changed in this frame or the last.
  bool changed(const PixelBox& box) const;
  float mean_grey() const { return mean_; }
  /// The grey level of the block at a pixel, over the picture's mean.
  float relative_grey(Vec2 pixel) const;

 private:
  int width_ = 0;
  int height_ = 0;
  float mean_ = 1;
  bool any_ = false;
  std::vector<std::uint8_t> greys_;
  std::vector<std::uint8_t> history_;  ///< For each block, a bit for each of the last two frames.
};

}  // namespace vedette
