#pragma once

#include <cstdint>
#include <vector>

#include "vision/fit/pyramid.h"

namespace vedette {

inline PixelBox box_about(Vec2 centre_px, double reach_px) {
  return {cvRound(centre_px.x - reach_px), cvRound(centre_px.y - reach_px), cvRound(centre_px.x + reach_px),
          cvRound(centre_px.y + reach_px)};
}

/// Where the picture has changed, in blocks of 8 pixels. A change of exposure is no change.
class ChangeMap {
 public:
  void update(const FramePyramid& pyramid);

  /// Whether anything in the box changed in this frame or the last.
  bool changed(const PixelBox& box) const;
  /// Counts the updates.
  std::uint32_t frame() const { return frame_; }
  /// The last frame in which anything in the box changed.
  std::uint32_t last_change(const PixelBox& box) const;
  float mean_grey() const { return mean_; }
  /// The grey level of the block at a pixel, over the picture's mean.
  float relative_grey(Vec2 pixel) const;

 private:
  int width_ = 0;
  int height_ = 0;
  float mean_ = 1;
  std::uint32_t frame_ = 1;
  std::uint32_t last_anywhere_ = 0;
  std::vector<std::uint8_t> greys_;
  std::vector<std::uint32_t> last_changes_;  ///< For each block.
};

}  // namespace vedette
