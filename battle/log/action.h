#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/command.h"
#include "model/event.h"
#include "rules/game_state.h"

namespace vedette {

/// The parts of a state that differ from those of another.
struct StateChange {
  std::vector<std::pair<std::size_t, UnitState>> units;
  std::optional<GameState> rest;  ///< All but the units.
};

StateChange change_between(const GameState& before, const GameState& after);
/// Makes a change, and returns the one that takes it back.
StateChange apply_change(StateChange change, GameState& state);

/// One entry of a battle's log: a request or something that the camera saw, and what came of it.
struct Action {
  std::string id;  ///< Empty for what merely happened, such as a knock.
  /// The name of a request that is not itself a `command`: "stage", "stand_lost".
  std::string request;
  Seat seat{Role::kCamera};  ///< An onlooker's, if the recording does not say who gave it.
  double time_s = 0;
  std::optional<Command> command;
  bool is_secret = false;           ///< A hidden unit did it, and stayed hidden.
  std::vector<std::string> undoes;  ///< The ids of the actions that it takes back.
  std::vector<Event> events;
  StateChange effects;

  bool has_event(std::string_view kind) const;
};

/// Brings the stands' places at the command before up to those at this action's.
void shift_table(const Scenario& scenario, const Action& action, std::vector<StandPose>& table);

/// The stands of `now` that are not as `before` has them, and as lost those that it no longer lists.
std::vector<StandPose> shifted_stands(std::span<const StandPose> before, std::span<const StandPose> now);

}  // namespace vedette
