#include "calibration/scan/bare_ground.h"

#include <vector>

#include "calibration/scan/grid_masks.h"
#include "model/statistics.h"
#include "vision/opencv_modules.h"

namespace vedette {
namespace {

/// What is raised counts as one across gaps of twice this.
constexpr double kNearMm = 30;

GridValues gaussian_of(const GridValues& values, double sigma) {
  GridValues mean;
  cv::GaussianBlur(values, mean, {}, sigma);
  return mean;
}

cv::Mat raised_among(const SeenHeights& heights) {
  constexpr double kRaisedMm = 6;
  return (heights.z_mm > kRaisedMm) & (heights.weight > 0);
}

cv::Mat broad_parts_of(const cv::Mat& raised, const ScanGrid& grid) {
  constexpr double kNarrowestHillMm = 50;
  return changed_by_disc(changed_by_disc(raised, cv::MORPH_CLOSE, grid.steps(kNearMm)), cv::MORPH_OPEN,
                         grid.steps(kNarrowestHillMm / 2));
}

/// A hill has low slopes or layers, or else one level top. A thick wood or a wide roof has neither.
bool is_canopy(const std::vector<double>& heights_mm) {
  constexpr double kThickestLayerMm = 30;
  constexpr double kLevelMm = 5;
  if (heights_mm.empty()) return false;
  const double low_mm = quantile_of(0.15, heights_mm);
  return low_mm > kThickestLayerMm && quantile_of(0.85, heights_mm) > low_mm + kLevelMm;
}

void drop_false_hills(cv::Mat& patches, const SeenHeights& tops, const cv::Mat& raised,
                      const ScanGrid& grid) {
  // Few pictures show the very edge, and there the table's rim, or the floor, can pass for a small hill.
  constexpr double kVergeMm = 110;
  for (const GridOutline& outline : outlines_in(patches)) {
    const cv::Mat inside = inside_of(outline, grid.size);
    if (lies_along_the_edge(outline, grid, kVergeMm) || is_canopy(values_in(tops.z_mm, inside & raised)))
      patches.setTo(0, inside);
  }
}

}  // namespace

/// A disc that is pushed up from below reaches into a hill, but not into anything narrower than itself.
cv::Mat things_among(const SeenHeights& tops, const ScanGrid& grid) {
  constexpr double kRoughnessMm = 3;
  constexpr double kSteepestHill = 0.55;
  constexpr float kUnseenMm = 1000;
  GridValues seen_mm = tops.z_mm.clone();
  seen_mm.setTo(kUnseenMm, tops.weight == 0);
  constexpr double kPlainClothMm = 35;  // Anything else would have shown something so near.
  seen_mm.setTo(0, gaps_mm(tops.weight, grid.step_mm) > kPlainClothMm);
  cv::Mat things = cv::Mat::zeros(grid.size, CV_8U);
  for (const double radius_mm : {15, 25, 40, 60, 90, 130}) {
    const cv::Mat disc = disc_of(grid.steps(radius_mm));
    GridValues reached_mm;
    cv::erode(seen_mm, reached_mm, disc);
    reached_mm.setTo(0, reached_mm == kUnseenMm);
    cv::dilate(reached_mm, reached_mm, disc);
    things |= (tops.z_mm - reached_mm > kRoughnessMm + kSteepestHill * radius_mm) & (tops.weight > 0);
  }
  // A low wall would pass for ground by its height alone, but no hill is so thin.
  const cv::Mat raised = raised_among(tops);
  cv::Mat hills = broad_parts_of(raised, grid);
  drop_false_hills(hills, tops, raised, grid);
  cv::dilate(hills, hills, disc_of(grid.steps(40)));
  return things | (raised & ~hills);
}

void drop_specks(SeenHeights& heights, int fewest_points) {
  constexpr double kStepsPerMm = 16;
  constexpr double kLargestStepMm = 4;
  constexpr int kNone = -10000;
  cv::Mat steps;
  heights.z_mm.convertTo(steps, CV_16S, kStepsPerMm);
  steps.setTo(kNone, heights.weight == 0);
  cv::filterSpeckles(steps, kNone, fewest_points - 1, kLargestStepMm * kStepsPerMm);
  heights.weight.setTo(0, steps == kNone);
}

void drop_lone_rises(SeenHeights& heights, const ScanGrid& grid) {
  const cv::Mat raised = raised_among(heights);
  const cv::Mat broad = broad_parts_of(raised, grid);
  for (const GridOutline& outline :
       outlines_in(changed_by_disc(raised, cv::MORPH_DILATE, grid.steps(kNearMm)))) {
    const cv::Mat rise = raised & inside_of(outline, grid.size);
    if (cv::countNonZero(rise & broad) == 0) heights.weight.setTo(0, rise);
  }
}

GridValues with_sharp_steps(const GridValues& smooth_mm, const SeenHeights& terraces, const ScanGrid& grid) {
  constexpr double kAstrayMm = 3.5;
  constexpr double kReachMm = 25;
  const cv::Mat is_terrace = terraces.weight > 0;
  cv::Mat by_a_step;
  cv::medianBlur(is_terrace & (cv::abs(terraces.z_mm - smooth_mm) > kAstrayMm), by_a_step, 3);
  if (cv::countNonZero(by_a_step) == 0) return smooth_mm;
  cv::dilate(by_a_step, by_a_step, disc_of(grid.steps(kReachMm)));
  GridValues gap;
  cv::Mat_<int> nearest;
  cv::distanceTransform(~is_terrace, gap, nearest, cv::DIST_L2, cv::DIST_MASK_5, cv::DIST_LABEL_PIXEL);
  std::vector<float> heights_mm(nearest.total() + 1);
  const std::vector<cv::Point> points = points_of(grid.size);
  for (const cv::Point point : points) {
    if (terraces.weight(point) > 0) heights_mm[nearest(point)] = terraces.z_mm(point);
  }
  GridValues stepped_mm(grid.size);
  for (const cv::Point point : points) stepped_mm(point) = heights_mm[nearest(point)];
  cv::medianBlur(stepped_mm, stepped_mm, 5);
  GridValues sharp_mm = smooth_mm.clone();
  stepped_mm.copyTo(sharp_mm, by_a_step & (gap < grid.steps(kReachMm)));
  return sharp_mm;
}

GridValues ground_sigmas_mm(const GridValues& ground_mm, const SeenHeights& seen, const ScanGrid& grid) {
  constexpr double kCalibrationMm = 0.35;
  constexpr double kOfHeight = 0.005;
  constexpr double kBorneOutMm = 3;
  constexpr double kRoundedKinkMm = 0.8;
  constexpr double kRaisedMm = 4;
  constexpr double kMostFilledMm = 15;
  const GridValues miss_mm = seen.z_mm - ground_mm;
  GridValues used = seen.weight.clone();
  used.setTo(0, cv::abs(miss_mm) > kBorneOutMm);
  const GridValues gap_mm = gaps_mm(used, grid.step_mm);
  const GridValues scatter = gaussian_of(miss_mm.mul(miss_mm).mul(used), 2) / (gaussian_of(used, 2) + 1e-3);
  GridValues kink_mm;
  cv::dilate(cv::abs(ground_mm - gaussian_of(ground_mm, 2)), kink_mm, disc_of(2));
  GridValues highest_near_mm;
  cv::dilate(ground_mm, highest_near_mm, cv::Mat(), {-1, -1}, grid.steps(60));

  GridValues sigmas_mm(grid.size);
  for (auto sigma_mm = sigmas_mm.begin(); sigma_mm != sigmas_mm.end(); ++sigma_mm) {
    const cv::Point point = sigma_mm.pos();
    // What was filled in may bend unseen, and is likelier to near a hill. A step may be a little to one side.
    const double bend = highest_near_mm(point) > kRaisedMm ? 0.003 : 0.001;
    const double filled_mm =
        std::min(bend * std::pow(std::min(gap_mm(point), 1000.F) + grid.step_mm, 2), kMostFilledMm);
    const double stepped_mm = std::clamp(3 * (kink_mm(point) - kRoundedKinkMm), 0.0, 12.0);
    *sigma_mm =
        static_cast<float>(std::sqrt(std::pow(std::hypot(kCalibrationMm, kOfHeight * ground_mm(point)), 2) +
                                     scatter(point) + filled_mm * filled_mm + stepped_mm * stepped_mm));
  }
  return sigmas_mm;
}

}  // namespace vedette
