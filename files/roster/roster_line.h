#pragma once

// A row before it is known what it is, and the words that give that away.

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "files/roster/reading.h"

namespace vedette {

/// Figures, then stands; 0 where none is given.
using Counts = std::array<long, 2>;
inline constexpr std::array kCounted{RosterColumn::kFigures, RosterColumn::kStands};

/// A row with its cells under their meanings.
struct RosterLine {
  const TableRow* typed = nullptr;
  RosterRow row;
  std::set<RosterColumn>
      own;  ///< The columns in which it has something that is not merged with the row above.
  Counts counts{};
  bool names_the_next = false;

  const std::string& text(RosterColumn column) const { return row[column].text; }
  bool is_named() const { return own.contains(RosterColumn::kUnit) || own.contains(RosterColumn::kId); }
  bool has_counts() const { return counts != Counts(); }
  /// Whether it says anything of troops but how many there are.
  bool describes_troops() const {
    return std::ranges::any_of(own, [](RosterColumn column) {
      return column >= RosterColumn::kType && column != RosterColumn::kFigures &&
             column != RosterColumn::kStands && column != RosterColumn::kNote;
    });
  }
};

/// They point into `rows`.
std::vector<RosterLine> lines_of(std::span<const TableRow> rows, const std::vector<ColumnReading>& columns,
                                 const std::string& source);

bool says_total(const std::string& text);
bool says_brigade(const std::string& text);
bool says_whole_army(const std::string& text);
/// "2x Militia", "Militia (x2)".
bool has_multiplier(const std::string& name);

}  // namespace vedette
