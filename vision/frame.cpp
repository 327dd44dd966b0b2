#include "vision/frame.h"

#include <opencv2/imgproc.hpp>

namespace vedette {

cv::Mat colour_of(const Frame& frame) {
  cv::Mat colour;
  cv::cvtColor(frame.grey, colour, cv::COLOR_GRAY2BGR);
  return colour;
}

}  // namespace vedette
