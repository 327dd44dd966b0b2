#include "battle/table/grip.h"

#include <algorithm>

#include "model/strays.h"

namespace vedette {
namespace {

/// After this a stand that is gone is a casualty, and one that is hidden is under a tree.
constexpr double kMissedS = 8;

const StandPose& last_seen(const StandWatch& watch) { return watch.aloft ? *watch.aloft : *watch.last; }
double stirred_s(const StandWatch& watch) { return std::max(watch.arrived_s, watch.lifted_s); }

/// Unlike `has_moved`, it holds of a stand in the air or under the hand that carries it.
bool is_away(const StandWatch& watch) {
  return watch.state != StandState::kLost &&
         travel_mm(watch.stand, watch.rest->pose, last_seen(watch).pose) > watch.nudge_mm;
}

bool is_just_missed(const StandWatch& watch, double time_s) {
  return watch.state == StandState::kLost && time_s - watch.state_since_s < kMissedS;
}

}  // namespace

void Grip::follow(std::span<const StandWatch> stands, double time_s) {
  // How long a unit must be still to be down: when all its stands have moved, and when only some have.
  constexpr double kAllDownS = 0.2;
  constexpr double kSomeDownS = 2;
  bool is_taken = false;
  bool all_away = true;
  bool all_seen = true;
  double last_s = 0;
  for (const StandWatch& watch : stands) {
    if (!watch.rest) continue;
    if (watch.is_lifted || is_just_missed(watch, time_s)) {
      is_taken = true;
      last_s = time_s;
    }
    if (watch.state == StandState::kLost) continue;
    is_taken = is_taken || (is_away(watch) && time_s - stirred_s(watch) < kBetweenStandsS);
    all_away = all_away && is_away(watch);
    all_seen = all_seen && watch.state == StandState::kSeen;
    last_s = std::max(last_s, stirred_s(watch));
  }
  if (!is_taken) {
    *this = {};
    return;
  }
  taken_s_ = taken_s_.value_or(time_s);
  // Once it is down, it stays so under a hand that passes.
  if (put_down_s_ && last_s > *put_down_s_) put_down_s_.reset();
  const double wait_s = !all_seen ? kMissedS : all_away ? kAllDownS : kSomeDownS;
  if (!put_down_s_ && time_s - last_s >= wait_s) put_down_s_ = time_s;
}

UnitInHand Grip::in_hand(std::span<const StandWatch> stands, std::size_t unit) const {
  UnitInHand hand{.unit = unit, .put_down = put_down_s_.has_value(), .only_covered = !taken_s_};
  for (const StandWatch& watch : stands) {
    if (!watch.rest) continue;
    hand.start.push_back(*watch.rest);
    if (!watch.is_lifted && !is_away(watch)) continue;
    hand.now.push_back(*watch.last);
    hand.now.back().pose = last_seen(watch).pose;
    hand.now.back().state = watch.aloft ? StandState::kHeld : StandState::kSeen;
  }
  return hand;
}

std::optional<double> covered_since_s(std::span<const StandWatch> stands, double time_s) {
  // A hand that stays this long is taking hold, and not passing over.
  constexpr double kTakingHoldS = 0.7;
  constexpr double kLongestHoldS = 5;
  std::optional<double> since_s;
  for (const StandWatch& watch : stands) {
    if (!watch.rest || watch.state == StandState::kLost) continue;
    if (watch.state == StandState::kSeen) return std::nullopt;
    since_s = std::max(since_s.value_or(0), watch.state_since_s);
  }
  return since_s && time_s - *since_s >= kTakingHoldS && time_s - *since_s < kLongestHoldS ? since_s
                                                                                           : std::nullopt;
}

}  // namespace vedette
