#pragma once

#include <bitset>
#include <span>

#include <boost/container/static_vector.hpp>

#include "rules/book/rule_set.h"
#include "rules/game_state.h"

namespace vedette {

/// One throw of an attack, as the circumstances make it.
struct Stage {
  /// What becomes of a die.
  struct Fate {
    int successes = 0;
    int goes_on = 0;        ///< How many dice it is in the next stage, or how many hits after the last.
    std::size_t skips = 0;  ///< As in Natural.
    bool is_rolled_again = false;
  };

  const StageRules* rules = nullptr;
  int modifier = 0;
  int needs = 0;   ///< The natural roll, the modifier allowed for; 0 if no dice are thrown.
  int two_on = 0;  ///< Likewise; 0 if no roll scores two.
  bool rerolls_failures = false;
  std::bitset<kMostNaturals> naturals;  ///< Which of the rules' lines apply.
  friend bool operator==(const Stage&, const Stage&) = default;

  Fate fate_of(int face) const;
  /// What becomes of a die if none is thrown.
  Fate unthrown() const { return {rules->saves ? 0 : 1, 1}; }
  bool has_rerolls() const;
};

/// A handful of dice, and what they must do.
struct Attack {
  int dice = 0;
  boost::container::static_vector<Stage, kMostStages> stages;
  int damage = 1;
  std::size_t halvings = 0;
  std::bitset<kMostHalvings> rounds_up;  ///< For each halving, in order.
  /// Where totals are compared, what the other side adds to its own. Winning is then the one hit.
  std::optional<int> against;
  friend bool operator==(const Attack&, const Attack&) = default;

  int die_sides() const { return stages.front().rules->die_sides; }
  int modifier() const { return stages.front().modifier; }
  /// 0 where totals are compared.
  int hit_on() const { return against ? 0 : stages.front().needs; }
  /// Whether `dice` and `hit_on` are all that players need be told.
  bool is_one_throw() const { return stages.size() == 1 && !against; }
  /// Of the dice alone, where totals are compared.
  Distribution totals() const;
  /// What the dice that got through come to, after damage and halving.
  int final_hits(int rolled) const;
  Distribution hits() const;
  double expected_hits() const;
};

/// The attack that the rules give in these circumstances, whether or not they allow it. The umpire's halvings
/// round down.
Attack attack_of(const AttackRules& rules, const Scope& scope, Adjustment umpire, Reasons* why);

/// "1 die", "8 dice".
std::string dice_text(int dice);
/// "8 dice: to hit 4+, to wound 3+, save 5+"; or "D6+3 against D6+2".
std::string attack_text(const Attack& attack);
/// "D6+3".
std::string total_text(int dice, int die_sides, int modifier);

}  // namespace vedette
