#pragma once

#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace vedette {

/// What a camera's controls change, over a few frames.
struct MeterReading {
  double level = 0;      ///< The grey that half of the picture is darker than, which a hand hardly changes.
  double sharpness = 0;  ///< The steepness of the steepest edges, over the mean grey.
  double flicker = 0;    ///< The share by which a row's grey changes from one frame to the next.
};

/// Measures a camera's frames, cheaply enough to see them all.
class PictureMeter {
 public:
  /// Gives a reading for every few frames.
  std::optional<MeterReading> see(const cv::Mat& grey, double now_s);
  /// A control was changed, which takes some frames to show. Those are passed over.
  void wait_for_change(double now_s);

 private:
  MeterReading measure(const cv::Mat& grey);

  int frames_to_skip_ = 0;
  double since_s_ = 0;
  std::vector<MeterReading> frames_;
  std::vector<double> row_greys_;  ///< Of the last frame.
};

}  // namespace vedette
