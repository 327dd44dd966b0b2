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

/// Adds brigades to a game or an army whose units have been read, and puts those in them.
void read_brigades(std::span<const JsonNode> nodes, Game& game);

/// Adds the rest of the scenario to a game whose units have been read.
void read_scenario(const JsonNode& root, Game& game);

}  // namespace vedette
