#pragma once

// How the dice fell, against the exact odds.

#include <optional>
#include <span>
#include <vector>

#include "model/event.h"
#include "rules/book/dice.h"
#include "rules/game_state.h"

namespace vedette {

enum class ThrowKind { kFire, kMelee, kTest, kMovement };

/// One side's dice for one volley, round of melee, test or move. A higher result is the better.
struct DiceThrow {
  std::string side;
  ThrowKind kind = ThrowKind::kFire;
  int result = 0;  ///< Hits, 1 for a test passed, or pips.
  Distribution odds;
  bool in_enfilade = false;
};

/// The throws of an event, given the game as it stood just before. There are none if the rules gave no odds,
/// as when the umpire decided.
std::vector<DiceThrow> throws_of(const Event& event, const Scenario& scenario, const GameState& state,
                                 std::span<const StandPose> table, Edition edition);

/// Some throws taken together.
struct Luck {
  int throws = 0;
  int result = 0;
  double expected = 0;
  /// The chance that the same throws would come to less, with a tie counted as half. 0.5 is average.
  double better_than = 0.5;
};

Luck luck_of(std::span<const DiceThrow> throws, const std::string& side, std::span<const ThrowKind> kinds);

}  // namespace vedette
