#pragma once

// What each seat may do. docs/reference/seats.md has it as a table.

#include <string>

#include "battle/log/battle_log.h"

namespace vedette {

/// Why a seat may not give a command, with the cure; empty if it may. The units that the command names must
/// be known to the seat.
std::string objection_to(const Scenario& scenario, const GameState& state, const Command& command,
                         const Seat& seat);

/// Whether a seat may take back an action that it has heard of.
bool may_undo(const Scenario& scenario, const GameState& state, const Action& action, const Seat& seat);

/// The first event since the action `after` that the seat may hear of, and that bears on a command: one that
/// befell its units, or moved the game on. Null if there is none. An empty `after` is the game's start.
/// Throws InputError if the game never had such an action.
const Event* overtaking_event(const Game& game, const BattleLog& log, const std::string& after,
                              const Command& command, const Seat& seat);

/// The place in the log that follows the action `after`. Throws as above.
std::size_t place_after(const BattleLog& log, const std::string& after);

}  // namespace vedette
