#pragma once

// The lie of the ground under a stand, and what is known of it.

#include <opencv2/core.hpp>

#include "model/geometry.h"

namespace vedette {

/// A height in millimetres, and the slope as rise over run along x and y.
using Lie = cv::Vec3d;

inline Lie lie_of(double z_mm, Vec2 slope = {}) { return {z_mm, slope.x, slope.y}; }
inline Vec2 slope_of(const Lie& lie) { return {lie[1], lie[2]}; }

/// The covariance of a height and a slope that are independent.
inline cv::Matx33d lie_covariance(double sigma_mm, double sigma_slope) {
  return cv::Matx33d::diag({sigma_mm * sigma_mm, sigma_slope * sigma_slope, sigma_slope * sigma_slope});
}

struct LieBelief {
  Lie mean;
  cv::Matx33d covariance;
};

/// Three measurements of a lie: value = by_lie * lie + an error whose covariance is `noise`.
struct LieEvidence {
  cv::Matx33d by_lie;
  cv::Vec3d value;
  cv::Matx33d noise;
};

/// Evidence set against a belief: one step of a Kalman filter.
class Comparison {
 public:
  Comparison(const LieBelief& belief, const LieEvidence& evidence)
      : by_lie_(evidence.by_lie), miss_(evidence.value - evidence.by_lie * belief.mean) {
    const cv::Matx33d spread = by_lie_ * belief.covariance * by_lie_.t() + evidence.noise;
    weight_ = spread.inv();
    determinant_ = cv::determinant(spread);
  }

  /// About 3 if the two agree.
  double squared_sigmas() const { return miss_.dot(weight_ * miss_); }
  /// The evidence's density under the belief, up to a constant.
  double log_likelihood() const { return -(squared_sigmas() + std::log(determinant_)) / 2; }

  /// What the evidence does to anything that has this covariance with the lie: to its mean,
  cv::Vec3d change(const cv::Matx33d& with_lie) const { return with_lie * (by_lie_.t() * (weight_ * miss_)); }
  /// and to the covariance of two such things, from which `one * information() * other.t()` is taken.
  cv::Matx33d information() const { return by_lie_.t() * weight_ * by_lie_; }

  LieBelief updated(const LieBelief& belief) const {
    const cv::Matx33d with_evidence = belief.covariance * by_lie_.t();
    const cv::Matx33d gain = with_evidence * weight_;
    return {belief.mean + gain * miss_, belief.covariance - gain * with_evidence.t()};
  }

 private:
  cv::Matx33d by_lie_;
  cv::Vec3d miss_;
  cv::Matx33d weight_;
  double determinant_;
};

/// What was believed before the evidence was taken.
inline LieBelief without(const LieBelief& after, const LieEvidence& evidence) {
  const cv::Matx33d weight = after.covariance.inv();
  const cv::Matx33d pull = evidence.by_lie.t() * evidence.noise.inv();
  const cv::Matx33d covariance = (weight - pull * evidence.by_lie).inv();
  return {covariance * (weight * after.mean - pull * evidence.value), covariance};
}

}  // namespace vedette
