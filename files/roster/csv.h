#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vedette {

struct CsvRow {
  int number = 0;  ///< As the spreadsheet numbers it.
  /// Trimmed, and each on one line, up to the last that is not empty. A row that is wider than a roster may
  /// be has one too many, and the rest are dropped.
  std::vector<std::string> cells;
  std::size_t width = 0;  ///< In cells, with the empty ones at its end.
  bool unclosed = false;  ///< A quotation mark opens its last cell, and the file ends inside it.
};

/// The separators that a sheet may have: the one that its "sep=" line names, or else all the usual ones.
std::string csv_separators(std::string_view text);

/// The first `most` rows of a sheet that are not empty. `text` is as `to_clean_utf8` gives it.
std::vector<CsvRow> split_csv(std::string_view text, char separator, std::size_t most);

}  // namespace vedette
