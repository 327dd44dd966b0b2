#include "vision/frame.h"

#include <opencv2/imgproc.hpp>

namespace vedette {
namespace {

class ColourPicture : public FrameOriginal {
 public:
  explicit ColourPicture(cv::Mat picture) : picture_(std::move(picture)) {}
  cv::Mat colour() const override { return picture_.clone(); }

 private:
  cv::Mat picture_;
};

}  // namespace

Frame frame_of(const cv::Mat& colour) {
  Frame frame{.original = std::make_shared<ColourPicture>(colour)};
  cv::cvtColor(colour, frame.grey, cv::COLOR_BGR2GRAY);
  return frame;
}

cv::Mat colour_of(const Frame& frame) {
  cv::Mat colour = frame.original ? frame.original->colour() : cv::Mat();
  if (colour.size() != frame.grey.size()) cv::cvtColor(frame.grey, colour, cv::COLOR_GRAY2BGR);
  return colour;
}

}  // namespace vedette
