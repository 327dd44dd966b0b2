#pragma once

// How a list is read: what each column and row is taken for, what is in doubt, and the units that result.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/roster/headings.h"
#include "files/roster/units.h"
#include "model/words.h"

namespace vedette {

/// Why a column or a row may be other than it is taken for.
struct Doubt {
  std::string text;     ///< As it would follow the column's or the row's name. Empty if there is none.
  bool blocks = false;  ///< To take it so would be a guess.
};

struct ColumnReading {
  std::string key;    ///< For RosterChoices.
  std::string label;  ///< Its heading as it was typed.
  Heading heading;
  std::vector<std::string> sample;
  int first_row = 0;  ///< That has anything in it.
  std::optional<RosterColumn> column;
  std::string stat;  ///< Its key among a unit's stats. With neither this nor `column`, it is left out.
  bool chosen = false;
  Doubt doubt;

  std::string meaning() const { return column ? column_name(*column) : stat.empty() ? "out" : "stat"; }
};

enum class RowMeaning { kUnit, kMore, kBrigade, kOut };

struct RowReading {
  std::string
      key;  ///< For RosterChoices. It is made of the row's text, so that it outlasts a change of order.
  int number = 0;
  std::string sample;
  RowMeaning meaning = RowMeaning::kOut;
  Doubt doubt;
};

/// See its namesake in web/guide/roster_reading.ts.
struct RosterQuestion {
  std::string about;
  std::string key;
  std::string text;
  std::string remark;  ///< The same with its place in the file, as a refusal or a warning. May be empty.
  bool blocks = false;
  bool answered = false;
  std::string answer;
  std::string column;
  std::vector<std::string> options;
  bool counts_stands = false;
};

struct RosterReading {
  RosterReading() = default;
  RosterReading(RosterReading&&) = default;

  std::string title;
  std::vector<std::string> sheets;
  std::string sheet;
  int headings_row = 0;
  bool from_builder = false;
  std::vector<ColumnReading> columns;
  std::vector<RowReading> rows;
  std::vector<RosterRow> kept;    ///< The rows that make units.
  std::vector<RosterUnit> units;  ///< They point into `kept`.
  std::vector<RosterQuestion> questions;
  std::vector<std::string> remarks;
  std::vector<std::string> assumptions;  ///< What the open questions about bases come to, as sentences.
  std::string problem;

  /// With anything in it.
  bool has(RosterColumn column) const;
};

/// All that a column can be said to mean, and a row in the order of RowMeaning.
const std::vector<std::string>& column_meanings();
const std::vector<std::string>& row_meanings();

/// The army that an import replaces; it has no units if there is none.
Game earlier_army(const RosterOptions& options);

/// Throws InputError only if the bytes are no list, or are past a limit.
RosterReading read_roster(std::string_view bytes, const RosterOptions& options, const Game& earlier);

// Its steps, in order. Each may throw InputError, and leaves what it has found by then.

/// `headings` has no cells if the list has none.
void read_columns(const TableRow& headings, std::span<const TableRow> rows, std::size_t own_columns,
                  const RosterOptions& options, RosterReading& reading);
void read_rows(std::span<const TableRow> rows, const RosterOptions& options, const Game& earlier,
               RosterReading& reading);
/// Fills in the bases and the stands that the rows lack.
void settle_bases(const RosterOptions& options, const Game& earlier, RosterReading& reading);
/// Puts the rules' words for the list's. Returns the rules' words, with those that are still in question.
RosterWords settle_words(const RosterOptions& options, RosterReading& reading);

/// The word among `known` that a cell means, by itself or by a choice; nothing if it has yet to be said.
std::optional<std::string> meant_word(const RosterCell& cell, const std::string& column,
                                      const std::vector<std::string>& known, const RosterChoices& choices);

/// What was chosen for `key`, in any letter case; or null.
template <typename Value>
const Value* choice_for(const std::map<std::string, Value>& choices, const std::string& key) {
  if (const auto exact = choices.find(key); exact != choices.end()) return &exact->second;
  if (choices.empty()) return nullptr;
  const std::string wanted = plain_word(key);
  for (const auto& [name, value] : choices) {
    if (name.size() == key.size() && plain_word(name) == wanted) return &value;
  }
  return nullptr;
}

/// As a roster would give it: "60x40 mm".
std::string base_text(const Stand& stand);

/// A unit's stands from left to right, marked or not.
std::vector<Stand> listed_stands(const Unit& unit);

}  // namespace vedette
