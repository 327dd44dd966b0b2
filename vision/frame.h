#pragma once

#include <opencv2/core/mat.hpp>

namespace vedette {

/// One picture from a source.
struct Frame {
  cv::Mat grey;  ///< 8 bits, upright, and gamma-encoded as the camera gave it.
  int index = 0;
  double time_s = 0;  ///< Since the first frame.
  /// A photograph: the camera may be somewhere else than for the last frame, and the next will not show
  /// the same moment.
  bool is_photograph = false;
};

/// A copy of the frame in 8-bit BGR. It may have to be decoded again, so do not ask for every frame.
cv::Mat colour_of(const Frame& frame);

}  // namespace vedette
