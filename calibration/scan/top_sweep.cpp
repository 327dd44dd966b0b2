#include "calibration/scan/top_sweep.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <vector>

#include <opencv2/imgproc.hpp>

#include "vision/fit/parallel.h"

namespace vedette {
namespace {

using ViewPairs = std::set<std::pair<std::size_t, std::size_t>>;

/// Views from near each other see the same side of things, and a slope alike.
ViewPairs neighbouring(std::span<const LevelView> views) {
  constexpr std::size_t kNeighbours = 3;
  constexpr double kSameSpot = 0.1;  // As a share of the camera's height.
  ViewPairs pairs;
  for (std::size_t one = 0; one < views.size(); ++one) {
    const auto apart_mm = [&](std::size_t other) {
      return length(views[other].eye_mm() - views[one].eye_mm());
    };
    std::vector<std::size_t> others(views.size());
    std::iota(others.begin(), others.end(), 0);
    std::erase_if(others,
                  [&](std::size_t other) { return apart_mm(other) < kSameSpot * views[one].eye_mm().z; });
    std::ranges::sort(others, {}, apart_mm);
    others.resize(std::min(others.size(), kNeighbours));
    for (const std::size_t other : others) pairs.insert(std::minmax(one, other));
  }
  return pairs;
}

/// From 0 to 1. A pair of which one view is blocked adds nothing, and takes nothing away.
GridValues agreement_at(std::span<const LevelView> views, const ViewPairs& pairs, const ScanGrid& grid,
                        double z_mm, Grain kind) {
  std::vector<GridValues> grains;
  for (const LevelView& view : views) grains.push_back(view.grain_at(z_mm, kind));
  GridValues sum = GridValues::zeros(grid.size);
  GridValues product;
  for (const auto& [one, other] : pairs) {
    cv::multiply(grains[one], grains[other], product);
    const GridValues likeness = cv::min(cv::max(over_window(product), 0), 1);
    cv::accumulateSquare(likeness, sum);
  }
  return sum;
}

/// Adds the least cost of coming to each height along one line of points.
void add_along(const HeightVolume& agreement, cv::Point from, cv::Point step, HeightVolume& sums) {
  constexpr float kSlopeToll = 0.04F;
  constexpr float kJumpToll = 0.7F;
  std::vector<float> last(agreement.at(from).size() + 2);
  std::vector<float> next = last;
  for (cv::Point point = from; cv::Rect({}, agreement.size()).contains(point); point += step) {
    const std::span<const float> own = agreement.at(point);
    const std::span<float> sum = sums.at(point);
    last.front() = last[1];
    last.back() = last[own.size()];
    const float least = *std::ranges::min_element(last);
    for (std::size_t plane = 0; plane < own.size(); ++plane) {
      const float sloping = std::min(last[plane], last[plane + 2]) + kSlopeToll;
      next[plane + 1] = std::min({last[plane + 1], sloping, least + kJumpToll}) - least - own[plane];
      sum[plane] += next[plane + 1];
    }
    last.swap(next);
  }
}

/// Semi-global matching, along the rows and the columns.
void add_paths(const HeightVolume& agreement, HeightVolume& sums) {
  const cv::Size size = agreement.size();
  for_each_in_parallel(size.height, 16, [&](int row) {
    add_along(agreement, {0, row}, {1, 0}, sums);
    add_along(agreement, {size.width - 1, row}, {-1, 0}, sums);
  });
  for_each_in_parallel(size.width, 16, [&](int column) {
    add_along(agreement, {column, 0}, {0, 1}, sums);
    add_along(agreement, {column, size.height - 1}, {0, -1}, sums);
  });
}

/// How many pairs could agree at each point, if only a few are blocked.
GridValues pairs_to_expect(std::span<const LevelView> views, const ViewPairs& pairs, const ScanGrid& grid) {
  std::vector<cv::Mat> in_view;
  for (const LevelView& view : views) {
    cv::resize(view.in_view_at(GridValues::zeros(grid.finer().size)), in_view.emplace_back(), grid.size, 0, 0,
               cv::INTER_NEAREST);
  }
  GridValues count(grid.size, 1);
  for (const auto& [one, other] : pairs) cv::add(count, 0.6, count, in_view[one] & in_view[other]);
  return count;
}

}  // namespace

HeightVolume sweep_planes(std::span<const LevelView> views, const ScanGrid& grid, double highest_mm,
                          Grain kind, const std::function<void(double)>& progress) {
  constexpr int kPlanesAtOnce = 8;
  const ViewPairs pairs = neighbouring(views);
  const GridValues expected = pairs_to_expect(views, pairs, grid);
  HeightVolume volume(grid.size, highest_mm);
  for (int first = 0; first < volume.planes(); first += kPlanesAtOnce) {
    for_each_in_parallel(std::min(kPlanesAtOnce, volume.planes() - first), 1, [&](int i) {
      const GridValues agreement =
          agreement_at(views, pairs, grid, HeightVolume::height_mm(first + i), kind) / expected;
      for (const cv::Point point : points_of(grid.size)) volume.at(point)[first + i] = agreement(point);
    });
    progress(std::min(1.0, 1.0 * (first + kPlanesAtOnce) / volume.planes()));
  }
  return volume;
}

SeenHeights tops_in(const HeightVolume& agreement, std::span<const LevelView> views, const ScanGrid& grid) {
  constexpr float kLeastAgreement = 0.19F;
  constexpr float kSigmaMm = 1.5;
  HeightVolume sums(agreement.size(), HeightVolume::height_mm(agreement.planes() - 1));
  add_paths(agreement, sums);
  SeenHeights tops{GridValues(agreement.size()), GridValues(agreement.size())};
  for (const cv::Point point : points_of(agreement.size())) {
    const std::span<float> sum = sums.at(point);
    const std::size_t best = std::min_element(sum.begin() + 1, sum.end() - 1) - sum.begin();
    const float bend = sum[best - 1] + sum[best + 1] - 2 * sum[best];
    const float between = bend > 0 ? std::clamp((sum[best - 1] - sum[best + 1]) / (2 * bend), -1.F, 1.F) : 0;
    tops.z_mm(point) = static_cast<float>(HeightVolume::height_mm(static_cast<double>(best) + between));
    const bool is_seen =
        agreement.at(point)[best] > kLeastAgreement &&
        fixes_height(agreement, views, grid, at_height(grid.point_mm(point), tops.z_mm(point)));
    tops.weight(point) = is_seen ? 1 / (kSigmaMm * kSigmaMm) : 0;
  }
  return tops;
}

bool fixes_height(const HeightVolume& agreement, std::span<const LevelView> views, const ScanGrid& grid,
                  Vec3 point_mm) {
  constexpr double kAwayMm = 12;
  constexpr double kLeastFall = 0.12;
  const auto likeness_at = [&](Vec3 at_mm) {
    const cv::Point point = grid.nearest(in_plan(at_mm));
    return grid.has(point) ? std::sqrt(agreement.at(point)[agreement.nearest_plane(at_mm.z)]) : 0;
  };
  const double most = likeness_at(point_mm) - kLeastFall;
  return std::ranges::none_of(views, [&](const LevelView& view) {
    const Vec3 step_mm = (view.eye_mm() - point_mm) * (kAwayMm / (view.eye_mm().z - point_mm.z));
    return std::min(likeness_at(point_mm + step_mm), likeness_at(point_mm - step_mm)) > most;
  });
}

}  // namespace vedette
