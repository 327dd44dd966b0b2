#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace vedette {

/// Something that happened in the game. docs/reference/game-commands.md lists the kinds and their details.
struct Event {
  using Detail = std::variant<bool, int, double, std::string, std::vector<int>, std::vector<std::string>>;

  double time_s = 0;
  std::string kind;  ///< "move", "volley", "casualty", "turn", "warning" and so on.
  std::string unit;  ///< The id of the unit that it befell, or empty.
  std::string text;  ///< One plain sentence.
  std::vector<std::pair<std::string, Detail>> details;  ///< Such as "distance_mm", "rolls", "expected_hits".
  int turn = 0;
  std::string command;   ///< The id of the command that caused it. An "undo" event names it under "of".
  std::string by;        ///< The name of the seat that gave that command; empty if the camera did.
  bool secret = false;   ///< It tells of a hidden unit: record it, but do not publish it.
  std::string known_to;  ///< The side that may hear of a secret. If empty, only the umpire may.
  friend bool operator==(const Event&, const Event&) = default;

  /// Adds a detail.
  Event& with(std::string name, Detail value);
  /// The detail of this name, or null.
  const Detail* find(std::string_view name) const;

  template <typename Value>
  Value detail_or(std::string_view name, const Value& fallback) const {
    const Value* value = std::get_if<Value>(find(name));
    return value != nullptr ? *value : fallback;
  }
  /// A detail that is text; empty if there is none.
  std::string word(std::string_view name) const { return detail_or(name, std::string()); }
  /// A detail that is a number; 0 if there is none.
  double figure(std::string_view name) const { return detail_or<double>(name, detail_or(name, 0)); }
};

}  // namespace vedette
