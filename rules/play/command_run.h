#pragma once

#include <optional>
#include <span>

#include "model/rounding.h"
#include "rules/measuring/survey.h"
#include "rules/play/apply_command.h"

namespace vedette {

/// One command being carried out: the state as it changes, and the events so far.
class CommandRun {
 public:
  CommandRun(const Scenario& scenario, GameState state, std::span<const StandPose> table,
             const Command& command);

  const Scenario& scenario() const { return scenario_; }
  const RuleSet& rules() const { return scenario_.rules(); }
  const Command& command() const { return command_; }
  /// Otherwise it is from a recording that holds no effects, and must come out as it then did.
  bool is_present() const { return command_.edition == Edition::kPresent; }
  GameState& state() { return step_.state; }
  UnitState& unit(std::size_t index) { return step_.state.units[index]; }
  const std::string& name(std::size_t index) const { return field_.name(index); }
  const std::string& id(std::size_t index) const { return scenario_.game().units[index].id; }
  /// The table, brought up to date with the state.
  const Field& field();
  /// Where the tracker has, or last had, each stand.
  std::span<const StandPose> table() const { return table_; }
  /// Likewise, as of the command before.
  std::span<const StandPose> earlier_table() const { return earlier_table_; }

  /// The command's "unit", "target" and "side". They throw InputError if the game has none such.
  std::size_t commanded_unit() const { return scenario_.unit_index(command_.unit); }
  std::size_t commanded_enemy() const { return enemy_named(field_, commanded_unit(), command_.target); }
  const std::string& commanded_side() const;

  /// Adds an event. The reference lasts until the next.
  Event& report(std::string kind, std::optional<std::size_t> unit, std::string text);
  std::vector<Event>& events() { return step_.events; }
  /// The players have gone against the rules, which is their right.
  void warn(std::size_t unit, const std::string& text);

  /// Takes figures off a unit or adds hits to it; a negative number gives them back.
  void inflict(std::size_t index, int hits);
  void lose(std::size_t index);
  void reveal(std::size_t index);
  /// Carries out what an outcome does to each of the parties.
  void bring_about(const Outcome& outcome, const Parties& between);
  void take_effect(const Effects& effects, std::size_t index, const Scope& scope);
  /// A unit and another as they now are, to `follow` an occasion with.
  Parties parties(std::size_t index, std::optional<std::size_t> other) {
    return {field(), index, other, Survey::kForConsequences};
  }
  /// Brings about each consequence of this occasion that applies, or only tells the players of it.
  void follow(Occasion occasion, const Parties& between, bool only_tell = false);
  /// The same, for one of its lines.
  void follow(Occasion occasion, const Outcome& outcome, const Parties& between, bool only_tell = false);
  bool has_consequences(Occasion occasion) const {
    return !rules().consequences[static_cast<std::size_t>(occasion)].empty();
  }

  Step finish() && { return std::move(step_); }

 private:
  void order_retirement(const Effects& effects, std::size_t index, const Scope& scope);
  /// Whether a line would only call for tests that this command has called for already.
  bool says_nothing_new(const Outcome& outcome, std::size_t index) const;

  const Scenario& scenario_;
  const Command& command_;
  std::span<const StandPose> earlier_table_;
  std::vector<StandPose> table_;
  Step step_;
  Field field_;
  std::vector<std::pair<std::size_t, std::string>> rolls_called_;  ///< Each with its unit.
};

/// A length as events give it, to a tenth of a millimetre.
inline double tenths(double length_mm) { return rounded_to(length_mm, 10); }

/// A zone of this kind that holds the point and is open to the side; or null.
const Zone* zone_at(const Game& game, ZoneKind kind, const std::string& side, Vec2 point);
/// Enters a move that has brought a unit to where it now is. `from` is nothing if it is not in play.
void enter_move(CommandRun& game, std::size_t index, const std::optional<Footprint>& from,
                double distance_mm);
/// Enters the move, if it is one, from where a unit was swapped or placed by hand to where it now is.
void move_from_handover(CommandRun& game, std::size_t index);
/// Follows what the table shows: stands that have strayed, models that were swapped, and markers that are
/// read again. It comes before every command.
void take_notice(CommandRun& game);

/// Inflicts hits, and brings about what follows from them; `action` tells how they came. A negative number
/// gives them back, with what came of them.
void wound(CommandRun& game, std::size_t victim, std::optional<std::size_t> enemy, int hits,
           const ActionFacts& action = {});
/// Brings about what follows from the losses that a unit has `just_lost`.
void follow_losses(CommandRun& game, std::size_t victim, std::optional<std::size_t> enemy,
                   const ActionFacts& action = {});

/// Brings about a line under "hit" or "saw_friend_lost", and keeps what it did as each unit's Aftermath.
void bring_about_for_losses(CommandRun& game, Occasion occasion, const Outcome& line, const Parties& between);

// What each kind of command does.
void make_move(CommandRun& game);
void place_by_hand(CommandRun& game);
void correct_move(CommandRun& game);
void declare(CommandRun& game);
void fire(CommandRun& game);
void fight(CommandRun& game);
void take_casualties(CommandRun& game);
void make_roll(CommandRun& game);
void settle_initiative(CommandRun& game);
void activate(CommandRun& game);
void next_phase(CommandRun& game);
void next_turn(CommandRun& game);
void set_values(CommandRun& game);
void override_answers(CommandRun& game);
void add_modifier(CommandRun& game);
/// What any command does that has `hindsight`.
void take_fact(CommandRun& game);

}  // namespace vedette
