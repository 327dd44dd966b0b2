#pragma once

#include <map>
#include <optional>
#include <string>

namespace vedette {

class JsonNode;

/// How one kind of troops is based.
struct Basing {
  std::string size;           ///< As a roster's cell would give it: "25 round". May be empty.
  int figures_per_stand = 0;  ///< Or 0.
};

/// What the user has said of a list, in place of what Vedette would make of it. A choice about something that
/// the list does not have is passed over, so they may be kept for its next import.
struct RosterChoices {
  std::string sheet;                ///< Of a workbook, by name.
  std::optional<int> headings_row;  ///< 0 if it has none.
  /// By heading or by letter: a column's name in the manual, "stat" or "out".
  std::map<std::string, std::string> columns;
  /// By number, or by the key that the reading gives: "unit", "more", "brigade" or "out".
  std::map<std::string, std::string> rows;
  /// By kind of troops, and under "*" for all other kinds. It is for what the list does not say itself.
  std::map<std::string, Basing> bases;
  /// For "type", "weapon", "formation", "quality" and "troops": the rules' word for each of the list's. An
  /// empty one leaves it to the rules' default.
  std::map<std::string, std::map<std::string, std::string>> words;
};

/// From `RosterChoices` of web/guide/roster_reading.ts. Throws InputError.
RosterChoices read_roster_choices(const JsonNode& node);

}  // namespace vedette
