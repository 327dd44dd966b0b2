#include "calibration/album/blur.h"

#include <algorithm>
#include <map>

#include <opencv2/imgproc.hpp>

#include "calibration/picture_quality.h"
#include "model/statistics.h"
#include "vision/fit/pyramid.h"
#include "vision/fit/warp.h"

namespace vedette {
namespace {

/// By how sharply its crispest edges bend, so that a close-up with a soft background counts as sharp. A shake
/// leaves them crisp in one direction, and poor focus in none.
bool looks_blurred(const cv::Mat& grey) {
  constexpr double kLeastSpread = 8;
  constexpr double kLeastBendOfSpread = 0.17;
  constexpr double kLeastBendOfMost = 0.3;
  const double scale = std::min(1.0, 1000.0 / std::max(grey.cols, grey.rows));
  cv::Mat small;
  cv::resize(grey, small, {}, scale, scale, cv::INTER_AREA);
  cv::GaussianBlur(small, small, {3, 3}, 0);
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(small, mean, spread);
  if (spread[0] < kLeastSpread) return false;
  cv::Mat_<float> across;
  cv::Mat_<float> down;
  cv::Mat_<float> both;
  cv::Sobel(small, across, CV_32F, 2, 0, 3, 0.25);
  cv::Sobel(small, down, CV_32F, 0, 2, 3, 0.25);
  cv::Sobel(small, both, CV_32F, 1, 1, 3, 0.25);
  std::vector<double> bends;
  for (const double heading_deg : {0, 45, 90, 135}) {
    const Vec2 way = direction(heading_deg);
    const cv::Mat bend =
        cv::abs(across * (way.x * way.x) + down * (way.y * way.y) + both * (2 * way.x * way.y));
    const std::vector<float> edges = bend.reshape(1, 1);
    bends.push_back(ranked(edges.size() - edges.size() / 1000 - 1, edges));
  }
  return std::ranges::min(bends) <
         std::max(kLeastBendOfSpread * spread[0], kLeastBendOfMost * std::ranges::max(bends));
}

}  // namespace

bool is_blurred(const cv::Mat& grey, std::span<const DetectedMarker> detected, const Game& game,
                const Dictionary& dictionary) {
  constexpr std::size_t kMostMeasured = 16;
  constexpr double kSharpPx = 1.3;
  constexpr double kMostBlurCells = 0.6;
  std::map<int, double> size_mm;
  std::vector<double> stands_mm;
  for (const TableMarker& marker : game.table.markers) size_mm[marker.id] = marker.size_mm;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) stands_mm.push_back(size_mm[stand.marker] = stand.marker_mm);
  }
  FramePyramid pyramid;
  pyramid.build(grey);
  std::vector<double> blurs_px;
  std::vector<double> blurs_mm;
  const int cells = dictionary.side + 2;
  for (std::size_t i = 0; i < detected.size(); i += 1 + detected.size() / kMostMeasured) {
    const auto size = size_mm.find(detected[i].id);
    const Warp warp = warp_through(detected[i].corners_px, cells);
    const std::optional<PictureQuality> quality =
        size != size_mm.end() ? marker_quality(pyramid, warp, dictionary, size->first) : std::nullopt;
    if (!quality) continue;
    blurs_px.push_back(quality->blur_px);
    blurs_mm.push_back(quality->blur_px * size->second / (cells * warp.cell_px()));
  }
  if (blurs_px.empty() || stands_mm.empty()) return looks_blurred(grey);
  return median_of(blurs_px) > kSharpPx &&
         median_of(blurs_mm) > kMostBlurCells * median_of(stands_mm) / cells;
}

}  // namespace vedette
