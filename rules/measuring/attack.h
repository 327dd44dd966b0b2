#pragma once

#include <bitset>
#include <span>

#include "rules/book/rule_set.h"
#include "rules/game_state.h"

namespace vedette {

/// A handful of dice that each hit or miss.
struct Attack {
  int dice = 0;
  int die_sides = 6;
  int modifier = 0;
  int hit_on = 0;       ///< The natural roll, the modifier allowed for.
  int two_hits_on = 0;  ///< Likewise; 0 if no roll scores two.
  bool rerolls_misses = false;
  std::size_t halvings = 0;
  std::bitset<kMostHalvings> rounds_up;  ///< For each halving, in order.

  int hits_of_face(int face) const {
    return face < hit_on ? 0 : two_hits_on > 0 && face >= two_hits_on ? 2 : 1;
  }
  /// What is left of the hits rolled after any halving.
  int final_hits(int rolled) const;
  Distribution hits() const;
  double expected_hits() const;
};

/// The attack that the rules give in these circumstances, whether or not they allow it. The umpire's halvings
/// round down.
Attack attack_of(const AttackRules& rules, const Scope& scope, Adjustment umpire, Reasons* why);

}  // namespace vedette
