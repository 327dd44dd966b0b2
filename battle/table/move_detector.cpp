#include "battle/table/move_detector.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "battle/table/grip.h"
#include "battle/table/unit_path.h"
#include "model/frame_clock.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "model/strays.h"

namespace vedette {
namespace {

/// How long a unit must be left alone for its move to be over, once every stand has moved.
constexpr double kAllMovedS = 1.5;

/// Each photograph has a calibration of its own, whose error would otherwise pass for a move. The printer's
/// error is the same in all of them.
double nudge_between_photographs_mm(const StandPose& from, const StandPose& to) {
  constexpr double kMostOfCalibrationMm = 3;
  const auto sigma_mm = [&](const StandPose& at) {
    return is_rough_scale(at.sigma_scale)
               ? std::hypot(own_sigma_mm(at), std::min(at.sigma_shared_mm, kMostOfCalibrationMm))
               : at.sigma_mm;
  };
  return kLargestNudgeMm + 3 * std::hypot(sigma_mm(from), sigma_mm(to));
}

struct UnitWatch {
  std::string id;
  std::vector<StandWatch> stands;
  bool has_changed = false;        ///< Since its strays were last sought.
  std::vector<StandPose> earlier;  ///< Its stands before the move that is open, strays too.
  Strays strays;
  Grip grip;

  /// A stand that is out of its unit between moves has no place to move from.
  void settle_whether_aside(StandWatch& watch) const {
    watch.is_aside = watch.is_out || strays.contains(watch.stand.marker);
    if (watch.is_aside) watch.rest.reset();
  }

  void find_its_strays(const Game& game, const Unit& unit, double time_s) {
    std::vector<StandPose> now;
    for (const StandWatch& watch : stands) {
      if (watch.last) now.emplace_back(*watch.last).state = watch.state;
    }
    const EarlierStands past{earlier, time_s};
    StrayVerdict verdict = find_strays(game, unit, now, strays, &past);
    strays = std::move(verdict.strays);
    const bool is_moving = std::ranges::any_of(stands, &StandWatch::has_moved);
    for (StandWatch& watch : stands) {
      watch.is_out = verdict.is_out(watch.stand.marker);
      if (!watch.is_down || watch.state != StandState::kSeen) continue;
      // A stray that lies still is not being carried, though the move that took it there is open.
      if (strays.contains(watch.stand.marker)) put_stands(earlier, {&*watch.last, 1});
      if (!is_moving) {
        settle_whether_aside(watch);
      } else if (watch.is_out) {
        // If the others follow it, it has led a move; if it comes back to them, it has made none.
        watch.was_away = true;
        watch.stops.clear();
      }
    }
    const auto is_in_hand = [](const StandWatch& watch) {
      return watch.has_moved() || (watch.state == StandState::kSeen && !watch.is_down);
    };
    if (std::ranges::none_of(stands, is_in_hand)) earlier = std::move(now);
  }

  bool is_over(double time_s) const {
    const auto mover = std::ranges::find_if(stands, &StandWatch::has_moved);
    if (mover == stands.end()) return false;
    bool all_moved = true;
    double last_s = 0;
    for (const StandWatch& watch : stands) {
      const bool is_spare =
          watch.stand.model >= 0 && mover->stand.model >= 0 && watch.stand.model != mover->stand.model;
      if (!watch.rest || is_spare || watch.on_table_s < mover->in_place_s - kTakenAwayS) continue;
      // Strays stand in for a unit that is in a player's hand, and must not be taken to have made its move.
      if (!strays.empty() && !strays.contains(watch.stand.marker) && watch.state == StandState::kLost &&
          time_s - watch.on_table_s < kTakenAwayS)
        return false;
      all_moved = all_moved && watch.state == StandState::kSeen && watch.has_moved();
      last_s = std::max(last_s, watch.arrived_s);
    }
    return time_s - last_s >= (all_moved ? kAllMovedS : kBetweenStandsS);
  }

  /// One stand that is photographed somewhere else may be a casualty, and says little of how far the rest
  /// went.
  bool rests_on_one_stand() const {
    const auto moved_and = [&](StandState state) {
      return std::ranges::count_if(
          stands, [&](const StandWatch& watch) { return watch.state == state && watch.has_moved(); });
    };
    return moved_and(StandState::kSeen) < 2 && moved_and(StandState::kHeld) >= 2;
  }

  /// Stands that were taken off the table have been put back beside those that stayed.
  bool was_only_restored() const {
    const auto stayed = [](const StandWatch& watch) { return watch.is_placed() && !watch.has_moved(); };
    const auto marched = [](const StandWatch& watch) { return watch.has_moved() && !watch.was_away; };
    return std::ranges::any_of(stands, stayed) && std::ranges::none_of(stands, marched);
  }

  /// Stands that go one at a time are lifted, even if too little to show.
  bool was_slid() const {
    double last_to_leave_s = 0;
    double first_to_arrive_s = std::numeric_limits<double>::infinity();
    for (const StandWatch& watch : stands) {
      if (!watch.has_moved()) continue;
      if (watch.was_lifted || watch.was_away) return false;
      last_to_leave_s = std::max(last_to_leave_s, watch.in_place_s);
      first_to_arrive_s = std::min(first_to_arrive_s, watch.arrived_s);
    }
    return last_to_leave_s < first_to_arrive_s;
  }

  Move measure() const {
    Move move{.unit = id, .start_s = std::numeric_limits<double>::infinity()};
    const bool slid = was_slid();
    std::vector<std::vector<Vec2>> ways;
    for (const StandWatch& watch : stands) {
      if (!watch.is_placed()) continue;
      if (watch.has_moved()) {
        move.start_s = std::min(move.start_s, watch.in_place_s);
        move.end_s = std::max(move.end_s, watch.arrived_s);
        move.distance_mm = std::max(move.distance_mm, watch.moved_mm());
      }
      move.from.push_back(*watch.rest);
      move.to.push_back(*watch.last);
      ways.push_back(watch.way(slid));
    }
    move.path_mm = path_of_centre(ways);
    return move;
  }

  std::optional<Move> close(const FrameClock& clock) {
    if (std::ranges::none_of(stands, &StandWatch::has_moved)) return std::nullopt;
    for (StandWatch& watch : stands) {
      if (watch.is_out) watch.rest.reset();
    }
    const bool is_a_move = std::ranges::any_of(stands, &StandWatch::has_moved) && !was_only_restored();
    std::optional<Move> move = is_a_move ? std::optional(measure()) : std::nullopt;
    if (move) {
      move->start_s = std::max(0.0, clock.to_frame_time(move->start_s));
      move->end_s = std::max(0.0, clock.to_frame_time(move->end_s));
    }
    for (StandWatch& watch : stands) {
      if (move && watch.has_moved()) strays.erase(watch.stand.marker);
      // With no move made, a stand that is in a player's hand just now still has its own to make.
      if (move || watch.has_moved()) watch.settle();
      // It may have gone with the others, and must not make the move again when it is seen.
      if (move && watch.state != StandState::kSeen) watch.rest.reset();
      settle_whether_aside(watch);
    }
    earlier.clear();
    for (const StandWatch& watch : stands) {
      if (watch.last) earlier.push_back(*watch.last);
    }
    return move;
  }
};

}  // namespace

struct MoveDetector::Watches {
  Game game;
  std::vector<UnitWatch> units;
  std::unordered_map<int, std::pair<std::size_t, std::size_t>> place_of_marker;
  bool started = false;
  bool is_photograph = false;
  double time_s = 0;
  FrameClock clock;  ///< The watches keep its time.

  void see(const StandPose& pose, bool is_corrected) {
    const auto place = place_of_marker.find(pose.marker);
    if (place == place_of_marker.end()) return;
    UnitWatch& unit = units[place->second.first];
    StandWatch& watch = unit.stands[place->second.second];
    if (is_corrected && watch.rest && !watch.has_moved()) watch.rest = watch.last = pose;
    if (watch.rest && pose.state == StandState::kSeen) {
      watch.nudge_mm = is_photograph ? nudge_between_photographs_mm(*watch.rest, pose)
                                     : largest_nudge_mm(watch.stand, *watch.rest, pose);
    }
    unit.has_changed = watch.see(pose, time_s, !started || is_photograph) || unit.has_changed;
    if (watch.is_down &&
        is_in_casualty_zone(game, game.units[place->second.first], watch.last->pose.position_mm)) {
      watch.rest.reset();
    }
  }
};

MoveDetector::MoveDetector(const Game& game) : watches_(std::make_unique<Watches>(Watches{game})) {
  for (const Unit& unit : game.units) {
    UnitWatch& watch = watches_->units.emplace_back(UnitWatch{unit.id, {}});
    for (const Stand& stand : unit.stands) {
      watches_->place_of_marker[stand.marker] = {watches_->units.size() - 1, watch.stands.size()};
      watch.stands.push_back({stand});
    }
  }
}

MoveDetector::~MoveDetector() = default;
MoveDetector::MoveDetector(MoveDetector&& other) noexcept = default;
MoveDetector& MoveDetector::operator=(MoveDetector&& other) noexcept = default;

std::vector<Move> MoveDetector::update(const PoseFrame& poses) {
  const double time_s = poses.is_photograph ? poses.time_s : watches_->clock.tick(poses.time_s);
  watches_->time_s = time_s;
  watches_->is_photograph = poses.is_photograph;
  for (const StandPose& pose : poses.stands)
    watches_->see(pose, std::ranges::count(poses.corrected, pose.marker) > 0);
  for (const StandPose& pose : poses.lifted) {
    const auto place = watches_->place_of_marker.find(pose.marker);
    if (place == watches_->place_of_marker.end()) continue;
    watches_->units[place->second.first].stands[place->second.second].see_lifted(pose, time_s);
  }
  for (std::size_t index = 0; index < watches_->units.size(); ++index) {
    UnitWatch& unit = watches_->units[index];
    if (std::exchange(unit.has_changed, false))
      unit.find_its_strays(watches_->game, watches_->game.units[index], time_s);
  }
  watches_->started = watches_->started || !poses.stands.empty();

  std::vector<Move> moves;
  for (UnitWatch& unit : watches_->units) {
    const bool is_over = poses.is_photograph ? !unit.rests_on_one_stand() : unit.is_over(time_s);
    std::optional<Move> move = is_over ? unit.close(watches_->clock) : std::nullopt;
    if (move) moves.push_back(std::move(*move));
    if (!poses.is_photograph) unit.grip.follow(unit.stands, time_s);
  }
  return moves;
}

std::vector<UnitInHand> MoveDetector::in_hand(const std::vector<bool>& is_open) const {
  const std::vector<UnitWatch>& units = watches_->units;
  std::vector<UnitInHand> hands;
  std::optional<std::pair<double, std::size_t>> covered;
  bool all_down = true;
  for (std::size_t index = 0; index < units.size() && !watches_->is_photograph; ++index) {
    const UnitWatch& unit = units[index];
    if (unit.grip.taken_s()) {
      hands.push_back(unit.grip.in_hand(unit.stands, index));
      all_down = all_down && (hands.back().put_down || !is_open[index]);
    } else if (const std::optional<double> since_s = covered_since_s(unit.stands, watches_->time_s)) {
      // An arm covers many units on its way, and the hand at its end comes to its own last.
      if (is_open[index] && (!covered || *since_s > covered->first)) covered = {*since_s, index};
    }
  }
  std::ranges::stable_sort(hands, std::greater(),
                           [&](const UnitInHand& hand) { return units[hand.unit].grip.taken_s(); });
  if (covered && all_down) hands.push_back(Grip().in_hand(units[covered->second].stands, covered->second));
  return hands;
}

void MoveDetector::take_strays(const std::string& unit_id, const Strays& strays) {
  const auto unit = std::ranges::find(watches_->units, unit_id, &UnitWatch::id);
  if (unit == watches_->units.end() || are_same_stands(strays, unit->strays)) return;
  unit->strays.clear();
  for (const auto& stray : strays) unit->strays[stray.first].is_settled = true;
  unit->earlier.clear();
  for (StandWatch& watch : unit->stands) {
    watch.settle();
    watch.is_out = strays.contains(watch.stand.marker);
    unit->settle_whether_aside(watch);
    if (watch.last) unit->earlier.push_back(*watch.last);
  }
}

std::vector<Move> MoveDetector::finish(const std::string& unit_id) {
  std::vector<Move> moves;
  for (UnitWatch& unit : watches_->units) {
    if (!unit_id.empty() && unit.id != unit_id) continue;
    if (std::optional<Move> move = unit.close(watches_->clock)) moves.push_back(std::move(*move));
    unit.grip = {};
  }
  std::ranges::stable_sort(moves, {}, &Move::end_s);
  return moves;
}

}  // namespace vedette
