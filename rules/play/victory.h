#pragma once

#include <string>

#include "rules/game_state.h"

namespace vedette {

class CommandRun;

/// What a side and its allies have won so far: for the enemy's losses, and for the objectives that they hold.
int points_of(const Scenario& scenario, const GameState& state, const std::string& side);

/// Hands objectives to whoever now stands on them unopposed.
void hand_over_objectives(CommandRun& game);
/// Sees whether the game is won.
void judge_victory(CommandRun& game);

}  // namespace vedette
