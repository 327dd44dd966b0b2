#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "calibration/scan/level_view.h"

namespace vedette {

/// A value for each height over each point of a grid.
class HeightVolume {
 public:
  HeightVolume(cv::Size size, double highest_mm)
      : size_(size),
        planes_(cvFloor((highest_mm - kLowestMm) / kStepMm) + 1),
        values_(static_cast<std::size_t>(size.area()) * planes_) {}

  static double height_mm(double plane) { return kLowestMm + plane * kStepMm; }
  int nearest_plane(double z_mm) const {
    return std::clamp(cvRound((z_mm - kLowestMm) / kStepMm), 0, planes_ - 1);
  }
  cv::Size size() const { return size_; }
  int planes() const { return planes_; }
  std::span<float> at(cv::Point point) { return std::span(values_).subspan(first_at(point), planes_); }
  std::span<const float> at(cv::Point point) const {
    return std::span(values_).subspan(first_at(point), planes_);
  }

 private:
  static constexpr double kLowestMm = -4;
  static constexpr double kStepMm = 2;

  std::size_t first_at(cv::Point point) const {
    return (static_cast<std::size_t>(point.y) * size_.width + point.x) * planes_;
  }

  cv::Size size_;
  int planes_;
  std::vector<float> values_;
};

/// How well neighbouring views agree at each height, from 0 to about 1. `progress` is told the share that is
/// done.
HeightVolume sweep_planes(std::span<const LevelView> views, const ScanGrid& grid, double highest_mm,
                          Grain kind, const std::function<void(double)>& progress);

/// The top of whatever lies or stands at each point, to a millimetre or two: the height at which the views
/// agree best, with a toll on changes from one point to the next.
SeenHeights tops_in(const HeightVolume& agreement, std::span<const LevelView> views, const ScanGrid& grid);

/// Whether the views agree markedly less a little way along each one's ray. A straight edge that is parallel
/// to the line between two views agrees with itself all along their rays, and so fixes no height.
bool fixes_height(const HeightVolume& agreement, std::span<const LevelView> views, const ScanGrid& grid,
                  Vec3 point_mm);

}  // namespace vedette
