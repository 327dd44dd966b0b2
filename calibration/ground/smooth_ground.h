#pragma once

#include <array>

#include "calibration/ground/lie.h"

namespace vedette {

/// The lies at a few points of ground that rises and falls smoothly: a Gaussian process with a Matérn 5/2
/// kernel, observed in its heights and its slopes. Evidence is taken for the points in their order, and only
/// the first point and those still to come are kept up to date.
class SmoothGround {
 public:
  static constexpr int kMostPoints = 13;

  /// The ground is within about `sigma_mm` of what is expected.
  explicit SmoothGround(double sigma_mm) : sigma_mm_(sigma_mm) {}

  /// What is believed of any point before there is evidence.
  static LieBelief prior(const Lie& expected, double sigma_mm);

  /// Add all the points before any evidence.
  void add_point(Vec2 point_mm, const Lie& expected);
  LieBelief at(int point) const { return {means_[point], covariances_[point][point]}; }
  /// `comparison` is of evidence against `at(point)`.
  void take(int point, const Comparison& comparison);

 private:
  double sigma_mm_;
  int count_ = 0;
  std::array<Vec2, kMostPoints> points_mm_;
  std::array<Lie, kMostPoints> means_;
  std::array<std::array<cv::Matx33d, kMostPoints>, kMostPoints> covariances_;  ///< [i][j] with i <= j.
};

}  // namespace vedette
