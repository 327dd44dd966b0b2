#include "files/roster/workbook.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "files/roster/limits.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

constexpr std::size_t kBytesOfACell = 12;

/// Whether a formula is SUM or SUBTOTAL of cells that are all in other rows of the same sheet.
bool sums_other_rows(std::string_view formula, std::size_t row) {
  const std::string text = lower_case(formula.substr(formula.find('=') + 1));
  if (!text.starts_with("sum(") && !text.starts_with("subtotal(")) return false;
  if (text.find_first_of("!'") != std::string::npos || text.find("[$") != std::string::npos) return false;
  std::vector<std::size_t> rows;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool follows_column = (text[at - 1] >= 'a' && text[at - 1] <= 'z') || text[at - 1] == '$';
    std::size_t number = 0;
    if (follows_column && std::from_chars(&text[at], text.data() + text.size(), number).ec == std::errc())
      rows.push_back(number);
  }
  // A running total reaches its own row.
  return !rows.empty() && std::ranges::count(rows, row) == 0;
}

}  // namespace

void Workbook::start_sheet(const std::string& name) {
  end_sheet();
  if (sheets_.size() == kMostSheets)
    throw InputError(
        fmt::format("{} has over {} sheets; save the list in a file by itself.", source_, kMostSheets));
  sheets_.push_back({.name = std::string(first_letters(name, kLongestName))});
}

void Workbook::spend(std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ > kMostUnpackedMb << 20) {
    throw InputError(fmt::format("{} has over {} MB in its cells; save the list in a file by itself.",
                                 source_, kMostUnpackedMb));
  }
}

void Workbook::set(std::size_t row, std::size_t column, const std::string& text) {
  if (text.empty()) return;
  TableRow& cells = rows_[row];
  const std::size_t before = cells.cells.size();
  cells.set(column, text);
  // Blank cells to its left take room too.
  spend(text.size() + (cells.cells.size() - before + 1) * kBytesOfACell);
  if (cells.cells.size() > kMostRosterColumns) {
    throw InputError(fmt::format("{}, row {}: there are over {} columns; delete those that are not needed.",
                                 source_, row, kMostRosterColumns));
  }
  if (cells.cells.empty()) rows_.erase(row);
  if (rows_.size() > kMostRosterRows) {
    throw InputError(fmt::format(R"({} has over {} rows in the sheet "{}"; save one army to a file.)",
                                 source_, kMostRosterRows, shortened(sheets_.back().name)));
  }
}

void Workbook::note_formula(std::size_t row, std::string_view formula) {
  if (rows_.contains(row) && sums_other_rows(formula, row)) rows_[row].sums = true;
}

void Workbook::note_date(std::size_t row, std::size_t column) {
  if (rows_.contains(row)) rows_[row].dates.push_back(column);
}

void Workbook::note_hidden(std::size_t row) {
  if (rows_.contains(row)) rows_[row].doubt = "is hidden in the spreadsheet, and is read all the same";
}

void Workbook::merge_down(std::size_t row, std::size_t column, std::size_t last_row) {
  if (!rows_.contains(row) || rows_[row].cell(column).empty()) return;
  const std::string text = rows_[row].cell(column);
  for (auto under = rows_.upper_bound(row); under != rows_.end() && under->first <= last_row; ++under) {
    set(under->first, column, text);
    if (!under->second.is_merged(column)) under->second.merged.push_back(column);
  }
}

void Workbook::end_sheet() {
  for (auto& [number, row] : rows_) {
    row.number = static_cast<int>(std::min<std::size_t>(number, 1'000'000'000));
    row.width = kMostRosterColumns;
    sheets_.back().rows.push_back(std::move(row));
  }
  rows_.clear();
}

std::vector<RosterTable> Workbook::finish() {
  end_sheet();
  return std::move(sheets_);
}

}  // namespace vedette
