#include "calibration/picture_quality.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "calibration/planning/expected_error.h"
#include "calibration/table/landmarks.h"
#include "model/statistics.h"
#include "vision/detect.h"

namespace vedette {

std::optional<PictureQuality> marker_quality(const FramePyramid& pyramid, const Warp& warp,
                                             const Dictionary& dictionary, int id) {
  constexpr double kSettledSigmas = 0.2;
  constexpr float kFullWhite = 0.95F;
  const int cells = dictionary.side + 2;
  PatternFitter fitter(pyramid, dictionary.side, {warp}, kFinestFit);
  if (!fitter.guess_levels() || !fitter.fit_code(dictionary.codes[id], kSettledSigmas)) return std::nullopt;
  const Patch& patch = fitter.current_patch();
  const auto burnt = std::count_if(patch.light.begin(), patch.light.begin() + patch.size(),
                                   [](float light) { return light > kFullWhite; });
  const MarkerFit& fit = fitter.fit();
  const double paper = std::max(fit.look.black + fit.look.contrast, 1e-3F);
  return PictureQuality{.markers = 1,
                        .marker_px = narrowest_px(fit.warp) * cells,
                        .blur_px = fit.look.blur_px,
                        .paper = paper,
                        .ink = std::max(fit.look.black / paper, 0.0),
                        .burnt = 1.0 * burnt / patch.size(),
                        .noise = fit.noise};
}

std::optional<PictureQuality> measure_quality(const cv::Mat& grey, const Dictionary& dictionary) {
  if (std::min(grey.cols, grey.rows) < FramePyramid::kSmallestSidePx) return std::nullopt;
  FramePyramid pyramid;
  pyramid.build(grey);
  std::vector<PictureQuality> each;
  for (const DetectedMarker& marker : detect_markers(grey, dictionary)) {
    const Warp warp = warp_through(marker.corners_px, dictionary.side + 2);
    if (const std::optional<PictureQuality> quality = marker_quality(pyramid, warp, dictionary, marker.id))
      each.push_back(*quality);
  }
  return pooled(each);
}

std::optional<PictureQuality> pooled(std::span<const PictureQuality> each) {
  if (each.empty()) return std::nullopt;
  const auto at_share = [&](double share, double PictureQuality::*figure) {
    std::vector<double> values(each.size());
    std::ranges::transform(each, values.begin(), figure);
    return quantile_of(share, values);
  };
  return PictureQuality{.markers = static_cast<int>(each.size()),
                        .marker_px = at_share(0.25, &PictureQuality::marker_px),
                        .blur_px = at_share(0.5, &PictureQuality::blur_px),
                        .paper = at_share(0.1, &PictureQuality::paper),
                        .ink = at_share(0.9, &PictureQuality::ink),
                        .burnt = at_share(0.5, &PictureQuality::burnt),
                        .noise = at_share(0.5, &PictureQuality::noise)};
}

std::string light_problem(const cv::Mat& grey) {
  constexpr double kDarkGrey = 20;
  constexpr double kBurntGrey = 235;
  const double mean = cv::mean(grey)[0];
  if (mean < kDarkGrey)
    return "It is too dark to see the table markers: put the lights on, and check that the camera is "
           "uncovered.";
  if (mean <= kBurntGrey) return "";
  return "It is too bright to see the table markers: dim the lights, or shade the table.";
}

}  // namespace vedette
