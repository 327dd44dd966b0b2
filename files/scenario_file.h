#pragma once

// The parts of the game file that make a scenario: sides, zones and the ways to win.

#include "files/json_node.h"
#include "model/game.h"

namespace vedette {

/// Adds the scenario to a game whose terrain and units have been read.
void read_scenario(const JsonNode& root, Game& game);

}  // namespace vedette
