#include "overlay/players/lift_watch.h"

#include <algorithm>

#include "model/stand_list.h"
#include "model/stand_move.h"

namespace vedette {
namespace {

/// How long a unit must be still to count as put down: when all its stands have moved, and when only some
/// have.
constexpr double kAllDownS = 0.2;
constexpr double kSomeDownS = 2;
/// After this a stand that is gone is a casualty, and one that is hidden is under a tree.
constexpr double kMissedS = 8;
/// The tracker will have reported the move by then, if it ever does.
constexpr double kGivenUpS = 40;
/// A hand that stays this long is taking hold, and not passing over.
constexpr double kTakingHoldS = 0.7;
constexpr double kLongestHoldS = 5;

}  // namespace

void LiftWatch::Followed::see(const StandPose& pose, bool in_the_air, double time_s, bool at_once) {
  if (pose.state != state) state_since_s = time_s;
  state = pose.state;
  lifted = in_the_air;
  if (state != StandState::kSeen && !lifted) return;
  last = pose;
  if (lifted || travel_mm(stand, anchor, pose.pose) > kStillWithinMm) {
    anchor = pose.pose;
    stirred_s = time_s;
  }
  if (lifted) return;
  if (at_once || time_s - stirred_s >= (is_away() ? kGivenUpS : kPutDownS)) rest = pose;
}

bool LiftWatch::Followed::is_away() const {
  return rest && state != StandState::kLost &&
         travel_mm(stand, rest->pose, last.pose) > largest_nudge_mm(stand, *rest, lifted ? *rest : last);
}

bool LiftWatch::Grip::is_taken(double time_s) const {
  return std::any_of(stands.begin(), stands.end(), [&](const Followed& each) {
    if (!each.rest) return false;
    if (each.state == StandState::kLost && !each.lifted) return time_s - each.state_since_s < kMissedS;
    return each.lifted || (each.is_away() && time_s - each.stirred_s < kGivenUpS);
  });
}

void LiftWatch::Grip::watch_for_putting_down(double time_s) {
  bool all_away = true;
  bool all_seen = true;
  double stirred_s = 0;
  for (const Followed& each : stands) {
    if (!each.rest) continue;
    if (each.state == StandState::kLost) {
      if (time_s - each.state_since_s < kMissedS) stirred_s = time_s;
      continue;
    }
    all_away = all_away && each.is_away();
    all_seen = all_seen && each.state == StandState::kSeen;
    stirred_s = std::max(stirred_s, each.stirred_s);
  }
  // Once it is down, it stays so under a hand that passes.
  if (put_down_s && stirred_s > *put_down_s) put_down_s.reset();
  const double wait_s = !all_seen ? kMissedS : all_away ? kAllDownS : kSomeDownS;
  if (!put_down_s && time_s - stirred_s >= wait_s) put_down_s = time_s;
}

std::optional<double> LiftWatch::Grip::covered_s(double time_s) const {
  std::optional<double> since_s;
  for (const Followed& each : stands) {
    if (!each.rest || each.state == StandState::kLost) continue;
    if (each.state == StandState::kSeen) return std::nullopt;
    since_s = std::max(since_s.value_or(0), each.state_since_s);
  }
  return since_s && time_s - *since_s >= kTakingHoldS && time_s - *since_s < kLongestHoldS ? since_s
                                                                                           : std::nullopt;
}

UnitInHand LiftWatch::Grip::in_hand(std::size_t unit) const {
  UnitInHand hand{.unit = unit, .put_down = put_down_s.has_value(), .only_covered = !taken_s};
  for (const Followed& each : stands) {
    if (!each.rest) continue;
    hand.start.push_back(*each.rest);
    if (each.lifted || each.is_away()) hand.now.push_back(each.last);
  }
  return hand;
}

LiftWatch::LiftWatch(const Game& game) {
  for (const Unit& unit : game.units) {
    Grip& grip = units_.emplace_back();
    for (const Stand& stand : unit.stands) {
      place_of_marker_[stand.marker] = {units_.size() - 1, grip.stands.size()};
      grip.stands.push_back({stand});
    }
  }
}

std::vector<UnitInHand> LiftWatch::see(const PoseFrame& poses) {
  const double time_s = poses.time_s;
  for (const StandPose& pose : poses.stands) {
    const auto place = place_of_marker_.find(pose.marker);
    if (place == place_of_marker_.end()) continue;
    Followed& each = units_[place->second.first].stands[place->second.second];
    const StandPose* lifted = find_stand(poses.lifted, pose.marker);
    StandPose now = pose;
    if (lifted != nullptr) now.pose = lifted->pose;
    each.see(now, lifted != nullptr, time_s, !started_ || poses.is_photograph);
    const bool gone = each.state == StandState::kLost && !each.lifted;
    if (gone && (poses.is_photograph || time_s - each.state_since_s >= kGivenUpS)) each.rest.reset();
  }
  started_ = started_ || !poses.stands.empty();

  std::vector<UnitInHand> hands;
  std::optional<std::pair<double, std::size_t>> covered;
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    Grip& grip = units_[unit];
    if (grip.is_taken(time_s)) {
      if (!grip.taken_s) grip.taken_s = time_s;
      grip.watch_for_putting_down(time_s);
      hands.push_back(grip.in_hand(unit));
      continue;
    }
    grip.taken_s = grip.put_down_s = std::nullopt;
    // An arm covers many units on its way, and the hand at its end comes to its own last.
    const std::optional<double> since_s = grip.covered_s(time_s);
    if (since_s && (!covered || *since_s > covered->first)) covered = {*since_s, unit};
  }
  std::stable_sort(hands.begin(), hands.end(), [&](const UnitInHand& one, const UnitInHand& other) {
    return units_[one.unit].taken_s > units_[other.unit].taken_s;
  });
  const bool all_down =
      std::all_of(hands.begin(), hands.end(), [](const auto& hand) { return hand.put_down; });
  if (covered && all_down && !poses.is_photograph) {
    hands.push_back(units_[covered->second].in_hand(covered->second));
  }
  return hands;
}

void LiftWatch::settle(const Move& move) {
  for (const StandPose& pose : move.to) {
    const auto place = place_of_marker_.find(pose.marker);
    if (place != place_of_marker_.end()) units_[place->second.first].stands[place->second.second].rest = pose;
  }
}

void LiftWatch::forget() {
  for (Grip& grip : units_) {
    for (Followed& each : grip.stands) each.rest.reset();
  }
}

}  // namespace vedette
