#include "files/roster/csv.h"

#include <algorithm>

#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

/// What follows "sep=" on the first line, which Excel may also have put in quotation marks; or nothing.
std::string_view declared_separator(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  return lower_case(text.substr(0, 4)) == "sep=" ? text.substr(4, 1) : "";
}

std::string tidied(std::string cell) {
  for (const std::string_view space : {"\u00A0", "\u202F", "\u2009", "\u200B", "\uFEFF", "\n", "\t"}) {
    if (cell.find(space) != std::string::npos) cell = with_replaced(cell, space, " ");
  }
  cell.erase(std::unique(cell.begin(), cell.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             cell.end());
  // Spreadsheets save a value that is to stay text as ="007".
  if (cell.starts_with("=\"") && cell.ends_with('"') && cell.size() > 2)
    cell = cell.substr(2, cell.size() - 3);
  return std::string(trimmed(cell));
}

/// Takes one cell off the front of `text`. A quotation mark opens it only at its start: anywhere else it is
/// inches.
std::string take_cell(std::string_view& text, char separator, bool& unclosed) {
  std::string cell;
  const std::size_t first = text.find_first_not_of(' ');
  if (first != std::string_view::npos && text[first] == '"') {
    text.remove_prefix(first + 1);
    for (;;) {
      const std::size_t quote = text.find('"');
      unclosed = quote == std::string_view::npos;
      cell += text.substr(0, quote);
      text.remove_prefix(unclosed ? text.size() : quote + 1);
      if (!text.starts_with('"')) break;
      cell += '"';
      text.remove_prefix(1);
    }
  }
  const std::size_t end = std::min(text.find_first_of(std::string{separator, '\n'}), text.size());
  cell += text.substr(0, end);
  text.remove_prefix(end);
  return cell.empty() ? cell : tidied(std::move(cell));
}

}  // namespace

std::string csv_separators(std::string_view text) {
  return std::string(declared_separator(text).empty() ? ",;\t|" : declared_separator(text));
}

std::vector<CsvRow> split_csv(std::string_view text, char separator, std::size_t most) {
  if (!declared_separator(text).empty()) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  std::vector<CsvRow> rows;
  for (int number = 1; !text.empty() && rows.size() < most; ++number) {
    CsvRow row{number};
    for (bool more = true; more; ++row.width) {
      if (std::string cell = take_cell(text, separator, row.unclosed); !cell.empty()) {
        row.cells.resize(std::min(row.width, kMostRosterColumns));
        row.cells.push_back(std::move(cell));
      }
      more = text.starts_with(separator);
      if (!text.empty()) text.remove_prefix(1);
    }
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace vedette
