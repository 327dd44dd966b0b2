#include "calibration/ground/ground_point.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "files/ground_file.h"
#include "files/json_build.h"
#include "model/statistics.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

constexpr double kAlikeWithinMm = 40;

bool is_plausible(const HeightMap& map, const GroundPoint& point, std::span<const GroundPoint> all) {
  constexpr double kMostSigmas = 3;
  const auto miss_mm = [&](const GroundPoint& each) { return each.z_mm - map.height_mm(each.at_mm); };
  if (std::abs(miss_mm(point)) > kMostSigmas * std::hypot(point.sigma_mm, map.sigma_mm(point.at_mm)))
    return false;
  std::vector<double> misses;
  for (const GroundPoint& other : all) {
    if (distance(other.at_mm, point.at_mm) < kAlikeWithinMm) misses.push_back(miss_mm(other));
  }
  return std::abs(miss_mm(point) - median_of(misses)) <= kMostSigmas * point.sigma_mm;
}

/// What the points about one place say of it: sums, each by a point's weight there.
struct PointSums {
  double weight = 0;
  double miss_mm = 0;
  double sigma_mm = 0;
  Vec2 step_mm;  ///< To the point.
};

void add_point(const GroundPoint& point, const HeightMap& map, std::vector<PointSums>& sums) {
  const double miss_mm = point.z_mm - map.height_mm(point.at_mm);
  const auto span_of = [&](double middle_mm, int count) {
    return std::pair(std::max(0, static_cast<int>((middle_mm - 3 * kAlikeWithinMm) / map.step_mm)),
                     std::min(count, static_cast<int>((middle_mm + 3 * kAlikeWithinMm) / map.step_mm) + 2));
  };
  const auto [first_row, end_row] = span_of(point.at_mm.y, map.rows);
  const auto [first_column, end_column] = span_of(point.at_mm.x, map.columns);
  for (int row = first_row; row < end_row; ++row) {
    for (int column = first_column; column < end_column; ++column) {
      const Vec2 here_mm = map.point_mm(column, row);
      // Steeply, so that the points just here outweigh the many that are round about.
      const double weight =
          std::pow(likeness_of_errors(here_mm, point.at_mm), 4) / (point.sigma_mm * point.sigma_mm);
      PointSums& sum = sums[static_cast<std::size_t>(row) * map.columns + column];
      sum = {sum.weight + weight, sum.miss_mm + weight * miss_mm, sum.sigma_mm + weight * point.sigma_mm,
             sum.step_mm + (point.at_mm - here_mm) * weight};
    }
  }
}

/// The points' mean is one measurement, which is worth less the farther off their middle is.
void take_mean(const PointSums& sum, float& z_mm, float& sigma_mm) {
  constexpr double kSharedPart = 0.7;
  const double before_mm2 = std::pow(sigma_mm, 2);
  const double likeness = likeness_of_errors({}, sum.step_mm / sum.weight);
  const double noise_mm2 = (1 - kSharedPart * kSharedPart) / sum.weight +
                           std::pow(kSharedPart * sum.sigma_mm / sum.weight, 2) +
                           before_mm2 * (1 / (likeness * likeness) - 1);
  // It fades in, so that no step is left where sure ground meets unsure.
  const double openness = std::clamp(2 * (sigma_mm / HeightMap::kUnsureMm - 1), 0.0, 1.0);
  if (openness == 0) return;
  const double gain = openness * before_mm2 / (before_mm2 + noise_mm2);
  z_mm += static_cast<float>(gain * sum.miss_mm / sum.weight);
  // The same camera may tell the same at every sitting.
  sigma_mm =
      static_cast<float>(std::sqrt(std::max(before_mm2 * (1 - gain), std::min(before_mm2, noise_mm2))));
}

}  // namespace

double likeness_of_errors(Vec2 one_mm, Vec2 other_mm) {
  return std::exp(-dot(one_mm - other_mm, one_mm - other_mm) / (2 * kAlikeWithinMm * kAlikeWithinMm));
}

HeightMap with_points(HeightMap map, std::span<const GroundPoint> points) {
  std::vector<PointSums> sums(map.z_mm.size());
  for (const GroundPoint& point : points) {
    const bool is_wanted = point.sigma_mm > 0 && map.sigma_mm(point.at_mm) > HeightMap::kUnsureMm;
    if (is_wanted && is_plausible(map, point, points)) add_point(point, map, sums);
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].weight > 0) take_mean(sums[i], map.z_mm[i], map.sigmas_mm[i]);
  }
  return map;
}

bool add_to_ground_file(const std::filesystem::path& path, const HeightMap& ground,
                        std::span<const GroundPoint> points) {
  const Json better = ground_json(with_points(ground, points));
  const Json was = ground_json(ground);
  if (better == was) return false;
  const JsonNode root = JsonNode::load(path, "ground file");
  if (ground_json(read_ground(root)) != was) return false;
  Json file = root.json();
  for (const char* grid : {"z_mm", "sigma_mm"}) file[grid] = better.at(grid);
  write_file(path, json_line(file) + "\n");
  return true;
}

}  // namespace vedette
