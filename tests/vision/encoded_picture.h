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

/// A JPEG with EXIF tags: its orientation, the time of day on 1 June 2024 at which it was taken, and its
/// zone.
inline std::string with_exif(const std::string& jpeg, char orientation, const std::string& time = "12:00:00",
                             const std::string& zone = "   :  ") {
  using namespace std::string_literals;
  const std::string tags = "Exif\0\0MM\0*\0\0\0\x08\0\x02"s +                       //
                           "\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0"s +  // Orientation.
                           "\x87\x69\0\x04\0\0\0\x01\0\0\0\x26\0\0\0\0"s +          // The second directory.
                           "\0\x02\x90\x03\0\x02\0\0\0\x14\0\0\0\x44"s +            // Time taken.
                           "\x90\x11\0\x02\0\0\0\x07\0\0\0\x58\0\0\0\0"s +          // Zone.
                           "2024:06:01 " + time + '\0' + zone + '\0';
  return jpeg.substr(0, 2) + "\xFF\xE1\0"s + static_cast<char>(tags.size() + 2) + tags + jpeg.substr(2);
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
