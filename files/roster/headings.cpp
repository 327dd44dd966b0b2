#include "files/roster/headings.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

/// What each column may be headed, in the order of RosterColumn, and the surest first.
const std::vector<std::vector<std::string>>& heading_names() {
  static const std::vector<std::vector<std::string>> names{
      {"unit", "name", "unit name", "regiment", "regt", "battalion", "bn", "btn", "units", "einheit",
       "unidad", "nom", "title"},
      {"id", "unit id", "code", "ref", "short name"},
      {"side", "army", "nation", "nationality", "faction", "force"},
      {"brigade", "bde", "command"},
      {"type", "unit type", "troop type", "typ", "tipo", "kind", "class"},
      {"weapon", "weapons", "arms", "armament", "armed with"},
      {"formation", "order"},
      {"quality", "grade", "rating"},
      {"troops"},
      {"figures", "figs", "figure", "fig", "total figures", "total figs", "models", "model", "total models",
       "miniatures", "minis", "castings", "figuren", "figurines", "figuras", "unit size", "strength", "men"},
      {"figures per stand", "figures per base", "figs per stand", "figs per base", "models per base",
       "figures base", "figures stand", "figs base", "figs stand", "per base", "per stand"},
      {"stands", "bases", "total stands", "total bases", "elements", "socles", "qty", "quantity"},
      {"base", "base size", "basing", "stand size", "dimensions", "stand", "size"},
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

bool names_units(const Heading& heading) { return heading.column && *heading.column <= RosterColumn::kId; }

bool has_number(const TableRow& row) { return std::ranges::any_of(row.cells, is_number); }

/// As "Width" and "Depth" are, under a "Base" that is merged across them.
bool is_second_line(const TableRow& headings, const TableRow& next) {
  if (next.number != headings.number + 1 || has_number(next)) return false;
  bool is_under_a_gap = false;
  for (std::size_t i = 0; i < next.cells.size(); ++i) {
    if (next.cells[i].empty() || next.is_merged(i)) continue;
    if (names_units(read_heading(headings.cell(i))) ||
        next.cells[i].find_first_of("0123456789") != std::string::npos)
      return false;
    is_under_a_gap = is_under_a_gap || (headings.cell(i).empty() && !next.cell(i - 1).empty());
  }
  return is_under_a_gap;
}

/// The same for two headings that mean the same.
std::string likeness(const std::string& cell) {
  const Heading heading = read_heading(cell);
  if (heading.column == RosterColumn::kUnit) return "unit";
  if (heading.column == RosterColumn::kFigures && heading.words != "men" && heading.words != "strength")
    return "figures";
  if (heading.words == "bases" || heading.words == "stands") return "stands";
  return heading.words.empty() ? lower_case(cell) : fmt::format("{} {}", heading.words, heading.unit_mm);
}

/// Where each cell under a later row of headings belongs; nothing if the row is no headings.
std::vector<std::size_t> places_under(const TableRow& later, TableRow& headings,
                                      std::vector<std::string>& known) {
  if (has_number(later)) return {};
  std::vector<std::size_t> places(kMostRosterColumns + 1);
  std::iota(places.begin(), places.end(), 0);
  std::set<std::size_t> taken;
  std::vector<std::size_t> unknown;
  for (std::size_t i = 0; i < later.cells.size(); ++i) {
    if (later.cells[i].empty()) continue;
    const std::string like = likeness(later.cells[i]);
    std::size_t at = 0;
    while (at < known.size() && (known[at] != like || taken.contains(at))) ++at;
    if (at == known.size()) {
      unknown.push_back(i);
    } else {
      places[i] = at;
      taken.insert(at);
    }
  }
  if (taken.size() < 2 && later.cells != headings.cells && (taken.empty() || columns_named(later) < 2))
    return {};
  for (const std::size_t i : unknown) {
    // "Cavalry" may stand where "Unit" did.
    if (!taken.contains(i) && names_units(read_heading(headings.cell(i)))) continue;
    places[i] = std::min(known.size(), kMostRosterColumns - 1);
    headings.set(places[i], later.cells[i]);
    known.resize(places[i] + 1, likeness(later.cells[i]));
  }
  headings.width = std::max(headings.width, known.size());
  // A cell that has no heading of its own here must not land on another's.
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (later.cell(i).empty() && !known[i].empty()) places[i] = kMostRosterColumns - 1;
  }
  return places;
}

void move_cells(TableRow& row, const std::vector<std::size_t>& places) {
  std::vector<std::string> cells = std::exchange(row.cells, {});
  for (std::size_t i = 0; i < cells.size(); ++i) row.set(places[i], std::move(cells[i]));
  for (std::size_t& column : row.merged) column = places[column];
  for (std::size_t& column : row.dates) column = places[column];
}

}  // namespace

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
  static const auto columns = [] {
    std::map<std::string, std::pair<RosterColumn, std::size_t>> by_name;
    for (std::size_t column = 0; column < heading_names().size(); ++column) {
      for (std::size_t rank = 0; rank < heading_names()[column].size(); ++rank)
        by_name[with_replaced(heading_names()[column][rank], " ", "")] = {static_cast<RosterColumn>(column),
                                                                          rank};
    }
    return by_name;
  }();
  if (const auto known = columns.find(with_replaced(heading.words, " ", "")); known != columns.end())
    std::tie(heading.column, heading.rank) = known->second;
  return heading;
}

const std::string& column_name(RosterColumn column) {
  return heading_names()[static_cast<std::size_t>(column)].front();
}

std::string stat_key(std::string_view name) {
  const std::string words = read_heading(name).words;
  return with_replaced(words.empty() ? plain_word(first_letters(name, kLongestName)) : words, " ", "_");
}

bool is_blank(const std::string& cell) {
  return cell.empty() || cell == "-" || cell == "–" || cell == "—" ||
         (cell.size() == 3 && same_word(cell, "n/a"));
}

bool is_number(const std::string& cell) {
  return cell.find_first_of("0123456789") != std::string::npos &&
         cell.find_first_not_of("0123456789.,+- ") == std::string::npos;
}

std::size_t columns_named(const TableRow& row) {
  std::set<RosterColumn> named;
  for (const std::string& cell : row.cells) {
    if (const std::optional<RosterColumn> column = read_heading(cell).column) named.insert(*column);
  }
  const bool has_units = !named.empty() && *named.begin() <= RosterColumn::kId;
  const bool starts_with_units = same_word(row.cell(0), "unit") || same_word(row.cell(0), "name");
  const bool looks_so =
      has_number(row) ? starts_with_units || (has_units && named.size() > 1) : has_units || named.size() > 1;
  return looks_so ? named.size() : 0;
}

std::optional<std::size_t> find_headings(const std::vector<TableRow>& rows) {
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostTitleRows); ++i) {
    const std::size_t named = columns_named(rows[i]);
    if (named <= most) continue;
    most = named;
    best = i;
    // With units under it, it is the first table, whatever a later one names.
    if (named > 1 && 3 * named >= 2 * rows[i].filled() && i + 1 < rows.size() && has_number(rows[i + 1]) &&
        rows[i + 1].filled() > 1 && std::ranges::any_of(rows[i].cells, [](const std::string& cell) {
          return names_units(read_heading(cell)) && !cell.ends_with(':');
        }))
      break;
  }
  if (best) return best;
  // Headings in words that are not known still stand over numbers and are none themselves.
  for (std::size_t i = 0; i + 1 < std::min(rows.size(), kMostTitleRows) && !has_number(rows[i]); ++i) {
    bool is_over_numbers = false;
    for (std::size_t column = 0; column < rows[i].cells.size(); ++column)
      is_over_numbers =
          is_over_numbers || (!is_blank(rows[i].cells[column]) && is_number(rows[i + 1].cell(column)));
    if (is_over_numbers && rows[i].filled() > 1) return i;
  }
  return std::nullopt;
}

void unify_headings(std::vector<TableRow>& rows, std::size_t first) {
  TableRow& headings = rows[first];
  std::size_t next = first + 1;
  if (next < rows.size() && is_second_line(headings, rows[next])) {
    for (std::size_t i = 0; i < rows[next].cells.size(); ++i) headings.set(i, rows[next].cells[i]);
    headings.width = std::max(headings.width, headings.cells.size());
    rows[next++].cells.clear();
  }
  std::vector<std::string> known;
  known.reserve(headings.cells.size());
  for (const std::string& cell : headings.cells) known.push_back(likeness(cell));
  std::vector<std::size_t> places;
  for (; next < rows.size(); ++next) {
    if (std::vector<std::size_t> changed = places_under(rows[next], headings, known); !changed.empty()) {
      places = std::move(changed);
      rows[next].cells.clear();
    } else if (!places.empty()) {
      move_cells(rows[next], places);
    }
  }
  std::erase_if(rows, [](const TableRow& row) { return row.cells.empty(); });
}

}  // namespace vedette
