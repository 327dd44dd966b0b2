#include "files/roster/csv.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "files/roster/headings.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

/// What follows "sep=" on the first line, which Excel may also have put in quotation marks; or nothing.
std::string_view declared_separator(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  return lower_case(text.substr(0, 4)) == "sep=" ? text.substr(4, 1) : "";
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
  return cell;
}

/// The one under which a row names the most columns. With no headings it is a tab, as in pasted rows, or else
/// the one that parts the most rows.
char find_separator(std::string_view text) {
  char separator = ',';
  std::tuple<std::size_t, bool, std::size_t> best;
  for (const char tried : csv_separators(text)) {
    std::size_t named = 0;
    std::size_t parted = 0;
    for (const TableRow& row : split_csv(text, tried, kMostTitleRows)) {
      named = std::max(named, columns_named(row));
      parted += row.width > 1 ? 1 : 0;
    }
    // A comma is often part of a cell, and the others seldom are.
    const std::tuple score(named, named == 0 && tried == '\t' && parted > 0,
                           named > 0 ? 0 : 2 * parted + (parted > 0 && tried != ',' ? 1 : 0));
    if (score <= best) continue;
    best = score;
    separator = tried;
  }
  return separator;
}

/// Windows saves plain CSV in the alphabet of the country that it is set up for, and does not say which. Read
/// as Western European, a word in any other comes out as a run of accented letters.
bool is_garbled(std::string_view text) {
  constexpr int kLongestTrueRun = 3;
  int run = 0;
  for (const char byte : text) {
    if ((byte & 0xC0) == 0x80) continue;
    run = byte == '\xC3' ? run + 1 : 0;
    if (run > kLongestTrueRun) return true;
  }
  return false;
}

}  // namespace

std::string csv_separators(std::string_view text) {
  return std::string(declared_separator(text).empty() ? ",;\t|" : declared_separator(text));
}

std::vector<TableRow> split_csv(std::string_view text, char separator, std::size_t most) {
  if (!declared_separator(text).empty()) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  std::vector<TableRow> rows;
  for (int number = 1; !text.empty() && rows.size() < most; ++number) {
    TableRow row{number};
    for (bool more = true; more; ++row.width) {
      row.set(row.width, take_cell(text, separator, row.unclosed));
      more = text.starts_with(separator);
      if (!text.empty()) text.remove_prefix(1);
    }
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

RosterTable read_csv(std::string_view text, const std::string& source) {
  RosterTable table{.rows = split_csv(text, find_separator(text), kMostRosterRows + 1)};
  if (table.rows.size() > kMostRosterRows)
    throw InputError(fmt::format("{} has over {} rows; save one army to a file.", source, kMostRosterRows));
  for (const TableRow& row : table.rows) {
    if (row.cells.size() > kMostRosterColumns)
      throw InputError(fmt::format("{}, row {}: there are over {} columns; delete those that are not needed.",
                                   source, row.number, kMostRosterColumns));
    if (row.unclosed)
      throw InputError(
          fmt::format("{}, row {}: a cell starts with a quotation mark that is never closed; remove it.",
                      source, row.number));
  }
  if (is_garbled(text)) {
    table.remarks.push_back(fmt::format(
        R"({}: some letters may have been misread; if the names look wrong, save it as "CSV UTF-8".)",
        source));
  }
  return table;
}

}  // namespace vedette
