#pragma once

#include <memory>
#include <string>

#include <opencv2/core/mat.hpp>

namespace vedette {

/// Makes an MP4 or a GIF in memory.
class FilmEncoder {
 public:
  static constexpr int kFramesPerSecond = 20;

  /// Every picture has the size of `sample`, which must be even. A GIF takes its colours from it.
  FilmEncoder(const cv::Mat& sample, bool as_gif);
  ~FilmEncoder();
  FilmEncoder(const FilmEncoder&) = delete;
  FilmEncoder& operator=(const FilmEncoder&) = delete;

  /// Shows a picture in BGR for this many frames.
  void add(const cv::Mat& picture, int frames);
  /// The bytes of the file.
  std::string finish();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vedette
