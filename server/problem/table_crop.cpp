#include "server/problem/table_crop.h"

#include <algorithm>
#include <iterator>

#include <opencv2/imgproc.hpp>

#include "model/height_map.h"

namespace vedette {
namespace {

/// A block that stands on the plane of the cloth.
struct KeptBlock {
  Vec2 from_mm;
  Vec2 to_mm;
  double height_mm = 0;

  /// Whether the ray from a camera to a point of that plane passes through it.
  bool is_met(Vec3 camera_mm, Vec2 foot_mm) const {
    // These are shares of the way from the foot up to the camera.
    double first = 0;
    double last = std::min(1.0, height_mm / camera_mm.z);
    const auto clip = [&](double foot, double camera, double from, double to) {
      const double run = camera == foot ? 1e-9 : camera - foot;
      first = std::max(first, std::min((from - foot) / run, (to - foot) / run));
      last = std::min(last, std::max((from - foot) / run, (to - foot) / run));
    };
    clip(foot_mm.x, camera_mm.x, from_mm.x, to_mm.x);
    clip(foot_mm.y, camera_mm.y, from_mm.y, to_mm.y);
    return first <= last;
  }
};

/// It is bounded, since a slip of the keyboard must not let the room in.
double highest_ground_mm(const Game& game) {
  constexpr double kHighestMm = 200;
  double highest_mm = game.ground ? std::ranges::max(game.ground->z_mm) : 0;
  for (const Terrain& piece : game.terrain) {
    if (is_raised(piece)) highest_mm = std::max(highest_mm, piece.height_mm);
  }
  return std::clamp(highest_mm, 0.0, kHighestMm);
}

std::vector<KeptBlock> kept_blocks(const TableCalibration& calibration, const Game& game) {
  constexpr Vec2 kMarginMm{50, 50};
  constexpr Vec2 kOverhangMm{15, 15};
  constexpr double kFigureMm = 40;
  const Vec2 table_mm{game.table.width_mm, game.table.depth_mm};
  std::vector<KeptBlock> blocks{
      {Vec2() - kMarginMm, table_mm + kMarginMm, 0},
      {Vec2() - kOverhangMm, table_mm + kOverhangMm, highest_ground_mm(game) + kFigureMm}};
  // One that was not read is kept where it was said to lie, since that may be the problem.
  std::vector<TableMarker> places = calibration.table_markers;
  std::ranges::copy_if(game.table.markers, std::back_inserter(places), &TableMarker::placed);
  for (const TableMarker& marker : markers_as_found(game.table, places)) {
    // With its white border, however it is turned.
    const Vec2 reach_mm = Vec2{1.1, 1.1} * (marker.size_mm * calibration.print_scale);
    blocks.push_back(
        {marker.pose.position_mm - reach_mm, marker.pose.position_mm + reach_mm, marker.height_mm});
  }
  return blocks;
}

cv::Mat table_mask(cv::Size size, const TableCalibration& calibration, const Game& game) {
  constexpr int kCellsAlong = 640;
  const Camera& camera = calibration.camera;
  const Vec3 camera_mm = camera.position_mm();
  const std::vector<KeptBlock> blocks = kept_blocks(calibration, game);
  const int cell_px = std::max(1, std::max(size.width, size.height) / kCellsAlong);
  cv::Mat_<uchar> cells(std::max(1, size.height / cell_px), std::max(1, size.width / cell_px));
  for (int row = 0; row < cells.rows; ++row) {
    for (int column = 0; column < cells.cols; ++column) {
      const Vec2 pixel{(column + 0.5) * camera.lens.width / cells.cols - 0.5,
                       (row + 0.5) * camera.lens.height / cells.rows - 0.5};
      const std::optional<Vec2> foot_mm = camera.on_plane(pixel, 0);
      const auto is_met = [&](const KeptBlock& block) { return block.is_met(camera_mm, *foot_mm); };
      cells(row, column) = foot_mm && std::ranges::any_of(blocks, is_met) ? 255 : 0;
    }
  }
  cv::Mat mask;
  cv::resize(cells, mask, size, 0, 0, cv::INTER_NEAREST);
  if (calibration.mirrored) cv::flip(mask, mask, 1);
  return mask;
}

}  // namespace

cv::Mat cropped_to_table(const cv::Mat& grey, const TableCalibration& calibration, const Game& game) {
  const cv::Mat mask = table_mask(grey.size(), calibration, game);
  cv::Mat cropped(grey.size(), CV_8U, cv::mean(grey, mask));
  grey.copyTo(cropped, mask);
  return cropped;
}

}  // namespace vedette
