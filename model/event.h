#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace vedette {

/// Something that happened in the game. docs/game-commands.md lists the kinds and their details.
struct Event {
  using Detail = std::variant<bool, int, double, std::string, std::vector<int>, std::vector<std::string>>;

  double time_s = 0;
  std::string kind;  ///< "move", "volley", "casualty", "turn", "warning" and so on.
  std::string unit;  ///< The id of the unit that it befell, or empty.
  std::string text;  ///< One plain sentence.
  std::vector<std::pair<std::string, Detail>> details;  ///< Such as "distance_mm", "rolls", "expected_hits".
  int turn = 0;
  std::string command;  ///< The id of the command that caused it. An "undo" event names it under "of".
  bool secret = false;  ///< It tells of a hidden unit: record it, but do not publish it.

  /// Adds a detail.
  Event& with(std::string name, Detail value);
};

}  // namespace vedette
