#include "calibration/scan/standing_things.h"

#include <algorithm>

#include "vision/fit/parallel.h"

namespace vedette {
namespace {

/// What a view shows where the ground should be, as masks.
struct GroundInView {
  cv::Mat_<uchar> bare;  ///< As the other views have it, or as a plain cloth.
  cv::Mat_<uchar> covered;
};

std::vector<GroundInView> showing_ground(std::span<const LevelView> views, const GridValues& ground_mm) {
  constexpr double kLeastCorrelation = 0.5;
  constexpr double kPlainStrength = 0.2;
  const GridValues fine_mm = on_finer_grid(ground_mm);
  std::vector<GridValues> grains;
  GridValues sum = GridValues::zeros(fine_mm.size());
  for (const LevelView& view : views) sum += grains.emplace_back(view.grain_at(fine_mm, Grain::kAll));
  std::vector<GroundInView> showing;
  for (std::size_t i = 0; i < views.size(); ++i) {
    const GridValues others = sum - grains[i];
    const GridValues strength = over_window(grains[i].mul(grains[i]));
    GridValues scale;
    cv::sqrt(strength.mul(over_window(others.mul(others))), scale);
    GridValues in_view;
    views[i].in_view_at(fine_mm).convertTo(in_view, CV_32F, 1.0 / 255);
    const cv::Mat is_ground =
        (over_window(grains[i].mul(others)) > kLeastCorrelation * scale) | (strength < kPlainStrength);
    const cv::Mat is_in_view = over_window(in_view) > 0.99;
    showing.push_back({is_in_view & is_ground, is_in_view & ~is_ground});
  }
  return showing;
}

}  // namespace

GridValues standing_things_mm(std::span<const LevelView> views, const HeightVolume& agreement,
                              const ScanGrid& grid, const GridValues& ground_mm) {
  constexpr double kLowestThingMm = 9;
  constexpr double kTallMm = 40;  // What is taller does not hang in the air.
  constexpr float kFaintestAgreement = 0.07F;
  const std::vector<GroundInView> showing = showing_ground(views, ground_mm);
  const cv::Point verge(grid.steps(55), grid.steps(55));
  const cv::Rect within_verge(verge, cv::Point(grid.size) - verge);
  // The table's edge agrees with itself at any height, so two views must have the table beyond.
  const auto may_be_filled = [&](Vec2 point_mm, double z_mm, double under_mm) {
    int witnesses = 0;
    for (std::size_t i = 0; i < views.size(); ++i) {
      const Vec3 eye_mm = views[i].eye_mm();
      const cv::Point beyond =
          grid.nearest(point_mm + (point_mm - in_plan(eye_mm)) * ((z_mm - under_mm) / (eye_mm.z - z_mm)));
      if (!within_verge.contains(beyond)) continue;
      if (showing[i].bare(beyond) != 0) return false;
      if (showing[i].covered(beyond) != 0) ++witnesses;
    }
    return witnesses >= 2;
  };
  GridValues standing_mm = GridValues::zeros(grid.size);
  const std::vector<cv::Point> points = points_of(grid.size);
  for_each_in_parallel(static_cast<int>(points.size()), 1000, [&](int i) {
    const cv::Point point = points[i];
    // Nothing low is looked for along the table's own edge.
    const double lowest_mm = ground_mm(point) + (within_verge.contains(point) ? kLowestThingMm : kTallMm);
    float best = kFaintestAgreement;
    for (int plane = 0; plane < agreement.planes(); ++plane) {
      const double z_mm = HeightVolume::height_mm(plane);
      if (agreement.at(point)[plane] <= best || z_mm < lowest_mm ||
          !fixes_height(agreement, views, grid, at_height(grid.point_mm(point), z_mm)) ||
          !may_be_filled(grid.point_mm(point), z_mm, ground_mm(point)) ||
          (z_mm > ground_mm(point) + kTallMm &&
           !may_be_filled(grid.point_mm(point), 0.6 * z_mm + 0.4 * ground_mm(point), ground_mm(point))))
        continue;
      best = agreement.at(point)[plane];
      standing_mm(point) = static_cast<float>(z_mm - ground_mm(point));
    }
  });
  return standing_mm;
}

}  // namespace vedette
