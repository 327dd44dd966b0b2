#include "files/roster/reading.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "files/stand_file.h"
#include "model/limits.h"

namespace vedette {
namespace {

using Column = RosterColumn;

/// The sheet that was chosen, or else the only one that has headings for units.
RosterTable& pick_sheet(std::vector<RosterTable>& tables, const RosterOptions& options,
                        RosterReading& reading) {
  if (tables.size() == 1) return tables.front();
  std::vector<RosterTable*> likely;
  RosterTable* chosen = nullptr;
  for (RosterTable& table : tables) {
    reading.sheets.push_back(table.name);
    const std::optional<std::size_t> headings = find_headings(table.rows);
    if (headings && columns_named(table.rows[*headings]) > 0) likely.push_back(&table);
    if (same_word(table.name, options.choices.sheet)) chosen = &table;
  }
  const bool blocks = chosen == nullptr && (likely.size() != 1 || !options.choices.sheet.empty());
  RosterTable& table = chosen != nullptr ? *chosen : likely.empty() ? tables.front() : *likely.front();
  reading.sheet = table.name;
  const std::string remark =
      blocks ? fmt::format(R"({} has the sheets "{}"; say which of them is the army.)", options.source,
                           fmt::join(reading.sheets, R"(", ")"))
             : fmt::format(R"({}: only the sheet "{}" is read.)", options.source, table.name);
  reading.questions.push_back({"sheet", "", "Which sheet is the army?", chosen != nullptr ? "" : remark,
                               blocks, chosen != nullptr, table.name});
  return table;
}

std::optional<std::size_t> headings_of(const RosterTable& table, const RosterOptions& options) {
  const std::optional<int> chosen = options.choices.headings_row;
  if (table.own_columns > 0) return 0;
  if (!chosen) return find_headings(table.rows);
  if (chosen == 0) return std::nullopt;
  const auto row = std::ranges::find(table.rows, *chosen, &TableRow::number);
  if (row == table.rows.end())
    throw InputError(
        fmt::format("{}, row {} is empty; name the row that has the headings.", options.source, *chosen));
  return row - table.rows.begin();
}

/// The first is the army's name. Any that might have been a unit is spoken of.
void read_above_headings(std::span<const TableRow> rows, const std::string& source, RosterReading& reading) {
  if (rows.empty()) return;
  const std::string& title = rows.front().first_filled();
  if (!title.starts_with('#') && letter_count(title) <= kLongestName) reading.title = title;
  const auto like_a_unit = std::ranges::find_if(rows, [](const TableRow& row) {
    return row.filled() > 1 && std::ranges::any_of(row.cells, is_number);
  });
  if (like_a_unit != rows.end()) {
    reading.remarks.push_back(fmt::format("{}: the rows above the headings, such as row {}, are left out.",
                                          source, like_a_unit->number));
  }
}

void ask_of_columns_and_rows(const std::string& source, RosterReading& reading) {
  const auto ask = [&](const char* about, const std::string& key, const std::string& place,
                       const std::string& subject, const Doubt& doubt, const std::string& answer) {
    if (doubt.text.empty()) return;
    const std::string text =
        fmt::format("{} {}{}.", subject, doubt.text, doubt.blocks ? "; say what it is" : "");
    const char initial = text.front() == 'c' ? 'C' : 'T';
    reading.questions.push_back({about, key, initial + text.substr(1), fmt::format("{}: {}", place, text),
                                 doubt.blocks, false, answer});
  };
  for (const ColumnReading& column : reading.columns) {
    const bool is_headed = !column.label.empty();
    const std::string subject = column.key == column.label ? fmt::format(R"(column "{}")", column.label)
                                : is_headed ? fmt::format(R"({}, "{}",)", column.key, column.label)
                                            : column.key;
    ask("column", column.key, is_headed ? source : fmt::format("{}, row {}", source, column.first_row),
        subject, column.doubt, column.meaning());
  }
  for (const RowReading& row : reading.rows) {
    ask("row", row.key, fmt::format("{}, row {}", source, row.number),
        fmt::format(R"(the row "{}")", shortened(row.sample)), row.doubt,
        row_meanings()[static_cast<std::size_t>(row.meaning)]);
  }
}

void check_lengths(const std::string& source, RosterReading& reading) {
  std::set<std::string> too_long;
  for (RosterRow& row : reading.kept) {
    for (const RosterCell& cell : row.cells) {
      const std::size_t longest = &cell == &row[Column::kNote] ? kLongestNote : kLongestName;
      if (letter_count(cell.text) > longest)
        row.fail(fmt::format(R"("{}" is over {} letters long; shorten it)", cell.heading, longest));
    }
    std::erase_if(row.stats, [&](const auto& stat) {
      // Its unit of length may yet be added.
      const bool is_long = letter_count(stat.second.text) + 3 > kLongestName;
      if (is_long && too_long.insert(stat.first).second)
        reading.remarks.push_back(
            fmt::format(R"({}: what is too long for a stat under "{}" is left out, as in row {}.)", source,
                        stat.second.heading, row.number));
      return is_long;
    });
  }
}

/// What is said of many rows is said of the first, with how many more there are.
void add_each_once(const std::vector<std::string>& remarks, const std::string& source,
                   std::vector<std::string>& all) {
  const auto end_of_place = [&](const std::string& remark) {
    return std::min(remark.find(':', source.size()), remark.size());
  };
  std::map<std::string, int> counts;
  for (const std::string& remark : remarks) ++counts[remark.substr(end_of_place(remark))];
  for (std::string remark : remarks) {
    const int count = std::exchange(counts[remark.substr(end_of_place(remark))], 0);
    if (count > 1) remark.insert(end_of_place(remark), fmt::format(" and {} more", count - 1));
    if (count > 0) all.push_back(std::move(remark));
  }
}

void read_table(RosterTable& table, const RosterOptions& options, const Game& earlier,
                RosterReading& reading) {
  const std::optional<std::size_t> headings = headings_of(table, options);
  if (headings && table.own_columns == 0) unify_headings(table.rows, *headings);
  const std::span<const TableRow> all = table.rows;
  const std::span<const TableRow> body = all.subspan(headings ? *headings + 1 : 0);
  reading.headings_row = headings ? all[*headings].number : 0;
  read_above_headings(all.first(headings.value_or(0)), options.source, reading);
  read_columns(headings ? all[*headings] : TableRow(), body, table.own_columns, options, reading);
  const bool has_names = reading.has(Column::kUnit) || reading.has(Column::kId) || reading.has(Column::kType);
  if (has_names) read_rows(body, options, earlier, reading);
  ask_of_columns_and_rows(options.source, reading);
  if (!has_names && !body.empty()) {
    throw InputError(
        fmt::format(R"({} has no column headed "Unit"; say which column names the units, or put a row of )"
                    "headings above them, such as Unit, Type, Figures, Stands, Base.",
                    options.source));
  }
  if (reading.kept.empty()) {
    throw InputError(fmt::format(
        "{} has no units under its headings; give each a row, with its name and type.", options.source));
  }
  check_lengths(options.source, reading);
  settle_bases(options, earlier, reading);
  const RosterWords words = settle_words(options, reading);
  std::vector<std::string> remarks;
  reading.units = units_of_rows(reading.kept, words, options.marking, remarks);
  add_each_once(remarks, options.source, reading.remarks);
}

}  // namespace

bool RosterReading::has(RosterColumn column) const {
  return std::ranges::any_of(
      columns, [&](const ColumnReading& each) { return each.column == column && !each.sample.empty(); });
}

std::vector<Stand> listed_stands(const Unit& unit) {
  std::vector<Stand> stands;
  std::size_t marked = 0;
  std::size_t unmarked = 0;
  for (const JsonNode& entry : unit.typed->items_of("stands"))
    stands.push_back(is_unmarked(entry) ? unit.unmarked_stands.at(unmarked++) : unit.stands.at(marked++));
  return stands.empty() ? unit.unmarked_stands : stands;
}

RosterReading read_roster(std::string_view bytes, const RosterOptions& options, const Game& earlier) {
  std::vector<RosterTable> tables = read_roster_tables(bytes, options.source);
  RosterReading reading;
  RosterTable& table = pick_sheet(tables, options, reading);
  reading.title = table.title;
  reading.remarks = table.remarks;
  reading.from_builder = table.own_columns > 0;
  try {
    read_table(table, options, earlier, reading);
  } catch (const InputError& error) {
    reading.problem = error.what();
  }
  // A mistake in a cell may only be the result of a guess.
  const auto blocking = std::ranges::find_if(reading.questions, &RosterQuestion::blocks);
  if (blocking != reading.questions.end()) reading.problem = blocking->remark;
  return reading;
}

}  // namespace vedette
