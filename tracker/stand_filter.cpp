#include "tracker/stand_filter.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr double kLeastPushMm = 0.5;
constexpr double kLeastTurnRad = radians(0.55);
constexpr double kLeastGrowth = 0.012;
constexpr double kLongestAverage = 40;  // Sightings.
constexpr double kSlackSigmas = 0.7;    // How far the average may drift before the steady sighting follows.

/// From one sighting to another.
struct SightingStep {
  Vec2 push_mm;
  double turn_rad = 0;
  double growth = 0;

  SightingStep(const Sighting& from, const Sighting& to) : push_mm(to.centre_mm - from.centre_mm) {
    const Vec2 before = from.forward_mm();
    const Vec2 after = to.forward_mm();
    turn_rad = std::atan2(cross(before, after), dot(before, after));
    growth = length(after) / length(before) - 1;
  }
};

/// A marker cannot grow without being lifted, and then it also seems to slide away from the camera. One that
/// does, in a sighting that is worse than usual, has something shining on it or leaning over it.
bool is_misled(const Sighting& usual, const Sighting& sighting) {
  const SightingStep step(usual, sighting);
  const double slide_mm = std::abs(step.growth) * distance(usual.centre_mm, in_plan(usual.eye_mm));
  return sighting.sigma_mm() > 1.3 * usual.sigma_mm() && std::abs(step.growth) > kLeastGrowth &&
         length(step.push_mm) < std::min(2.0, slide_mm / 2);
}

}  // namespace

bool StandFilter::Channel::has_jumped(Vec2 miss, double sigma, double least) {
  constexpr double kSigmas = 4.2;
  constexpr double kRecentShare = 0.3;
  constexpr double kRecentSpread = 0.5;  // That of the quick average, over one sighting's.
  const double limit = std::max(least, kSigmas * sigma * std::sqrt(flicker));
  recent = recent + (miss - recent) * kRecentShare;
  if (length(miss) > limit || length(recent) > kRecentSpread * limit) return true;
  flicker += 0.08 * (dot(miss - last, miss - last) / (2 * sigma * sigma) - flicker);
  last = miss;
  return false;
}

StandFilter::StandFilter(const Sighting& first) { restart(first); }

void StandFilter::restart(const Sighting& sighting) {
  mean_ = steady_ = sighting;
  weight_ = 1;
  for (Channel* channel : {&position_, &heading_, &size_}) channel->last = channel->recent = {};
}

bool StandFilter::add(const Sighting& sighting) {
  const SightingStep step(mean_, sighting);
  // A sighting that is worse than usual, as when a hand comes near, is also wrong by more than it flickers.
  const double sigma_mm = sighting.sigma_mm();
  const double worse = std::max(1.0, sigma_mm / mean_.sigma_mm() - 0.2);
  if (is_misled(mean_, sighting)) return false;
  const double widening = worse * std::sqrt(1 + 1 / weight_);
  const bool pushed = position_.has_jumped(step.push_mm, sigma_mm * widening, kLeastPushMm * worse);
  const bool turned =
      heading_.has_jumped({step.turn_rad, 0}, sighting.sigma(kAngle) * widening, kLeastTurnRad * worse);
  const bool grown =
      size_.has_jumped({step.growth, 0}, sighting.sigma(kSize) * widening, 2 * kLeastGrowth * worse);
  if (pushed || turned || grown) {
    restart(sighting);
    return true;
  }

  const double worth = std::pow(mean_.sigma_mm() / sigma_mm, 2);
  weight_ = std::min(weight_ + worth, kLongestAverage);
  const double share = std::min(worth / weight_, 1.0);
  mean_.eye_mm = sighting.eye_mm;
  for (Vec2 Sighting::*part : {&Sighting::centre_mm, &Sighting::across_mm, &Sighting::down_mm})
    mean_.*part = mean_.*part + (sighting.*part - mean_.*part) * share;
  mean_.covariance += (sighting.covariance - mean_.covariance) * share;

  // Averaging takes away noise but not bias, and one sighting's variance is about half of each.
  const double left = 0.5 + 0.5 / std::max(weight_, 1.0);
  const double slack = kSlackSigmas * (1 + 4 / weight_);
  const SightingStep drift(steady_, mean_);
  if (length(drift.push_mm) < slack * mean_.sigma_mm() &&
      std::abs(drift.turn_rad) < slack * mean_.sigma(kAngle) &&
      std::abs(drift.growth) < 2 * slack * mean_.sigma(kSize) &&
      steady_.sigma_mm() < 1.35 * std::sqrt(left) * mean_.sigma_mm()) {
    return false;
  }
  steady_ = mean_;
  steady_.covariance *= left;
  return true;
}

}  // namespace vedette
