#include "files/roster/roster_line.h"

#include <fmt/format.h>

#include "model/limits.h"

namespace vedette {
namespace {

using Column = RosterColumn;

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char letter : lower_case(first_letters(text, kLongestName))) {
    if (std::string_view(" :.,;-()[]*=/").find(letter) == std::string_view::npos) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool has_word(const std::string& text, std::initializer_list<std::string_view> any) {
  return std::ranges::any_of(words_of(text),
                             [&](const std::string& word) { return std::ranges::count(any, word) > 0; });
}

bool is_ditto(const std::string& cell) {
  return cell == "\"" || cell == "”" || cell == "〃" ||
         (cell.size() < 6 && (same_word(cell, "ditto") || same_word(cell, "do.")));
}

class LineMaker {
 public:
  LineMaker(const std::vector<ColumnReading>& columns, const std::string& source)
      : columns_(columns), source_(source), above_(columns.size()) {}

  RosterLine make(const TableRow& typed) {
    RosterLine line{&typed, {typed.number, fmt::format("{}, row {}", source_, typed.number)}};
    line.row.kind = typed.kind;
    for (RosterCell& cell : line.row.cells) cell.place = line.row.place;
    std::string regiment;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const ColumnReading& column = columns_[i];
      const std::string text = is_ditto(typed.cell(i)) ? above_[i] : typed.cell(i);
      if (is_blank(text)) {
        // A regiment is written once for all its battalions.
        if (column.column == Column::kUnit && column.heading.words.starts_with("reg")) regiment = above_[i];
        continue;
      }
      // Ditto marks must not make a small file into a huge one.
      above_[i] = text.size() <= kLongestName ? text : shortened(text);
      RosterCell cell{text, column.label.empty() ? "Column " + column_letter(i) : column.label,
                      line.row.place, column.heading.unit_mm};
      if (!column.stat.empty()) line.row.stats[column.stat] = cell;
      if (!column.column) continue;
      if (column.column == Column::kUnit) {
        const std::string& before = line.text(Column::kUnit).empty() ? regiment : line.text(Column::kUnit);
        if (!before.empty() && !same_word(before, cell.text)) cell.text = before + ' ' + cell.text;
      }
      line.row[*column.column] = std::move(cell);
      if (!typed.is_merged(i)) line.own.insert(*column.column);
    }
    // In a line of stats, a dash says that the unit lacks one which its type may have.
    for (std::size_t i = 0; i < columns_.size() && !line.row.stats.empty(); ++i) {
      if (!columns_[i].stat.empty() && !typed.cell(i).empty())
        line.row.stats.try_emplace(columns_[i].stat, RosterCell{"-"});
    }
    for (std::size_t i = 0; i < kCounted.size(); ++i) {
      if (!line.own.contains(kCounted[i])) continue;
      line.row[kCounted[i]].reads_as(
          [&](const RosterCell& cell) { line.counts[i] = cell.count(0, 1'000'000); });
    }
    return line;
  }

 private:
  const std::vector<ColumnReading>& columns_;
  const std::string& source_;
  std::vector<std::string> above_;
};

}  // namespace

std::vector<RosterLine> lines_of(std::span<const TableRow> rows, const std::vector<ColumnReading>& columns,
                                 const std::string& source) {
  LineMaker maker(columns, source);
  std::vector<RosterLine> lines;
  lines.reserve(rows.size());
  for (const TableRow& row : rows) lines.push_back(maker.make(row));
  return lines;
}

bool says_total(const std::string& text) {
  return has_word(text, {"total", "totals", "subtotal", "subtotals", "sum", "altogether", "summe", "gesamt",
                         "totaux", "totale", "totaal"});
}

bool says_brigade(const std::string& text) {
  return has_word(text, {"brigade", "bde", "division", "corps", "wing", "battlegroup", "detachment"});
}

bool says_whole_army(const std::string& text) { return has_word(text, {"army", "all", "overall"}); }

bool has_multiplier(const std::string& name) {
  const std::vector<std::string> words = words_of(with_replaced(name, "×", "x"));
  const auto is_times = [](const std::string& word) {
    return word.size() > 1 && word != "1x" && word != "x1" &&
           ((word.back() == 'x' && is_number(word.substr(0, word.size() - 1))) ||
            (word.front() == 'x' && is_number(word.substr(1))));
  };
  const std::size_t count = words.size();
  return count > 1 &&
         (is_times(words.front()) || is_times(words.back()) ||
          (count > 2 && (is_times(words[0] + words[1]) || is_times(words[count - 2] + words.back()))));
}

}  // namespace vedette
