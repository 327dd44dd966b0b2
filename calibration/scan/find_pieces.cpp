#include "calibration/scan/find_pieces.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "calibration/scan/coverage.h"
#include "calibration/scan/grid_masks.h"
#include "model/statistics.h"
#include "vision/opencv_modules.h"

namespace vedette {
namespace {

std::vector<Vec2> simplified_mm(const GridOutline& outline, const ScanGrid& grid, double within_mm,
                                bool is_closed = true) {
  GridOutline corners;
  cv::approxPolyDP(outline, corners, within_mm / grid.step_mm, is_closed);
  std::vector<Vec2> points_mm(corners.size());
  std::ranges::transform(corners, points_mm.begin(), [&](cv::Point point) { return grid.point_mm(point); });
  return points_mm;
}

void add_hills(const ScannedTable& table, std::vector<Terrain>& pieces) {
  constexpr double kFootMm = 2.5;
  constexpr double kLowestHillMm = 7;
  constexpr double kNarrowestMm = 50;
  const ScanGrid& grid = table.grid;
  for (const GridOutline& foot : outlines_in(
           changed_by_disc(table.ground_mm > kFootMm, cv::MORPH_OPEN, grid.steps(kNarrowestMm / 2)))) {
    const cv::Mat inside = inside_of(foot, grid.size);
    // What was only filled in is no evidence of a hill.
    const GridValues surely_mm = table.ground_mm - 2 * table.sigmas_mm;
    if (quantile_of(0.98, values_in(surely_mm, inside)) < kLowestHillMm) continue;
    pieces.push_back({.kind = TerrainKind::kHill,
                      .points_mm = simplified_mm(foot, grid, 6),
                      .height_mm = quantile_of(0.995, values_in(table.ground_mm, inside))});
  }
}

/// Something that stands on the ground.
struct StandingThing {
  GridOutline outline;
  cv::Mat mask;
  double height_mm = 0;
  double thickness_mm = 0;  ///< Its usual width, however it winds.
  double length_mm = 0;
  double motley = 0;  ///< How much its hue changes from place to place, as that of painted troops does.
  bool is_green = false;
};

StandingThing thing_within(const GridOutline& outline, const ScannedTable& table, const cv::Mat& colours) {
  const double step_mm = table.grid.step_mm;
  StandingThing thing{outline, inside_of(outline, table.grid.size)};
  const cv::Mat measured = thing.mask & (table.standing_mm > 0);
  thing.height_mm = quantile_of(0.8, values_in(table.standing_mm, measured));
  const cv::Size2f box = cv::minAreaRect(outline).size;
  const double area_mm2 = cv::countNonZero(thing.mask) * step_mm * step_mm;
  thing.length_mm = std::max<double>(box.width, box.height) * step_mm + step_mm;
  thing.thickness_mm =
      area_mm2 /
      std::max(thing.length_mm,
               0.8 * std::min<double>(box.width + box.height, cv::arcLength(outline, true) / 2) * step_mm);
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(colours, mean, spread, measured);
  constexpr double kNeutral = 128;
  thing.is_green = mean[1] < kNeutral - 8;
  thing.motley = std::hypot(spread[1], spread[2]);
  return thing;
}

/// Along the middle of something long and thin: halfway between the two sides that join its ends.
std::vector<Vec2> middle_line_mm(const GridOutline& outline, const ScanGrid& grid) {
  constexpr int kPoints = 40;
  const auto farthest_from = [&](cv::Point from) {
    return std::ranges::max_element(outline, {}, [&](cv::Point point) { return cv::norm(point - from); }) -
           outline.begin();
  };
  const std::ptrdiff_t count = std::ssize(outline);
  const std::ptrdiff_t start = farthest_from(outline[0]);
  const std::ptrdiff_t one_side = (farthest_from(outline[start]) - start + count) % count;
  GridOutline middle;
  for (int i = 1; i < kPoints; ++i) {
    middle.push_back((outline[(start + one_side * i / kPoints) % count] +
                      outline[(start + count - (count - one_side) * i / kPoints) % count]) /
                     2);
  }
  return simplified_mm(middle, grid, 14, false);
}

std::vector<Vec2> box_round_mm(const GridOutline& outline, const ScanGrid& grid) {
  std::array<cv::Point2f, 4> corners;
  cv::minAreaRect(outline).points(corners.data());
  std::vector<Vec2> points_mm(corners.size());
  std::ranges::transform(corners, points_mm.begin(),
                         [&](cv::Point2f corner) { return grid.point_mm(corner); });
  return points_mm;
}

/// Trees that stand near each other make one wood.
void add_woods(const cv::Mat& trees, const ScannedTable& table, std::vector<Terrain>& pieces) {
  constexpr double kReachMm = 50;
  constexpr double kMarginMm = 15;
  const ScanGrid& grid = table.grid;
  const cv::Mat with_margin = changed_by_disc(trees, cv::MORPH_DILATE, grid.steps(kMarginMm));
  for (const GridOutline& reach :
       outlines_in(changed_by_disc(trees, cv::MORPH_DILATE, grid.steps(kReachMm)))) {
    const cv::Mat inside = inside_of(reach, grid.size);
    GridOutline points;
    GridOutline hull;
    cv::findNonZero(with_margin & inside, points);
    cv::convexHull(points, hull);
    pieces.push_back({.kind = TerrainKind::kWoods,
                      .points_mm = simplified_mm(hull, grid, 6),
                      .height_mm = quantile_of(0.9, values_in(table.standing_mm, trees & inside))});
  }
}

void add_things(const ScannedTable& table, std::vector<Terrain>& pieces) {
  constexpr double kThickestLineMm = 40;
  constexpr double kShortestLineMm = 80;
  constexpr double kHighestLineMm = 45;
  constexpr double kLowestRoofMm = 35;
  constexpr double kSmallestMm = 28;
  constexpr double kMostMotley = 12;
  constexpr double kRimMm = 90;  // The table's own rim passes for a wall.
  const ScanGrid& grid = table.grid;
  cv::Mat colours;
  cv::resize(table.colours, colours, grid.size, 0, 0, cv::INTER_NEAREST);
  cv::cvtColor(colours, colours, cv::COLOR_BGR2Lab);
  // Muskets and flags overhang their stands.
  const cv::Mat standing =
      (table.standing_mm > 0) & ~changed_by_disc(table.troops, cv::MORPH_DILATE, grid.steps(10));
  cv::Mat solid;
  cv::medianBlur(changed_by_disc(standing, cv::MORPH_CLOSE, grid.steps(15)), solid, 3);
  cv::Mat trees = cv::Mat::zeros(grid.size, CV_8U);
  for (const GridOutline& outline : outlines_in(solid)) {
    const StandingThing thing = thing_within(outline, table, colours);
    const bool is_line = thing.thickness_mm < kThickestLineMm && thing.length_mm > kShortestLineMm &&
                         thing.height_mm < kHighestLineMm;
    const bool is_large = thing.height_mm > kLowestRoofMm && thing.thickness_mm > kSmallestMm;
    if (is_line && thing.motley < kMostMotley && !lies_along_the_edge(outline, grid, kRimMm) &&
        is_seen_from_two_sides(grid.point_mm(outline[0]), table.cameras)) {
      pieces.push_back({.kind = thing.is_green ? TerrainKind::kHedge : TerrainKind::kWall,
                        .points_mm = middle_line_mm(outline, grid),
                        .height_mm = thing.height_mm});
    } else if (is_large && thing.is_green) {
      trees |= thing.mask;
    } else if (is_large && !is_line) {
      const cv::Mat roofs = changed_by_disc(thing.mask & (table.standing_mm > 0.6 * thing.height_mm),
                                            cv::MORPH_CLOSE, grid.steps(10));
      for (const GridOutline& each :
           outlines_in(changed_by_disc(roofs, cv::MORPH_OPEN, grid.steps(kSmallestMm / 2))))
        pieces.push_back({.kind = TerrainKind::kBuilding,
                          .points_mm = box_round_mm(each, grid),
                          .height_mm = thing.height_mm});
    }
  }
  add_woods(trees, table, pieces);
}

}  // namespace

std::vector<Terrain> find_pieces(const ScannedTable& table) {
  static const std::map<TerrainKind, const char*> nouns{{TerrainKind::kHill, "Hill"},
                                                        {TerrainKind::kBuilding, "Building"},
                                                        {TerrainKind::kWoods, "Wood"},
                                                        {TerrainKind::kHedge, "Hedge"},
                                                        {TerrainKind::kWall, "Wall"}};
  std::vector<Terrain> pieces;
  add_hills(table, pieces);
  add_things(table, pieces);
  std::erase_if(
      pieces, [](const Terrain& piece) { return piece.points_mm.size() < (is_area(piece.kind) ? 3U : 2U); });
  std::map<TerrainKind, int> counts;
  for (Terrain& piece : pieces) piece.name = fmt::format("{} {}", nouns.at(piece.kind), ++counts[piece.kind]);
  return pieces;
}

}  // namespace vedette
