#pragma once

// What a page is told of a live game. Call these on the game's thread.

#include <string>

#include "app/live/live_game.h"
#include "rules/play/odds.h"

namespace vedette {

/// The members of a state: all that `json_for` gives, the units' names and places, the rules' words and the
/// stage.
std::string page_state_json(LiveGame& game, const Viewpoint& viewpoint);

/// The latest events that the viewpoint may hear of, oldest first, each with "undone".
std::string page_events_json(const GameInPlay& game, const Viewpoint& viewpoint);

/// As `vedette odds`, with the "totals" that a test's dice can make. Throws InputError for what the viewpoint
/// may not be told.
std::string page_odds_json(const GameInPlay& game, const Viewpoint& viewpoint, const Question& question);

}  // namespace vedette
