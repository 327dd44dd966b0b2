#include "overlay/paint/ground_contours.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "files/packed_ground.h"
#include "model/outlines.h"

namespace vedette {
namespace {

/// Marching squares, on a grid over the table with a rim of low ground, which closes every line.
class ContourGrid {
 public:
  ContourGrid(const HeightMap& ground, Vec2 table_mm)
      : table_mm_(table_mm),
        step_mm_(std::max(kFinestStepMm, std::max(table_mm.x, table_mm.y) / kMostSteps)),
        columns_(static_cast<int>(std::ceil(table_mm.x / step_mm_)) + 3),
        z_mm_(static_cast<std::size_t>(columns_ * (std::ceil(table_mm.y / step_mm_) + 3))) {
    const int rows = static_cast<int>(z_mm_.size()) / columns_;
    for (int row = 1; row < rows - 1; ++row) {
      for (int node = row * columns_ + 1; node < (row + 1) * columns_ - 1; ++node)
        z_mm_[node] = plain_height_mm(ground, place_of(node));
    }
  }

  double highest_mm() const { return std::ranges::max(z_mm_); }

  void trace(double z_mm, std::vector<GroundContour>& contours) const {
    constexpr double kSpeckMm2 = 500;
    std::map<GridEdge, GridEdge> next = crossings(z_mm);
    while (!next.empty()) {
      std::vector<Vec2> outline;
      for (auto at = next.begin(); at != next.end(); at = next.find(next.extract(at).mapped())) {
        const auto [high, low] = at->first;
        const double share = (z_mm_[high] - z_mm) / (z_mm_[high] - z_mm_[low]);
        outline.push_back(place_of(high) + (place_of(low) - place_of(high)) * share);
      }
      const double area_mm2 = signed_area(outline);
      if (std::abs(area_mm2) > kSpeckMm2) contours.push_back({z_mm, smoothed(outline), area_mm2 < 0});
    }
  }

 private:
  static constexpr double kFinestStepMm = 10;
  static constexpr double kMostSteps = 250;
  using GridEdge = std::pair<int, int>;  ///< Its higher node, and its lower.

  Vec2 place_of(int node) const {
    const int row = node / columns_;
    return {std::clamp((node % columns_ - 1) * step_mm_, 0.0, table_mm_.x),
            std::clamp((row - 1) * step_mm_, 0.0, table_mm_.y)};
  }

  /// For each edge that a line crosses, the next that it does.
  std::map<GridEdge, GridEdge> crossings(double z_mm) const {
    std::map<GridEdge, GridEdge> next;
    for (int node = 0; node + columns_ + 1 < std::ssize(z_mm_); ++node) {
      const std::array corners{node, node + 1, node + columns_ + 1, node + columns_};
      const auto is_high = [&](int corner) { return z_mm_[corners[corner % 4]] > z_mm; };
      for (int in = 0; in < 4; ++in) {
        if (!is_high(in) || is_high(in + 1)) continue;
        int out = in + 1;
        while (!is_high(out + 1)) ++out;
        next[{corners[in], corners[(in + 1) % 4]}] = {corners[(out + 1) % 4], corners[out % 4]};
      }
    }
    return next;
  }

  static std::vector<Vec2> smoothed(const std::vector<Vec2>& outline) {
    std::vector<Vec2> smooth;
    const std::size_t count = outline.size();
    smooth.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      smooth.push_back((outline[(i + count - 1) % count] + outline[i] * 2 + outline[(i + 1) % count]) / 4);
    return smooth;
  }

  Vec2 table_mm_;
  double step_mm_;
  int columns_;
  std::vector<double> z_mm_;
};

}  // namespace

std::vector<GroundContour> ground_contours(const HeightMap& ground, Vec2 table_mm) {
  constexpr int kMostHeights = 12;
  // Hills are cut from boards of round thicknesses, and a line at just the height of a flat top would wander
  // all over it.
  constexpr double kBelowMm = 1.5;
  const ContourGrid grid(ground, table_mm);
  const double highest_mm = grid.highest_mm();
  double interval_mm = 5;
  while (highest_mm > kMostHeights * interval_mm) interval_mm *= 2;
  std::vector<GroundContour> contours;
  for (int level = 1; level * interval_mm - kBelowMm < highest_mm; ++level)
    grid.trace(level * interval_mm - kBelowMm, contours);
  return contours;
}

}  // namespace vedette
