#pragma once

#include "files/json_value.h"
#include "model/event.h"
#include "rules/game_state.h"
#include "rules/measuring/measurer.h"
#include "rules/play/odds.h"

namespace vedette {

/// A pair as `vedette measure` gives it.
Json pair_json(const Measurer& measurer, const Pair& pair);

/// The turn, the phase, whose turn it is, each unit's state, each side's losses and points, and the victor.
/// It leaves out the units that are `is_unknown`.
Json state_json(const Scenario& scenario, const GameState& state);

/// What `vedette measure --json` prints: the pairs, each unit on the table, the state, and the events
/// that led to it.
Json measure_json(const Measurer& measurer, const std::vector<Event>& events);

/// What `vedette odds --json` prints.
Json odds_json(const Odds& odds);

}  // namespace vedette
