#pragma once

// The parts of the game file that make a scenario: sides, zones and the ways to win.

#include "model/game.h"
#include "model/json_node.h"

namespace vedette {

/// Adds the scenario to a game whose terrain and units have been read.
void read_scenario(const JsonNode& root, Game& game);

}  // namespace vedette
