#include "calibration/projector/dot_finder.h"

#include <algorithm>

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "model/statistics.h"
#include "vision/opencv_modules.h"

namespace vedette {
namespace {

constexpr int kWidestPx = 2000;  // A dot is large, so more pixels would only cost time.

cv::Mat1b pixels_on_table(const Camera& camera, const Table& table, int shrink) {
  constexpr int kStepPx = 8;
  constexpr double kMarginMm = 30;  // For hills at the edge.
  const cv::Size size(camera.lens.width / shrink, camera.lens.height / shrink);
  cv::Mat1b coarse(size.height / kStepPx + 1, size.width / kStepPx + 1);
  for (int row = 0; row < coarse.rows; ++row) {
    for (int column = 0; column < coarse.cols; ++column) {
      const std::optional<Vec2> point =
          camera.on_plane(Vec2{column + 0.5, row + 0.5} * (kStepPx * shrink), 0);
      const bool on = point && std::abs(point->x - table.width_mm / 2) < table.width_mm / 2 + kMarginMm &&
                      std::abs(point->y - table.depth_mm / 2) < table.depth_mm / 2 + kMarginMm;
      coarse(row, column) = on ? 255 : 0;
    }
  }
  cv::Mat1b fine;
  cv::resize(coarse, fine, {}, kStepPx, kStepPx, cv::INTER_NEAREST);
  return fine(cv::Rect({}, size));
}

/// A flickering lamp and a rolling shutter make whole rows lighter or darker.
void level_rows(cv::Mat1f& gain) {
  std::vector<float> samples;
  for (int y = 0; y < gain.rows; ++y) {
    samples.clear();
    for (int x = 0; x < gain.cols; x += 1 + gain.cols / 100) samples.push_back(gain(y, x));
    const float level = median_of(samples);
    for (float& value : std::span(gain[y], gain.cols)) value -= level;
  }
}

/// Takes away all that is much wider than a dot: a change of exposure, a shadow, the projector's stray light.
void remove_background(cv::Mat1f& gain) {
  constexpr int kCellsAcross = 128;
  cv::Mat1f cells;
  cv::resize(gain, cells, {kCellsAcross, std::max(1, kCellsAcross * gain.rows / gain.cols)}, 0, 0,
             cv::INTER_AREA);
  cv::medianBlur(cells, cells, 5);
  cv::Mat1f background;
  cv::resize(cells, background, gain.size());
  gain -= background;
}

double noise_of(const cv::Mat1f& levels, const cv::Mat1b& mask) {
  constexpr double kSigmaPerMedian = 1.48;
  const int step = 1 + levels.cols / 150;
  std::vector<float> sizes;
  for (int y = 0; y < levels.rows; y += step) {
    for (int x = 0; x < levels.cols; x += step) {
      if (mask(y, x) != 0) sizes.push_back(std::abs(levels(y, x)));
    }
  }
  return kSigmaPerMedian * median_of(sizes);
}

bool is_round(const cv::Moments& moments) {
  constexpr double kMostStretch = 2.5;  // A camera at the table's side sees circles flattened by half.
  const double mean = (moments.mu20 + moments.mu02) / 2;
  const double spread = std::hypot((moments.mu20 - moments.mu02) / 2, moments.mu11);
  return mean + spread < kMostStretch * kMostStretch * (mean - spread);
}

}  // namespace

DotFinder::DotFinder(const TableCalibration& camera, const Table& table)
    : mirrored_(camera.mirrored),
      shrink_((std::max(camera.camera.lens.width, camera.camera.lens.height) + kWidestPx - 1) / kWidestPx),
      table_(pixels_on_table(camera.camera, table, shrink_)) {}

cv::Mat1f DotFinder::mean_logarithm(std::span<const cv::Mat> greys) const {
  constexpr double kBlackLevel = 16;  // Keeps the noise of black pixels in bounds.
  cv::Mat1f logarithms(1, 256);
  for (int level = 0; level < 256; ++level) logarithms(level) = std::log(level + kBlackLevel) / greys.size();
  cv::Mat1f sum(table_.size(), 0.0F);
  for (const cv::Mat& grey : greys) {
    cv::Mat upright;
    if (mirrored_) cv::flip(grey, upright, 1);
    cv::Mat small;
    cv::resize((mirrored_ ? upright : grey)(cv::Rect({}, table_.size() * shrink_)), small, table_.size(), 0,
               0, cv::INTER_AREA);
    cv::Mat1f logarithm;
    cv::LUT(small, logarithms, logarithm);
    sum += logarithm;
  }
  cv::GaussianBlur(sum, sum, {5, 5}, 0.9);
  return sum;
}

void DotFinder::set_dark(std::span<const cv::Mat> greys) {
  dark_ = mean_logarithm(greys);
  cv::exp(dark_, dark_levels_);
}

AddedLight DotFinder::added_light(std::span<const cv::Mat> greys) const {
  constexpr double kLeastLevels = 3;
  AddedLight light{mean_logarithm(greys)};
  light.gain -= dark_;
  level_rows(light.gain);
  remove_background(light.gain);
  // A camera's noise is much the same number of grey levels in light and shade.
  const cv::Mat1f levels = light.gain.mul(dark_levels_);
  light.lit = (levels > std::max(kLeastLevels, 4.5 * noise_of(levels, table_))) & table_;
  return light;
}

std::vector<SeenDot> DotFinder::dots_in(const AddedLight& light) const {
  constexpr int kLeastAreaPx = 5;
  cv::Mat labels;
  cv::Mat1i stats;
  cv::Mat centroids;
  const int count = cv::connectedComponentsWithStats(light.lit, labels, stats, centroids);
  std::vector<SeenDot> dots;
  for (int label = 1; label < count; ++label) {
    const cv::Rect box(stats(label, cv::CC_STAT_LEFT) - 1, stats(label, cv::CC_STAT_TOP) - 1,
                       stats(label, cv::CC_STAT_WIDTH) + 2, stats(label, cv::CC_STAT_HEIGHT) + 2);
    const bool whole = (box & cv::Rect({}, light.lit.size())) == box;
    if (!whole || stats(label, cv::CC_STAT_AREA) < kLeastAreaPx || box.width > light.lit.cols / 25) continue;
    double peak = 0;
    cv::minMaxLoc(light.gain(box), nullptr, &peak);
    // Level on top, so that a band across the dot does not pull its centre.
    cv::Mat1f weights = cv::max(light.gain(box) - 0.25 * peak, 0.0);
    weights = cv::min(weights, 0.35 * peak);
    const cv::Moments moments = cv::moments(weights);
    if (!is_round(moments)) continue;
    const Vec2 centre{box.x + moments.m10 / moments.m00, box.y + moments.m01 / moments.m00};
    const cv::Point at(cvRound(centre.x), cvRound(centre.y));
    const Vec2 half{0.5, 0.5};
    if (light.gain(at) > peak / 2) dots.push_back({(centre + half) * shrink_ - half, at, light.gain(at)});
  }
  return dots;
}

}  // namespace vedette
