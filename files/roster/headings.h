#pragma once

// What a heading means by itself, and which row of a table is its headings.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/roster/sheet.h"
#include "files/roster/table.h"

namespace vedette {

inline constexpr std::size_t kMostTitleRows = 30;

struct Heading {
  std::string words;  ///< In lower case, without its unit of length or "number of".
  double unit_mm = 0;
  std::optional<RosterColumn> column;
  std::size_t rank = 0;  ///< 0 for the column's own name, and more the less surely it means that.
};

Heading read_heading(std::string_view cell);
/// As the manual and the choices call it.
const std::string& column_name(RosterColumn column);

/// Whether a cell says that there is nothing, as a dash does.
bool is_blank(const std::string& cell);
bool is_number(const std::string& cell);

/// How many different columns a row names; 0 if it does not look like headings.
std::size_t columns_named(const TableRow& row);

/// The index of the row of headings, if there is one.
std::optional<std::size_t> find_headings(const std::vector<TableRow>& rows);

/// Leaves one row of headings, at `first`. A second line of them joins it, and the cells of each further
/// table below it move under their own headings.
void unify_headings(std::vector<TableRow>& rows, std::size_t first);

}  // namespace vedette
