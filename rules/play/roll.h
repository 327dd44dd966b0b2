#pragma once

#include "rules/measuring/survey.h"

namespace vedette {

/// One of the rule set's own rolls, made ready for one unit.
class Roll {
 public:
  /// Without a `target`, a roll that is made with a leader or an enemy takes the nearest.
  Roll(const Field& field, const RollRules& rules, std::size_t unit, std::optional<std::size_t> target);

  bool is_allowed() const { return allowed_; }
  /// It is barred only because it comes once a turn, and has been made.
  bool is_repeat() const { return is_repeat_; }
  const Dice& dice() const { return dice_; }
  /// If it is not allowed, only why not.
  const Reasons& why() const { return why_; }

  /// The dice's total with the modifiers.
  int score(int total) const;
  /// The parties, with the score that this total gives.
  const Parties& parties_at(int total);
  /// Null if the rule set leaves the result to the players.
  const Outcome* outcome_at(int total);
  double pass_chance();

 private:
  const RollRules& rules_;
  Parties parties_;
  Reasons why_;
  bool allowed_ = false;
  bool is_repeat_ = false;
  Dice dice_;
  int modifier_ = 0;
  int halvings_ = 0;
};

/// Notes that a unit, or its side, has made a roll, if that comes only once a turn.
void note_roll_made(const Scenario& scenario, const RollRules& rules, std::size_t unit, GameState& state);

}  // namespace vedette
