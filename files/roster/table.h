#pragma once

// What every kind of list comes to before anything is made of it: rows of text.

#include <string>
#include <string_view>
#include <vector>

namespace vedette {

struct TableRow {
  int number = 0;  ///< As the spreadsheet numbers it.
  /// Trimmed, and each on one line, up to the last that is not empty. A row that is wider than a roster may
  /// be has one too many, and the rest are dropped.
  std::vector<std::string> cells;
  std::size_t width = 0;            ///< In cells, with the empty ones at its end.
  bool unclosed = false;            ///< A quotation mark opens its last cell, and the file ends inside it.
  bool sums = false;                ///< A formula in it adds up other rows.
  std::vector<std::size_t> merged;  ///< The cells that are part of the one above, and have its text.
  std::vector<std::size_t> dates;   ///< The cells that the spreadsheet holds as dates.
  std::string kind;                 ///< Of troops, if the file tells it apart from its cells.
  std::string doubt;                ///< What the file leaves in doubt, as it would follow "This row ".

  /// Empty past the last.
  const std::string& cell(std::size_t column) const;
  bool is_merged(std::size_t column) const;
  /// How many cells are not empty.
  std::size_t filled() const;
  /// The first of those. The row must have one.
  const std::string& first_filled() const;
  /// Tidies the text, and leaves the row as it is if none remains.
  void set(std::size_t column, std::string text);
};

struct RosterTable {
  std::string name;            ///< Of a workbook's sheet.
  std::string title;           ///< Of the army, if the file tells it apart from its cells.
  std::vector<TableRow> rows;  ///< None is empty.
  /// Not 0 if an army builder wrote the list: the first row is then headings, of which so many are Vedette's
  /// own and the rest stats; no row is a total; and each figure has a base to itself.
  std::size_t own_columns = 0;
  std::vector<std::string> remarks;
};

/// The sheets of a file that are not empty, of which there is at least one. Its kind is told by its bytes.
/// Throws InputError.
std::vector<RosterTable> read_roster_tables(std::string_view bytes, const std::string& source);

/// "A" for 0, "AA" for 26.
std::string column_letter(std::size_t column);

}  // namespace vedette
