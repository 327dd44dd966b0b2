#include "tracker/stand_filter.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr double kLeastPushMm = 0.5;
constexpr double kLeastTurnDeg = 0.55;
constexpr double kLongestAverage = 40;  // Sightings.
constexpr double kSlackSigmas = 0.7;    // How far the average may drift before the steady sighting follows.
constexpr double kFirstFlicker = 2;

}  // namespace

bool StandFilter::Channel::has_jumped(Vec2 miss, double sigma, double least) {
  constexpr double kSigmas = 4.2;
  constexpr double kRecentShare = 0.3;
  constexpr double kRecentSpread = 0.5;  // That of the quick average, over one sighting's.
  const double limit = std::max(least, kSigmas * sigma * std::sqrt(flicker));
  recent = recent + (miss - recent) * kRecentShare;
  if (length(miss) > limit || length(recent) > kRecentSpread * limit) return true;
  flicker += 0.08 * (dot(miss, miss) / (sigma * sigma) - flicker);
  return false;
}

StandFilter::StandFilter(const Sighting& first) : position_{kFirstFlicker}, heading_{kFirstFlicker} {
  restart(first);
}

void StandFilter::restart(const Sighting& sighting) {
  mean_ = steady_ = sighting;
  weight_ = 1;
  position_.recent = heading_.recent = {};
}

void StandFilter::start_again() { weight_ = 0; }

bool StandFilter::add(const Sighting& sighting) {
  if (weight_ == 0) {
    const Sighting before = steady_;
    restart(sighting);
    const bool same = distance(before.pose.position_mm, sighting.pose.position_mm) < kLeastPushMm / 2 &&
                      std::abs(turn_deg(before.pose.heading_deg, sighting.pose.heading_deg)) < kLeastTurnDeg;
    if (same) steady_ = before;
    return !same;
  }
  const Vec2 push_mm = sighting.pose.position_mm - mean_.pose.position_mm;
  const double turned_deg = turn_deg(mean_.pose.heading_deg, sighting.pose.heading_deg);
  // A sighting that is worse than usual, as when a hand comes near, is also wrong by more than it flickers.
  const double worse = std::max(1.0, sighting.sigma_mm / mean_.sigma_mm - 0.2);
  const double young = std::sqrt(1 + 1 / weight_);
  const bool pushed = position_.has_jumped(push_mm, sighting.sigma_mm * worse * young, kLeastPushMm * worse);
  const bool turned =
      heading_.has_jumped({turned_deg, 0}, sighting.sigma_deg * worse * young, kLeastTurnDeg * worse);
  if (pushed || turned) {
    restart(sighting);
    return true;
  }

  const double worth = std::pow(mean_.sigma_mm / sighting.sigma_mm, 2);
  weight_ = std::min(weight_ + worth, kLongestAverage);
  const double share = std::min(worth / weight_, 1.0);
  mean_.pose = {mean_.pose.position_mm + push_mm * share,
                wrap_heading_deg(mean_.pose.heading_deg + turned_deg * share)};
  mean_.z_mm = sighting.z_mm;
  mean_.sigma_mm += (sighting.sigma_mm - mean_.sigma_mm) * share;
  mean_.sigma_deg += (sighting.sigma_deg - mean_.sigma_deg) * share;
  mean_.scale += (sighting.scale - mean_.scale) * share;

  // Averaging takes away noise but not bias, and one sighting's variance is about half of each.
  const double left = std::sqrt(0.5 + 0.5 / std::max(weight_, 1.0));
  const double slack = kSlackSigmas * (1 + 4 / weight_);
  if (distance(mean_.pose.position_mm, steady_.pose.position_mm) < slack * mean_.sigma_mm &&
      std::abs(turn_deg(mean_.pose.heading_deg, steady_.pose.heading_deg)) < slack * mean_.sigma_deg &&
      steady_.sigma_mm < 1.35 * left * mean_.sigma_mm) {
    return false;
  }
  steady_ = mean_;
  steady_.sigma_mm *= left;
  steady_.sigma_deg *= left;
  return true;
}

}  // namespace vedette
