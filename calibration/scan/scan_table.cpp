#include "calibration/scan/scan_table.h"

#include <algorithm>

#include "calibration/handiwork_error.h"
#include "calibration/scan/bare_ground.h"
#include "calibration/scan/close_sweep.h"
#include "calibration/scan/coverage.h"
#include "calibration/scan/find_pieces.h"
#include "calibration/scan/standing_things.h"
#include "calibration/scan/surface_fit.h"
#include "calibration/scan/top_sweep.h"
#include "model/stand_list.h"
#include "model/statistics.h"
#include "vision/opencv_modules.h"

namespace vedette {
namespace {

constexpr double kFigureMm = 38;

/// 255 under the stands, and between those of a unit that has some with no marker.
cv::Mat under_troops(const Game& game, std::span<const StandPose> stands, const ScanGrid& grid) {
  cv::Mat mask = cv::Mat::zeros(grid.size, CV_8U);
  for (const Unit& unit : game.units) {
    std::vector<cv::Point> corners;
    for (const Stand& stand : unit.stands) {
      const StandPose* at = find_stand(stands, stand.marker);
      if (at == nullptr) continue;
      if (unit.unmarked_stands.empty()) corners.clear();
      for (const Vec2 corner_mm : corners_mm(stand, at->pose)) corners.push_back(grid.nearest(corner_mm));
      std::vector<cv::Point> hull;
      cv::convexHull(corners, hull);
      cv::fillConvexPoly(mask, hull, 255);
    }
  }
  return mask;
}

SeenHeights with_stands(const SeenHeights& seen, std::span<const StandPose> stands, const ScanGrid& grid) {
  SeenHeights heights{seen.z_mm.clone(), seen.weight.clone()};
  constexpr double kMostSigmaMm = 3;
  constexpr double kPointsOfAStand =
      6;  // It is one measurement, where a window of the pictures is several points.
  for (const StandPose& stand : stands) {
    const cv::Point point = grid.nearest(stand.pose.position_mm);
    if (!grid.has(point) || stand.sigma_z_mm > kMostSigmaMm) continue;
    heights.z_mm(point) = static_cast<float>(stand.z_mm);
    heights.weight(point) =
        static_cast<float>(kPointsOfAStand / std::pow(std::max(stand.sigma_z_mm, 0.7 * kBaseSigmaMm), 2));
  }
  return heights;
}

/// The table's own edge and the floor beyond it are no ground.
void drop_rim(const ScanGrid& grid, SeenHeights& heights) {
  constexpr double kRimMm = 12;
  cv::rectangle(heights.weight, cv::Rect({}, grid.size), 0, 2 * grid.steps(kRimMm) - 1);
}

cv::Mat widened(const cv::Mat& mask, int steps) {
  cv::Mat wider;
  cv::dilate(mask, wider, cv::Mat(), {-1, -1}, steps);
  return wider;
}

/// At each point the middle colour of the views, so that what only some of them have there is left out.
cv::Mat middle_colours(std::span<const LevelView> views, const GridValues& z_mm) {
  std::vector<cv::Mat_<cv::Vec3b>> colours;
  std::vector<cv::Mat_<uchar>> in_view;
  for (const LevelView& view : views) {
    colours.emplace_back(view.colour_at(z_mm));
    in_view.emplace_back(view.in_view_at(z_mm));
  }
  cv::Mat_<cv::Vec3b> middle = cv::Mat::zeros(z_mm.size(), CV_8UC3);
  std::vector<uchar> levels;
  for (auto colour = middle.begin(); colour != middle.end(); ++colour) {
    const cv::Point point = colour.pos();
    for (int channel = 0; channel < 3; ++channel) {
      levels.clear();
      for (std::size_t i = 0; i < views.size(); ++i) {
        if (in_view[i](point) != 0) levels.push_back(colours[i](point)[channel]);
      }
      std::ranges::sort(levels);
      if (!levels.empty())
        (*colour)[channel] = (levels[levels.size() / 2] + levels[(levels.size() - 1) / 2]) / 2;
    }
  }
  return middle;
}

cv::Mat as_table_picture(const cv::Mat& colours, const ScanGrid& fine, const Table& table) {
  cv::Mat picture;
  cv::flip(colours(cv::Rect({}, cv::Size(fine.nearest({table.width_mm, table.depth_mm})))), picture, 0);
  return picture;
}

std::vector<std::string> warnings_about(const HeightMap& ground, const ScanCoverage& coverage) {
  constexpr double kWorthSaying = 0.1;
  if (!coverage.advice.empty())
    return {
        "Part of the table was seen from one side only, so its heights are rough and its walls and hedges "
        "are not found: add pictures from all round."};
  if (unsure_share(ground) < kWorthSaying) return {};
  return {
      "Where the cloth is plain, or was hidden, the ground is filled in and unsure. To measure it, scatter "
      "flock over it, and scan again."};
}

}  // namespace

double unsure_share(const HeightMap& ground) {
  const auto unsure =
      std::ranges::count_if(ground.sigmas_mm, [](float sigma_mm) { return sigma_mm > HeightMap::kUnsureMm; });
  return static_cast<double>(unsure) / static_cast<double>(ground.sigmas_mm.size());
}

TableScan scan_table(std::span<const CameraPicture> pictures, const Game& game,
                     std::span<const StandPose> stands, const std::function<void(double)>& progress) {
  constexpr double kLargestFineTableMm2 = 7e6;
  constexpr double kHighestMm = 160;
  constexpr double kLowestMm = -1;
  const Vec2 table_mm{game.table.width_mm, game.table.depth_mm};
  TableScan scan{
      level_ground(table_mm, 5 * std::ceil(std::sqrt(table_mm.x * table_mm.y / kLargestFineTableMm2)))};
  const ScanGrid grid{scan.ground.step_mm, {scan.ground.columns, scan.ground.rows}};
  double highest_mm = kHighestMm;
  for (const CameraPicture& picture : pictures)
    highest_mm = std::clamp(picture.calibration->camera.position_mm().z / 3, 40.0, highest_mm);
  std::vector<LevelView> views;
  for (const CameraPicture& picture : pictures) {
    views.emplace_back(picture, grid.finer(), highest_mm);
    progress(0.1 * static_cast<double>(views.size()) / static_cast<double>(pictures.size()));
  }

  SeenHeights tops = tops_in(sweep_planes(views, grid, highest_mm, Grain::kSpecks,
                                          [&](double share) { progress(0.1 + 0.2 * share); }),
                             views, grid);
  const HeightVolume agreement =
      sweep_planes(views, grid, highest_mm, Grain::kAll, [&](double share) { progress(0.3 + 0.2 * share); });
  drop_rim(grid, tops);
  drop_specks(tops, 8);
  const cv::Mat troops = under_troops(game, stands, grid);
  SeenHeights rough{tops.z_mm.clone(), tops.weight.clone()};
  // The outline of anything that stands can match a little way off it.
  rough.weight.setTo(0, widened(things_among(tops, grid), grid.steps(5)) | widened(troops, grid.steps(20)));
  drop_specks(rough, 20);
  drop_lone_rises(rough, grid);
  SeenHeights terraces{rough.z_mm, rough.weight.clone()};
  drop_specks(terraces, 150);
  SurfaceFit surface(grid);
  GridValues ground_mm = with_sharp_steps(surface.fit(with_stands(rough, stands, grid), 3), terraces, grid);
  progress(0.6);

  SeenHeights seen;
  for (const auto& [reach_mm, done] : {std::pair(6.0, 0.8), std::pair(3.0, 0.95)}) {
    GridValues standing_mm = standing_things_mm(views, agreement, grid, ground_mm);
    standing_mm.setTo(0, terraces.weight > 0);
    rough.weight.setTo(0, widened(standing_mm > 0, grid.steps(15)));
    standing_mm.setTo(kFigureMm, troops);
    seen = sweep_near(views, grid, ground_mm, standing_mm, reach_mm);
    drop_rim(grid, seen);
    drop_specks(seen, 12);
    // By a step, the first sweep is all that there is.
    const cv::Mat lacking = seen.weight == 0;
    rough.z_mm.copyTo(seen.z_mm, lacking);
    cv::Mat(rough.weight / 4).copyTo(seen.weight, lacking);
    seen = with_stands(seen, stands, grid);
    ground_mm = with_sharp_steps(surface.fit(seen, 2), terraces, grid);
    progress(done);
  }
  ground_mm = cv::max(ground_mm, kLowestMm);

  const GridValues sigmas_mm = ground_sigmas_mm(ground_mm, seen, grid);
  scan.ground.z_mm.assign(ground_mm.begin(), ground_mm.end());
  scan.ground.sigmas_mm.assign(sigmas_mm.begin(), sigmas_mm.end());
  GridValues standing_mm = standing_things_mm(views, agreement, grid, ground_mm);
  standing_mm.setTo(0, troops);
  const cv::Mat colours = middle_colours(views, on_finer_grid(ground_mm + standing_mm));
  std::vector<Camera> cameras;
  cameras.reserve(pictures.size());
  for (const CameraPicture& picture : pictures) cameras.push_back(picture.calibration->camera);
  scan.terrain = find_pieces({grid, ground_mm, sigmas_mm, standing_mm, troops, colours, cameras});
  scan.picture = as_table_picture(colours, grid.finer(), game.table);
  scan.warnings = warnings_about(scan.ground, coverage_of(cameras, game.table));
  progress(1);
  return scan;
}

}  // namespace vedette
