#pragma once

#include <nlohmann/json_fwd.hpp>

#include "model/event.h"
#include "rules/game_state.h"
#include "rules/measuring/measurer.h"
#include "rules/play/odds.h"

namespace vedette {

/// A pair as `vedette measure` gives it.
nlohmann::ordered_json pair_json(const Measurer& measurer, const Pair& pair);

enum class Audience {
  kPlayers,  ///< Hidden units and face-down cards are left out.
  kUmpire,
};

/// The turn, the phase, whose turn it is, each unit's state, each side's losses and points, and the victor.
nlohmann::ordered_json state_json(const Scenario& scenario, const GameState& state, Audience audience);

/// What `vedette measure --json` prints: the pairs, each unit on the table, the state, and the events
/// that led to it.
std::string measure_json(const Measurer& measurer, const std::vector<Event>& events);

/// What `vedette odds --json` prints.
std::string odds_json(const Odds& odds);

}  // namespace vedette
