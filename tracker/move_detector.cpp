#include "tracker/move_detector.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "model/pose_error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "model/strays.h"
#include "tracker/frame_clock.h"
#include "tracker/unit_path.h"

namespace vedette {
namespace {

/// How long a unit must be left alone for its move to be over, once every stand has moved.
constexpr double kAllMovedS = 1.5;
/// A stand that has been off the table for this long is not in a player's hand.
constexpr double kTakenAwayS = 20;

/// A stand that never comes to rest would lengthen its way all evening, so a long way is thinned out.
void extend(std::vector<Vec2>& way_mm, Vec2 point_mm) {
  constexpr std::size_t kMostPoints = 1024;
  if (way_mm.size() == kMostPoints) {
    for (std::size_t i = 0; i < kMostPoints / 2; ++i) way_mm[i] = way_mm[2 * i];
    way_mm.resize(kMostPoints / 2);
  }
  way_mm.push_back(point_mm);
}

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

struct StandWatch {
  Stand stand;
  StandState state = StandState::kLost;
  std::optional<StandPose> rest;  ///< Where its unit's last move left it.
  std::optional<StandPose> last;  ///< Where it last stopped, or is now.
  bool is_aloft = false;          ///< It has been in the air since it was last seen on the ground.
  bool is_down = false;           ///< It stayed at `last`.
  double arrived_s = 0;           ///< At `last`.
  double in_place_s = 0;          ///< When it was last seen at `rest`.
  double on_table_s = 0;          ///< When it was last not lost.
  double nudge_mm = kLargestNudgeMm;
  bool is_out = false;    ///< Of its unit.
  bool is_aside = false;  ///< It was out when its unit was last at rest.

  // Since it left `rest`.
  std::vector<Vec2> trail;
  std::vector<Vec2> stops;
  bool was_lifted = false;
  bool was_away = false;

  /// Returns whether it has come, gone or stirred.
  bool see(const StandPose& pose, double time_s, bool at_once) {
    const bool state_changed = std::exchange(state, pose.state) != pose.state;
    was_away = was_away || (rest && time_s - on_table_s > kTakenAwayS && !at_once);
    if (state != StandState::kLost) on_table_s = time_s;
    if (state != StandState::kSeen) return state_changed;
    const bool stirred = !last || travel_mm(stand, last->pose, pose.pose) > kStillWithinMm;
    const bool was_down = is_down && !stirred;
    if (std::exchange(is_aloft, false) || stirred) arrived_s = time_s;
    is_down = at_once || was_down || time_s - arrived_s >= kPutDownS;
    if (stirred || is_down) last = pose;
    // A stand that is still being carried on to the table has no place to move from.
    if (!rest && is_down && !is_aside) rest = pose;
    if (rest && !has_moved() && is_down) {
      settle();
      in_place_s = time_s;
    } else if (rest && stirred) {
      extend(trail, pose.pose.position_mm);
    } else if (rest && is_down && !was_down) {
      extend(stops, pose.pose.position_mm);
    }
    return state_changed || stirred || is_down != was_down;
  }

  /// Where it was last seen before it was hidden may have been in mid-air.
  bool is_placed() const {
    return rest && (state == StandState::kSeen || (state == StandState::kHeld && is_down));
  }
  double moved_mm() const { return is_placed() ? travel_mm(stand, rest->pose, last->pose) : 0; }
  bool has_moved() const { return moved_mm() > nudge_mm; }

  void settle() {
    rest = last;
    trail.clear();
    stops.clear();
    was_lifted = was_away = false;
  }

  std::vector<Vec2> way(bool slid) const {
    std::vector<Vec2> points{rest->pose.position_mm};
    const std::vector<Vec2>& between = slid ? trail : stops;
    if (has_moved()) points.insert(points.end(), between.begin(), between.end());
    points.push_back(last->pose.position_mm);
    return points;
  }
};

struct UnitWatch {
  std::string id;
  std::vector<StandWatch> stands;
  bool has_changed = false;        ///< Since its strays were last sought.
  std::vector<StandPose> earlier;  ///< Its stands before the move that is open, strays too.
  Strays strays;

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
  FrameClock clock;  ///< The watches keep its time.

  void see(const StandPose& pose, double time_s, bool is_photograph) {
    const auto place = place_of_marker.find(pose.marker);
    if (place == place_of_marker.end()) return;
    UnitWatch& unit = units[place->second.first];
    StandWatch& watch = unit.stands[place->second.second];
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
  for (const StandPose& pose : poses.stands) watches_->see(pose, time_s, poses.is_photograph);
  for (const StandPose& pose : poses.lifted) {
    const auto place = watches_->place_of_marker.find(pose.marker);
    if (place == watches_->place_of_marker.end()) continue;
    StandWatch& watch = watches_->units[place->second.first].stands[place->second.second];
    watch.was_lifted = watch.is_aloft = true;
  }
  for (std::size_t index = 0; index < watches_->units.size(); ++index) {
    UnitWatch& unit = watches_->units[index];
    if (std::exchange(unit.has_changed, false))
      unit.find_its_strays(watches_->game, watches_->game.units[index], time_s);
  }
  watches_->started = watches_->started || !poses.stands.empty();
  if (poses.is_photograph) return finish();

  std::vector<Move> moves;
  for (UnitWatch& unit : watches_->units) {
    std::optional<Move> move = unit.is_over(time_s) ? unit.close(watches_->clock) : std::nullopt;
    if (move) moves.push_back(std::move(*move));
  }
  return moves;
}

void MoveDetector::take_strays(const std::string& unit_id, const Strays& strays) {
  const auto unit = std::ranges::find(watches_->units, unit_id, &UnitWatch::id);
  if (unit == watches_->units.end() ||
      std::ranges::equal(std::views::keys(strays), std::views::keys(unit->strays)))
    return;
  unit->strays.clear();
  for (const int marker : std::views::keys(strays)) unit->strays[marker].is_settled = true;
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
  }
  std::ranges::stable_sort(moves, {}, &Move::end_s);
  return moves;
}

}  // namespace vedette
