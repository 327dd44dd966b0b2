#include "calibration/ground/smooth_ground.h"

namespace vedette {
namespace {

/// The covariance of the lie at one point with that at another, `step_mm` from it.
cv::Matx33d kernel(Vec2 step_mm, double sigma_mm) {
  constexpr double kRatePerMm = 2.236 / 170;  // Hills some 400 mm across.
  const double span = kRatePerMm * length(step_mm);
  const double fall = sigma_mm * sigma_mm * std::exp(-span);
  const double first = fall * (1 + span) * kRatePerMm * kRatePerMm / 3;
  const double second = fall * std::pow(kRatePerMm, 4) / 3;
  const auto [x, y] = step_mm;
  return {fall * (1 + span + span * span / 3),
          -first * x,
          -first * y,
          first * x,
          first - second * x * x,
          -second * x * y,
          first * y,
          -second * x * y,
          first - second * y * y};
}

}  // namespace

LieBelief SmoothGround::prior(const Lie& expected, double sigma_mm) {
  return {expected, kernel({}, sigma_mm)};
}

void SmoothGround::add_point(Vec2 point_mm, const Lie& expected) {
  points_mm_[count_] = point_mm;
  means_[count_] = expected;
  for (int i = 0; i <= count_; ++i) covariances_[i][count_] = kernel(point_mm - points_mm_[i], sigma_mm_);
  ++count_;
}

void SmoothGround::take(int point, const Comparison& comparison) {
  const auto next = [&](int i) { return i == 0 ? point + 1 : i + 1; };
  std::array<cv::Matx33d, kMostPoints> with_point;
  for (int i = 0; i < count_; i = next(i))
    with_point[i] = i == 0 ? covariances_[0][point] : covariances_[point][i].t();
  const cv::Matx33d information = comparison.information();
  for (int i = 0; i < count_; i = next(i)) {
    means_[i] += comparison.change(with_point[i]);
    const cv::Matx33d gain = with_point[i] * information;
    for (int j = i; j < count_; j = next(j)) covariances_[i][j] -= gain * with_point[j].t();
  }
}

}  // namespace vedette
