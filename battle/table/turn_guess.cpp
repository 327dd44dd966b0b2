#include "battle/table/turn_guess.h"

#include <algorithm>

#include "battle/table/turn_entries.h"
#include "model/stand_list.h"
#include "rules/counted_stands.h"
#include "rules/geometry/shortest.h"
#include "rules/measuring/pair_measure.h"
#include "rules/measuring/survey.h"
#include "rules/play/hindsight.h"
#include "rules/strays_in_play.h"

namespace vedette {
namespace {

constexpr double kStepBackMm = 15;  ///< Less is only dressing the ranks.
constexpr double kCloseMm = 50;     ///< Enemies as near as this may have fought without touching.
constexpr double kInViewMm = 600;   ///< How far a unit may have fired, where the rules give it no range.
constexpr double kShortestRoutMm = 200;
constexpr double kRoutInMoves = 1.35;  ///< A rout is this many of a unit's usual moves, or more.

bool losses_call_for_tests(const RuleSet& rules) {
  return std::ranges::any_of(rules.consequences[static_cast<std::size_t>(Occasion::kHit)],
                             [](const Outcome& line) { return !line.unit.rolls_due.empty(); });
}

/// The state in which everyone who took part in the turn is on the table, and has yet to act.
GameState state_of_fighting(const Scenario& scenario, const TurnSeen& seen) {
  GameState state = seen.after;
  for (std::size_t unit = 0; unit < state.units.size(); ++unit) {
    UnitState& now = state.units[unit];
    const UnitState& was = seen.before.units[unit];
    if (was.status == UnitStatus::kInPlay) {
      now.status = was.status;
      now.figures = was.figures;
      now.fallen_stands = was.fallen_stands;
    }
    now.marks = {};
    now.morale = opening_morale(scenario);
    if (now.hidden) now.status = UnitStatus::kReserve;
  }
  return state;
}

class TurnGuesser {
 public:
  TurnGuesser(const Scenario& scenario, const TurnSeen& seen)
      : scenario_(scenario),
        seen_(seen),
        entries_(scenario, seen.number, seen.events),
        state_(state_of_fighting(scenario, seen)),
        field_(scenario),
        guess_{.turn = seen.number,
               .has_dice = entries_.has_dice() || entries_.is_settled(),
               .units = std::vector<UnitGuess>(state_.units.size())},
        withdrawals_(state_.units.size()) {}

  TurnGuess guess(ShootersWanted wanted) && {
    for (const Event& event : seen_.events) guess_.end_s = std::max(guess_.end_s, event.time_s);
    follow_moves();
    for (std::size_t unit = 0; unit < state_.units.size(); ++unit) {
      if (is_open_to_guessing(unit)) count_losses(unit);
    }
    stand_at_high_water();
    for (MeleeGuess& melee : guess_.melees) judge_melee(melee);
    if (wanted == ShootersWanted::kOfAll) add_close_pairs();
    for (std::size_t unit = 0; unit < state_.units.size(); ++unit) {
      if (wanted == ShootersWanted::kOfAll || guess_.units[unit].has_loss() || withdrawals_[unit])
        find_shooters(unit);
      if (is_open_to_guessing(unit)) judge_unit(unit);
    }
    return std::move(guess_);
  }

 private:
  /// A unit's last move, if it took it away from the enemy.
  struct Withdrawal {
    const SeenMove* move = nullptr;
    double distance_mm = 0;
    bool is_backwards = false;
    bool goes_on = false;  ///< It was going back in the last turn too.
  };

  bool is_open_to_guessing(std::size_t unit) const {
    return !entries_.is_settled() && state_.units[unit].status == UnitStatus::kInPlay;
  }
  bool is_running(std::size_t unit) const { return is_routed(seen_.before.units[unit]); }
  bool are_foes(std::size_t unit, std::size_t other) const {
    return field_.unit(unit).fights() && field_.unit(other).fights() && !scenario_.are_friends(unit, other);
  }
  bool are_near(std::size_t unit, std::size_t other, double limit_mm) const {
    return are_foes(unit, other) &&
           are_within(field_.unit(unit).footprint(), field_.unit(other).footprint(), limit_mm);
  }
  bool touches(std::size_t unit, std::size_t other) const {
    const double reach_mm = std::max(scenario_.rules().touch_mm, field_.unit(unit).profile.charge_reach_mm);
    return are_near(unit, other, reach_mm) && !only_overlap(field_, unit, other);
  }

  MeleeGuess* melee_between(std::size_t unit, std::size_t other) {
    const auto found = std::ranges::find_if(guess_.melees, [&](const MeleeGuess& melee) {
      return std::ranges::is_permutation(melee.units, std::array{unit, other});
    });
    return found == guess_.melees.end() ? nullptr : &*found;
  }

  void put(std::span<const StandPose> stands) {
    put_stands(table_, stands);
    field_.update(state_, table_);
  }

  void follow_moves() {
    table_ = seen_.end;
    std::erase_if(table_, [](const StandPose& stand) { return stand.state == StandState::kLost; });
    std::for_each(seen_.moves.rbegin(), seen_.moves.rend(),
                  [&](const SeenMove& move) { put_stands(table_, move.from); });
    // The stands that have left are with their unit until it moves off without them.
    for (std::size_t unit = 0; unit < state_.units.size(); ++unit) {
      if (std::ranges::count(seen_.moves, unit, &SeenMove::unit) == 0) put_stands(table_, start_of(unit));
    }
    put({});
    for (std::size_t unit = 0; unit < state_.units.size(); ++unit) note_contacts(unit, std::nullopt);
    for (const SeenMove& move : seen_.moves) follow_move(move);
  }

  std::vector<StandPose> start_of(std::size_t unit) const {
    std::vector<StandPose> stands;
    for (const Stand& stand : scenario_.game().units[unit].stands) {
      const StandPose* at = find_stand(seen_.start, stand.marker);
      if (at != nullptr && at->state != StandState::kLost && stand.goes_with(seen_.after.units[unit].model))
        stands.push_back(*at);
    }
    return stands;
  }

  /// Returns whether it has met an enemy that it had not.
  bool note_contacts(std::size_t unit, std::optional<double> time_s) {
    bool has_met = false;
    for (std::size_t other = 0; other < state_.units.size(); ++other) {
      if (!touches(unit, other) || melee_between(unit, other) != nullptr) continue;
      has_met = true;
      // A wagon or a gun that rolls up to the enemy has not attacked it.
      const TroopClass troops = scenario_.rules().type(state_.units[unit].type).troop_class;
      const bool attacks = troops != TroopClass::kWagon && troops != TroopClass::kGun;
      if (!entries_.has_melee(unit, other))
        guess_.melees.push_back({{unit, other}, attacks ? time_s : std::nullopt});
    }
    return has_met;
  }

  void follow_move(const SeenMove& move) {
    const std::size_t unit = move.unit;
    put(move.from);
    const std::optional<Footprint> from =
        field_.unit(unit).fights() ? std::optional(field_.unit(unit).footprint()) : std::nullopt;
    const std::optional<std::size_t> nearest =
        from ? nearest_partner(field_, unit, Partner::kEnemy) : std::nullopt;
    put(move.to);
    if (note_contacts(unit, move.time_s))
      withdrawals_[unit].reset();
    else if (nearest && field_.unit(unit).fights())
      note_direction(move, *from, *nearest);
  }

  void note_direction(const SeenMove& move, const Footprint& from, std::size_t nearest) {
    const std::size_t unit = move.unit;
    const auto gain_on = [&](std::size_t enemy) {
      const Footprint& theirs = field_.unit(enemy).footprint();
      return length(shortest_between(field_.unit(unit).footprint(), theirs)) -
             length(shortest_between(from, theirs));
    };
    for (MeleeGuess& melee : guess_.melees) {
      const std::size_t place = std::ranges::find(melee.units, unit) - melee.units.begin();
      if (place < 2 && !melee.back_s[place] && are_foes(unit, melee.units[1 - place]) &&
          gain_on(melee.units[1 - place]) >= kStepBackMm)
        melee.back_s[place] = move.time_s;
    }
    const Vec2 step = field_.unit(unit).footprint().centre - from.centre;
    const double gain_mm = gain_on(nearest);
    const bool is_backwards = dot(step, from.forward) < -0.5 * length(step);
    if (gain_mm >= kStepBackMm)
      withdrawals_[unit] = {&move, length(step), is_backwards, was_going_back(unit, from)};
    const bool is_forwards = dot(step, field_.unit(unit).footprint().forward) > 0.5 * length(step);
    if (is_forwards && gain_mm < -0.5 * length(step) && length(step) > kCloseMm &&
        !guess_.units[unit].advance_s)
      guess_.units[unit].advance_s = move.time_s;
  }

  bool was_going_back(std::size_t unit, const Footprint& start) const {
    const std::vector<MoveMade>& moves = seen_.before.units[unit].moves;
    const Vec2 step =
        moves.empty() ? Vec2() : quarter_point(scenario_.rules(), start) - moves.back().start_mm;
    return length(step) > kStepBackMm && dot(step, start.forward) < -0.5 * length(step);
  }

  /// Fire comes after the advances, and before anyone draws back.
  void stand_at_high_water() {
    for (const std::optional<Withdrawal>& each : withdrawals_) {
      if (each && (each->is_backwards || is_in_contact_guess(each->move->unit)))
        put_stands(table_, each->move->from);
    }
    put({});
  }

  bool is_in_contact_guess(std::size_t unit) const {
    return std::ranges::any_of(
        guess_.melees, [&](const MeleeGuess& melee) { return std::ranges::count(melee.units, unit) > 0; });
  }

  void count_losses(std::size_t unit) {
    const Game& game = scenario_.game();
    UnitGuess& own = guess_.units[unit];
    own.figures_counted = entries_.figures_fallen(unit);
    UnitState after = seen_.after.units[unit];
    if (after.status != UnitStatus::kInPlay || !after.placed.empty()) return;
    const StrayVerdict at_start = strays_of(game, unit, seen_.before.units[unit], seen_.start);
    const StrayVerdict at_end = strays_of(game, unit, after, seen_.end);
    for (const StandPose& was : start_of(unit)) {
      const StandPose* now = find_stand(seen_.end, was.marker);
      const bool has_gone = now != nullptr && (now->state == StandState::kLost ||
                                               (at_end.is_out(was.marker) && !at_end.is_doubtful));
      if (has_gone && !at_start.is_out(was.marker) && !seen_.kept.contains(was.marker) &&
          after.fallen_stands.try_emplace(was.marker).second)
        own.markers_gone.push_back(was.marker);
    }
    if (own.markers_gone.empty()) return;
    own.figures_gone = figures_without_stands(scenario_, unit, after);
    if (share_standing(game.units[unit], after) == 0) own.fate = UnitFate::kDestroyed;
  }

  bool has_perished(std::size_t unit) const {
    return guess_.units[unit].fate == UnitFate::kDestroyed ||
           seen_.after.units[unit].status == UnitStatus::kLost;
  }

  void judge_melee(MeleeGuess& melee) {
    const auto [one, other] = melee.units;
    const auto is_beaten = [&](std::size_t place) {
      return has_perished(melee.units[place]) ||
             (melee.back_s[place] && !has_perished(melee.units[1 - place]));
    };
    // Once the turn in which they met is over, one that marches off by its front is not beaten.
    const auto is_thrown_back = [&](std::size_t unit) {
      return has_perished(unit) || (withdrawals_[unit] && withdrawals_[unit]->is_backwards);
    };
    const bool has_loss = guess_.units[one].has_loss() || guess_.units[other].has_loss();
    const bool has_sequel = is_beaten(0) || is_beaten(1);
    const bool is_explained = entries_.has_fate(one) || entries_.has_fate(other);
    // Players who enter their dice would have entered this, had nothing come of it.
    const bool is_new = melee.contact_s && (has_sequel || !entries_.has_dice());
    const bool has_marched_off =
        (is_beaten(0) && !is_thrown_back(one)) || (is_beaten(1) && !is_thrown_back(other));
    const bool goes_on = has_sequel && !has_marched_off && !entries_.fought_last_turn(one, other) &&
                         !is_running(one) && !is_running(other);
    melee.is_shown = !entries_.is_settled() && (has_loss || (!is_explained && (is_new || goes_on)));
    if (!melee.is_shown) return;
    if (has_sequel) melee.result = !is_beaten(0) ? "won" : is_beaten(1) ? "tied" : "lost";
    for (std::size_t place = 0; place < 2; ++place) {
      UnitGuess& own = guess_.units[melee.units[place]];
      if (!own.melee) own.melee = &melee - guess_.melees.data();
      if (!own.back_s) own.back_s = melee.back_s[place];
    }
  }

  void add_close_pairs() {
    for (std::size_t unit = 0; unit < state_.units.size(); ++unit) {
      for (std::size_t other = unit + 1; other < state_.units.size(); ++other) {
        if (are_near(unit, other, kCloseMm) && melee_between(unit, other) == nullptr &&
            !entries_.has_melee(unit, other))
          guess_.melees.push_back({{unit, other}});
      }
    }
  }

  void find_shooters(std::size_t unit) {
    // Those that the rules let fire come first, then the deadliest, then the nearest.
    std::vector<std::tuple<bool, bool, double, double, std::size_t>> ranked;
    for (std::size_t other = 0; other < state_.units.size(); ++other) {
      if (!are_foes(unit, other) || is_running(other) || entries_.has_fired(other)) continue;
      const bool has_range =
          field_.unit(other).profile.longest_range_mm > 0 || !field_.unit(other).mounts.empty();
      if (!has_range && (scenario_.rules().shooting.has_dice() || !are_near(unit, other, kInViewMm)))
        continue;
      if (!gaps_) gaps_.emplace(field_);
      const Pair pair = measure_pair(field_, *gaps_, other, unit).pair;
      const Answers& shot = pair.answers;
      if (shot.can_fire || (!shot.blocked && shot.in_arc && (!has_range || !shot.band.empty())))
        ranked.emplace_back(!has_range, !shot.can_fire, -shot.expected_hits, pair.range_mm, other);
    }
    std::ranges::sort(ranked);
    UnitGuess& own = guess_.units[unit];
    for (const auto& each : ranked) own.shooters.push_back(std::get<4>(each));
    own.is_shooter_likely = !ranked.empty() && !std::get<0>(ranked.front());
  }

  /// One that goes back for a second turn running need only go a whole move.
  double shortest_rout_mm(std::size_t unit, bool goes_on) const {
    const Allowance usual = allowance_of(scenario_, state_, unit, field_.unit(unit).profile.facts, {});
    const double usual_mm = usual.totals.mean() * usual.unit_mm + usual.fixed_mm;
    return usual_mm > 0 ? (goes_on ? 1 : kRoutInMoves) * usual_mm : kShortestRoutMm;
  }

  void judge_unit(std::size_t unit) {
    UnitGuess& own = guess_.units[unit];
    const bool is_threatened = own.melee || !own.shooters.empty() || is_running(unit) ||
                               (withdrawals_[unit] && withdrawals_[unit]->goes_on);
    if (own.fate == UnitFate::kDestroyed && !is_threatened) own = {};  // It was only taken away.
    if (entries_.has_fate(unit) || has_perished(unit) ||
        seen_.after.units[unit].status != UnitStatus::kInPlay)
      return;
    if (is_running(unit)) {
      if (own.advance_s && is_routed(seen_.after.units[unit])) own.fate = UnitFate::kRallied;
      return;
    }
    const std::optional<Withdrawal>& away = withdrawals_[unit];
    if (!away || !is_threatened || entries_.has_own_move(unit)) return;
    const bool is_far = away->distance_mm >= shortest_rout_mm(unit, away->goes_on);
    if (!own.back_s && away->is_backwards && (own.is_shooter_likely || is_far))
      own.back_s = away->move->time_s;
    if (!own.back_s) return;
    if (is_far && has_routed_state(scenario_.rules())) own.fate = UnitFate::kRouted;
    own.is_presumed_hurt = !own.has_loss() && !entries_.has_losses(unit) && (own.melee || !away->goes_on) &&
                           losses_call_for_tests(scenario_.rules());
  }

  const Scenario& scenario_;
  const TurnSeen& seen_;
  TurnEntries entries_;
  GameState state_;
  std::vector<StandPose> table_;
  Field field_;
  std::optional<Gaps> gaps_;
  TurnGuess guess_;
  std::vector<std::optional<Withdrawal>> withdrawals_;
};

}  // namespace

void MeleeGuess::swap_sides() {
  std::swap(units[0], units[1]);
  std::swap(back_s[0], back_s[1]);
  result = result == "won" ? "lost" : result == "lost" ? "won" : result;
}

bool TurnGuess::is_quiet() const {
  const auto shows_anything = [](const UnitGuess& unit) {
    return unit.has_loss() || unit.is_presumed_hurt || unit.fate != UnitFate::kNone;
  };
  // Troops who have advanced into range have most likely fired, though no stand shows it.
  const bool has_firefight =
      !has_dice && std::ranges::any_of(units, &UnitGuess::is_shooter_likely) &&
      std::ranges::any_of(units, [](const UnitGuess& unit) { return unit.advance_s.has_value(); });
  return !has_firefight && std::ranges::none_of(melees, &MeleeGuess::is_shown) &&
         std::ranges::none_of(units, shows_anything);
}

TurnGuess guess_turn(const Scenario& scenario, const TurnSeen& seen, ShootersWanted wanted) {
  return TurnGuesser(scenario, seen).guess(wanted);
}

}  // namespace vedette
