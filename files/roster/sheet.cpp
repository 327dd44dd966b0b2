#include "files/roster/sheet.h"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>

#include "files/roster/csv.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

/// What each column may be headed, in the order of RosterColumn. The first is its name in the manual.
const std::vector<std::vector<std::string>>& heading_names() {
  static const std::vector<std::vector<std::string>> names{
      {"unit", "name", "unit name", "units", "regiment", "battalion", "title"},
      {"id", "unit id", "code", "ref", "short name"},
      {"side", "army", "nation", "nationality", "faction", "force"},
      {"brigade", "bde", "command"},
      {"type", "unit type", "troop type", "kind", "class"},
      {"weapon", "weapons", "arms", "armament", "armed with"},
      {"formation", "order"},
      {"quality", "grade", "rating"},
      {"troops"},
      {"figures", "figs", "strength", "men", "models", "miniatures", "minis"},
      {"stands", "bases", "elements", "qty", "quantity"},
      {"base", "base size", "basing", "size", "stand size", "stand", "dimensions"},
      {"width", "base width", "stand width", "frontage", "w"},
      {"depth", "base depth", "stand depth", "d"},
      {"diameter", "base diameter"},
      {"shape", "base shape"},
      {"tray", "movement tray"},
      {"loose", "spread"},
      {"marker", "markers", "marker id", "marker ids"},
      {"marker position", "marker place", "marker at"},
      {"marker size"},
      {"marker height"},
      {"hidden"},
      {"reserve"},
      {"arrives", "arrives turn", "arrival"},
      {"notes", "note", "comment", "comments", "remarks", "description"}};
  return names;
}

struct Heading {
  std::string words;  ///< In lower case, without its unit of length or "number of".
  double unit_mm = 0;
  std::optional<RosterColumn> column;
};

Heading read_heading(std::string_view cell) {
  Heading heading{.unit_mm = cell.find('"') != std::string_view::npos ? kMmPerInch : 0};
  std::vector<std::string> words;
  std::string word;
  for (const char letter : lower_case(first_letters(cell, kLongestName)) + ' ') {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      word += letter;
      continue;
    }
    if (word == "mm" || word == "cm") {
      heading.unit_mm = word == "mm" ? 1 : 10;
    } else if (word == "in" || word == "inch" || word == "inches") {
      if (heading.unit_mm == 0) heading.unit_mm = kMmPerInch;
    } else if (!word.empty() && word != "no" && word != "number" && word != "num" && word != "of" &&
               word != "count" && word != "deg" && word != "degrees") {
      words.push_back(word);
    }
    word.clear();
  }
  heading.words = fmt::format("{}", fmt::join(words, " "));
  if (heading.words == "marker" && heading.unit_mm > 0) heading.words = "marker size";
  static const std::map<std::string, RosterColumn> columns = [] {
    std::map<std::string, RosterColumn> by_name;
    for (std::size_t column = 0; column < heading_names().size(); ++column) {
      for (const std::string& name : heading_names()[column])
        by_name[with_replaced(name, " ", "")] = static_cast<RosterColumn>(column);
    }
    return by_name;
  }();
  if (const auto known = columns.find(with_replaced(heading.words, " ", "")); known != columns.end())
    heading.column = known->second;
  return heading;
}

/// How many different columns a row names; none unless one of them names the units.
std::size_t columns_named(const CsvRow& row) {
  std::vector<RosterColumn> named;
  for (const std::string& cell : row.cells) {
    const std::optional<RosterColumn> column = read_heading(cell).column;
    if (column && std::count(named.begin(), named.end(), *column) == 0) named.push_back(*column);
  }
  const auto names_units = [](RosterColumn column) { return column <= RosterColumn::kId; };
  return std::any_of(named.begin(), named.end(), names_units) ? named.size() : 0;
}

struct CsvTable {
  std::vector<CsvRow> rows;
  std::size_t headings = 0;  ///< Which of the rows.
};

/// The separator and the row of headings are those that name the most columns.
CsvTable find_table(const std::string& text, const std::string& source) {
  constexpr std::size_t kMostTitleRows = 30;
  CsvTable table;
  char separator = ',';
  std::size_t most = 0;
  for (const char tried : csv_separators(text)) {
    const std::vector<CsvRow> rows = split_csv(text, tried, kMostTitleRows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::size_t named = columns_named(rows[i]);
      if (named <= most) continue;
      most = named;
      separator = tried;
      table.headings = i;
    }
  }
  if (most == 0) {
    throw InputError(
        fmt::format("{} has no column headed \"Unit\"; put a row of headings above the units, such as Unit, "
                    "Type, Figures, Stands, Base.",
                    source));
  }
  table.rows = split_csv(text, separator, kMostRosterRows + 1);
  if (table.rows.size() > kMostRosterRows)
    throw InputError(fmt::format("{} has over {} rows; save one army to a file.", source, kMostRosterRows));
  for (const CsvRow& row : table.rows) {
    if (row.cells.size() > kMostRosterColumns)
      throw InputError(fmt::format("{}, row {}: there are over {} columns; delete those that are not needed.",
                                   source, row.number, kMostRosterColumns));
  }
  return table;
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

bool is_blank(const std::string& cell) {
  const std::string word = lower_case(cell);
  return word.empty() || word == "-" || word == "–" || word == "—" || word == "n/a";
}

class SheetReader {
 public:
  SheetReader(const CsvRow& headings, const std::string& source, const std::vector<std::string>& stats)
      : typed_(headings), source_(source), stats_(stats) {
    for (const std::string& cell : typed_.cells) {
      Heading& heading = headings_.emplace_back(read_heading(cell));
      // Where the rules have a stat called Strength, that is not another word for figures.
      if (heading.column && std::ranges::count(stats_, stat_key(heading.words)) > 0 &&
          heading.words != heading_names()[static_cast<std::size_t>(*heading.column)].front())
        heading.column.reset();
      labels_.push_back(shortened(cell));
    }
    headings_.resize(std::min(typed_.width, kMostRosterColumns));
    labels_.resize(headings_.size());
    for (std::size_t i = 0; i < headings_.size(); ++i) {
      for (std::size_t j = 0; j < i && headings_[i].column; ++j) {
        if (headings_[j].column != headings_[i].column) continue;
        throw InputError(
            fmt::format(R"({}, row {}: the columns "{}" and "{}" both give the {}; rename or delete one.)",
                        source_, typed_.number, labels_[j], labels_[i],
                        heading_names()[static_cast<std::size_t>(*headings_[i].column)].front()));
      }
    }
  }

  void add_row(const CsvRow& typed, RosterSheet& sheet) {
    RosterRow row{typed.number, fmt::format("{}, row {}", source_, typed.number)};
    if (typed.unclosed) row.fail("a cell starts with a quotation mark that is never closed; remove it");
    if (typed.cells == typed_.cells) return;
    if (typed.cells.front().starts_with('#') && !is_digit(typed.cells.front(), 1)) return;
    for (RosterCell& cell : row.cells) cell.place = row.place;
    for (std::size_t i = 0; i < typed.cells.size(); ++i) {
      if (is_blank(typed.cells[i])) continue;
      if (i >= headings_.size()) {
        row.fail(fmt::format(
            R"("{}" is under no heading; give its column one, or put any cell that holds a comma in quotation marks)",
            shortened(typed.cells[i])));
      }
      const std::string stat = stat_key(headings_[i].words);
      if (!headings_[i].column && std::ranges::count(stats_, stat) == 0) {
        if (std::count(unused_.begin(), unused_.end(), i) == 0) unused_.push_back(i);
        continue;
      }
      const std::size_t longest = headings_[i].column == RosterColumn::kNote ? kLongestNote : kLongestName;
      if (letter_count(typed.cells[i]) > longest)
        row.fail(fmt::format(R"("{}" is over {} letters long; shorten it)", labels_[i], longest));
      (headings_[i].column ? row.cells[static_cast<std::size_t>(*headings_[i].column)] : row.stats[stat]) = {
          typed.cells[i], labels_[i], row.place, headings_[i].unit_mm};
    }
    const auto filled = std::count_if(row.cells.begin(), row.cells.end(),
                                      [](const RosterCell& cell) { return !cell.empty(); });
    if (filled == 0) return;
    if (is_caption(row, filled)) {
      sheet.remarks.push_back(fmt::format(
          R"({}: "{}" is taken for a heading or a total, and left out; if it is a unit, give its type.)",
          row.place, first_text(row)));
      return;
    }
    sheet.rows.push_back(std::move(row));
  }

  void remark_on_columns(RosterSheet& sheet) const {
    std::vector<std::string> known = stats_;
    for (const std::vector<std::string>& names : heading_names()) known.push_back(names.front());
    for (const std::size_t i : unused_) {
      const std::string name =
          labels_[i].empty() ? fmt::format("{}, which has no heading,", i + 1) : '"' + labels_[i] + '"';
      const std::string* meant =
          headings_[i].words.empty() ? nullptr : nearest_word(headings_[i].words, known);
      sheet.remarks.push_back(fmt::format("{}: column {} is not used{}.", source_, name,
                                          meant != nullptr ? "; if it is misspelt, write \"" + *meant + '"'
                                                           : ", as Vedette knows no such column"));
    }
  }

 private:
  static bool is_digit(const std::string& text, std::size_t at) {
    return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
  }

  static const std::string& first_text(const RosterRow& row) {
    return std::find_if(row.cells.begin(), row.cells.end(),
                        [](const RosterCell& cell) { return !cell.empty(); })
        ->text;
  }

  bool is_caption(const RosterRow& row, std::ptrdiff_t filled) const {
    const std::string first = lower_case(first_text(row));
    const bool is_total = first == "total" || first == "totals" || first == "subtotal" || first == "sum" ||
                          first == "grand total" || first.starts_with("total ") ||
                          first.starts_with("total:");
    const bool has_types = std::any_of(headings_.begin(), headings_.end(), [](const Heading& heading) {
      return heading.column == RosterColumn::kType;
    });
    const bool only_a_name =
        filled == 1 && !(row[RosterColumn::kUnit].empty() && row[RosterColumn::kId].empty());
    return row[RosterColumn::kType].empty() && (is_total || (has_types && only_a_name));
  }

  const CsvRow& typed_;
  const std::string& source_;
  const std::vector<std::string>& stats_;
  std::vector<Heading> headings_;
  std::vector<std::string> labels_;  ///< The headings as they were typed, for messages.
  std::vector<std::size_t> unused_;
};

}  // namespace

std::string stat_key(std::string_view name) {
  return with_replaced(read_heading(std::string(name)).words, " ", "_");
}

void RosterRow::fail(std::string_view problem) const {
  throw InputError(fmt::format("{}: {}.", place, problem));
}

RosterSheet read_roster_sheet(std::string_view bytes, const std::string& source,
                              const std::vector<std::string>& stats) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw InputError(fmt::format("{} is a spreadsheet's own file; open it, and save it as CSV.", source));
  const std::string text = to_clean_utf8(bytes);
  if (trimmed(text).empty()) throw InputError(fmt::format("{} is empty; check that it was saved.", source));
  const CsvTable table = find_table(text, source);
  RosterSheet sheet;
  if (table.headings > 0) {
    const std::vector<std::string>& cells = table.rows.front().cells;
    sheet.title =
        *std::find_if(cells.begin(), cells.end(), [](const std::string& cell) { return !cell.empty(); });
    if (sheet.title.starts_with('#') || letter_count(sheet.title) > kLongestName) sheet.title.clear();
  }
  if (is_garbled(text)) {
    sheet.remarks.push_back(fmt::format(
        R"({}: some letters may have been misread; if the names look wrong, save it as "CSV UTF-8".)",
        source));
  }
  SheetReader reader(table.rows[table.headings], source, stats);
  for (std::size_t i = table.headings + 1; i < table.rows.size(); ++i) reader.add_row(table.rows[i], sheet);
  reader.remark_on_columns(sheet);
  if (sheet.rows.empty())
    throw InputError(
        fmt::format("{} has no units under its headings; give each a row, with its name and type.", source));
  return sheet;
}

}  // namespace vedette
