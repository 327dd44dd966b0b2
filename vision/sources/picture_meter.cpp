#include "vision/sources/picture_meter.h"

#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

#include "model/statistics.h"

namespace vedette {
namespace {

// So many frames; or from a slow camera, fewer over so long.
constexpr int kFramesToMeter = 6;
constexpr int kFewestFramesToMeter = 3;
constexpr double kLongestMeteringS = 0.5;

}  // namespace

std::optional<MeterReading> PictureMeter::see(const cv::Mat& grey, double now_s) {
  const MeterReading frame = measure(grey);
  const auto is_enough = [&](auto frames) {
    return frames >= kFramesToMeter ||
           (frames >= kFewestFramesToMeter && now_s - since_s_ >= kLongestMeteringS);
  };
  if (frames_to_skip_ > 0) {
    if (!is_enough(kFramesToMeter - --frames_to_skip_)) return std::nullopt;
    frames_to_skip_ = 0;
    since_s_ = now_s;
    return std::nullopt;
  }
  frames_.push_back(frame);
  if (!is_enough(std::ssize(frames_))) return std::nullopt;

  MeterReading mean;
  std::vector<double> flickers;
  for (const MeterReading& each : frames_) {
    mean.level += each.level / frames_.size();
    mean.sharpness += each.sharpness / frames_.size();
    flickers.push_back(each.flicker);
  }
  mean.flicker = median_of(flickers);  // A lamp that is switched on changes only one frame.
  frames_.clear();
  since_s_ = now_s;
  return mean;
}

void PictureMeter::wait_for_change(double now_s) {
  frames_.clear();
  frames_to_skip_ = kFramesToMeter;
  since_s_ = now_s;
}

MeterReading PictureMeter::measure(const cv::Mat& grey) {
  constexpr int kRows = 120;
  constexpr int kStretches = 16;
  constexpr double kNoisyGrey = 10;  // Keeps shares of almost nothing small.
  std::vector<double> stretch_greys;
  std::vector<double> row_greys;
  double steepness = 0;
  cv::Mat steps;
  for (int y = 0; y < grey.rows && grey.cols >= kStretches; y += std::max(1, grey.rows / kRows)) {
    const cv::Mat row = grey.row(y);
    double& row_grey = row_greys.emplace_back();
    for (int i = 0; i < kStretches; ++i) {
      stretch_greys.push_back(
          cv::mean(row.colRange(i * row.cols / kStretches, (i + 1) * row.cols / kStretches))[0]);
      row_grey += stretch_greys.back() / kStretches;
    }
    // Steps along a row are free of flicker's bands, and their fourth power all but leaves out the noise.
    cv::subtract(row.colRange(1, row.cols), row.colRange(0, row.cols - 1), steps, cv::noArray(), CV_32F);
    cv::multiply(steps, steps, steps);
    steepness += cv::norm(steps, cv::NORM_L2SQR) / steps.cols;
  }
  if (row_greys.empty()) return {};

  std::vector<double> changes;
  for (std::size_t i = 0; i < std::min(row_greys.size(), row_greys_.size()); ++i)
    changes.push_back(std::abs(row_greys[i] - row_greys_[i]) / (row_greys[i] + kNoisyGrey));
  row_greys_ = std::move(row_greys);
  return {.level = median_of(stretch_greys),
          .sharpness = std::pow(steepness / row_greys_.size(), 0.25) / (cv::mean(row_greys_)[0] + 1),
          .flicker = median_of(changes)};
}

}  // namespace vedette
