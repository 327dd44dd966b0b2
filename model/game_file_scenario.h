#pragma once

// The parts of the game file that make a scenario: sides, brigades, zones and the ways to win.

#include <string>
#include <vector>

#include "model/game.h"
#include "model/json_node.h"

namespace vedette {

inline constexpr int kLastTurn = 1000;

/// A list of at least `fewest` different points. `name` is whose they are.
std::vector<Vec2> read_points(const JsonNode& list, const std::string& name, std::size_t fewest);
/// As `read_points`, without the first point again at the end.
std::vector<Vec2> read_outline(const JsonNode& list, const std::string& name);

/// Adds the scenario to a game whose units have been read from the same `root`.
void read_scenario(const JsonNode& root, Game& game);

}  // namespace vedette
