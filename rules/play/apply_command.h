#pragma once

#include <span>
#include <vector>

#include "model/command.h"
#include "model/event.h"
#include "rules/game_state.h"
#include "rules/scenario.h"

namespace vedette {

struct Step {
  GameState state;
  std::vector<Event> events;
};

/// What a command does to a game whose stands were at `table` at the command before. It is pure, seeded rolls
/// included. Throws InputError if the command cannot be carried out. "undo" needs the log, and so a Battle.
Step apply_command(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
                   const Command& command);

/// The two halves of that: the command itself, and then the objectives and the victory that follow from it.
Step carry_out(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
               const Command& command);
Step settle_victory(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
                    const Command& command, bool with_objectives);

}  // namespace vedette
