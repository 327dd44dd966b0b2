#include "vision/detection/pyramid.h"

#include <opencv2/imgproc.hpp>

namespace vedette {

Pyramid::Pyramid(const cv::Mat& grey) : levels_{{grey, 1, grey}} {
  constexpr int kSmallestPx = 16;
  for (cv::Size half = grey.size() / 2; std::min(half.width, half.height) >= kSmallestPx; half /= 2) {
    PyramidLevel next{{}, levels_.back().pixel_size * 2, grey};
    // An odd row or column is left out, so that the scale is exactly a half.
    cv::resize(levels_.back().grey(cv::Rect({}, half * 2)), next.grey, half, 0, 0, cv::INTER_AREA);
    levels_.push_back(std::move(next));
  }
}

const PyramidLevel& Pyramid::with_pixels_up_to(double pixel_size) const {
  std::size_t index = 0;
  while (index + 1 < levels_.size() && levels_[index + 1].pixel_size <= pixel_size) ++index;
  return levels_[index];
}

}  // namespace vedette
