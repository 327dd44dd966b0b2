#pragma once

// Small pictures as files' bytes. A plain one is known again by its grey level.

#include <string>

#include <opencv2/imgcodecs.hpp>

#include "vision/source.h"

namespace vedette::test {

inline std::string encoded(const cv::Mat& picture, const std::string& extension = ".jpg") {
  std::vector<uchar> bytes;
  cv::imencode(extension, picture, bytes,
               extension == ".jpg" ? std::vector<int>{cv::IMWRITE_JPEG_QUALITY, 100} : std::vector<int>{});
  return {bytes.begin(), bytes.end()};
}

inline std::string plain_jpeg(int level, cv::Size size = {64, 48}) { return encoded(cv::Mat1b(size, level)); }

inline int level_of(const Frame& frame) {
  return frame.grey.empty() ? -1 : frame.grey.at<uchar>(frame.grey.rows - 1, frame.grey.cols - 1);
}

/// Passes over frames of this level. The result is empty if the source ends first.
inline Frame first_frame_unlike(Source& source, int level) {
  while (const std::optional<Frame> frame = source.next()) {
    if (level_of(*frame) != level) return *frame;
  }
  return {};
}

}  // namespace vedette::test
