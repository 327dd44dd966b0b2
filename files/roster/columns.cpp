// What each column means. Many headings have several meanings, which its cells and its neighbours tell apart.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "files/roster/limits.h"
#include "files/roster/reading.h"
#include "files/stand_file.h"
#include "model/limits.h"

namespace vedette {
namespace {

using Column = RosterColumn;

bool is_any(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// What most of a column's cells are. A total or a slip among them must not change it.
struct Content {
  std::vector<std::string> cells;  ///< The first that are not blank.
  bool numbers = false;
  bool sizes = false;  ///< Such as no count could be: "60x40", "25 round".
  bool rolls = false;  ///< "4+".
  bool yes_or_no = false;
  double middle = 0;  ///< Of its numbers.

  bool words() const { return !cells.empty() && !numbers && !sizes; }
  template <typename Test>
  bool mostly(const Test& test) const {
    return 2 * std::ranges::count_if(cells, test) > std::ssize(cells);
  }
};

Content content_of(std::span<const TableRow> rows, std::size_t column, ColumnReading& reading) {
  constexpr std::size_t kEnough = 25;
  Content content;
  std::vector<double> numbers;
  for (const TableRow& row : rows) {
    const std::string& cell = row.cell(column);
    if (is_blank(cell)) continue;
    if (content.cells.empty()) reading.first_row = row.number;
    if (reading.sample.size() < 3 && std::ranges::count(reading.sample, shortened(cell)) == 0)
      reading.sample.push_back(shortened(cell));
    content.cells.emplace_back(first_letters(cell, kLongestName));
    if (is_number(cell))
      RosterCell{content.cells.back()}.reads_as(
          [&](const RosterCell& each) { numbers.push_back(each.number()); });
    if (content.cells.size() == kEnough) break;
  }
  std::ranges::sort(numbers);
  if (!numbers.empty()) content.middle = numbers[(numbers.size() - 1) / 2];
  content.numbers = content.mostly(is_number);
  content.sizes = content.mostly([](const std::string& cell) {
    return !is_number(cell) && cell.find_first_of("0123456789") != std::string::npos &&
           RosterCell{cell}.reads_as(
               [](const RosterCell& each) { each.size(kSmallestBaseMm, kLongestBaseMm); });
  });
  content.rolls =
      content.mostly([](const std::string& cell) { return is_number(cell) && cell.ends_with('+'); });
  content.yes_or_no =
      content.mostly([](const std::string& cell) { return RosterCell{cell}.yes_or_no().has_value(); });
  return content;
}

class ColumnReader {
 public:
  ColumnReader(const TableRow& headings, std::span<const TableRow> rows, const RosterOptions& options,
               std::vector<ColumnReading>& columns)
      : headings_(headings), options_(options), columns_(columns) {
    std::size_t count = headings.cells.size();
    for (const TableRow& row : rows) count = std::max(count, row.cells.size());
    columns_.resize(count);
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < count; ++i) {
      ++uses[lower_case(shortened(headings.cell(i)))];
      columns_[i].label = shortened(headings.cell(i));
      columns_[i].heading = read_heading(headings.cell(i));
      contents_.push_back(content_of(rows, i, columns_[i]));
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::string& label = columns_[i].label;
      columns_[i].key = !label.empty() && uses[lower_case(label)] == 1 ? label : "column " + column_letter(i);
      if (!label.empty()) labels_.insert(lower_case(label));
    }
  }

  void read(std::size_t own_columns) {
    for (std::size_t i = 0; i < columns_.size(); ++i) take_heading(i, own_columns == 0 || i < own_columns);
    for (std::size_t i = 0; i < columns_.size(); ++i) take_choice(i);
    if (own_columns == 0) {
      each_unchosen(&ColumnReader::weigh_by_cells);
      each_unchosen(&ColumnReader::weigh_by_neighbours);
      each_unchosen(&ColumnReader::weigh_unknown);
      find_names();
    }
    settle_rivals();
    key_stats();
  }

 private:
  void each_unchosen(void (ColumnReader::*weigh)(std::size_t)) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (!columns_[i].chosen && !contents_[i].cells.empty()) (this->*weigh)(i);
    }
  }

  /// Whether a column other than this one means that, and has anything in it.
  bool other_is(std::size_t self, Column column) const {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (i != self && columns_[i].column == column && !contents_[i].cells.empty()) return true;
    }
    return false;
  }

  bool has_stat_line() const {
    return std::ranges::count_if(columns_, [](const ColumnReading& each) {
             return is_any(each.heading.words,
                           {"m", "ws", "bs", "s", "t", "a", "i", "ld", "sv", "oc", "f", "c", "fight",
                            "defence", "defense", "toughness", "wounds", "attacks", "courage"});
           }) > 1;
  }

  bool rules_read(std::size_t i) const {
    return std::ranges::count(options_.words.stats, stat_key(headings_.cell(i))) > 0;
  }

  void make(std::size_t i, std::optional<Column> column, Doubt doubt = {}) {
    ColumnReading& reading = columns_[i];
    reading.column = column;
    reading.stat = column                  ? ""
                   : reading.label.empty() ? "column_" + lower_case(column_letter(i))
                                           : stat_key(headings_.cell(i));
    reading.doubt = std::move(doubt);
  }

  void take_heading(std::size_t i, bool may_be_own) {
    ColumnReading& reading = columns_[i];
    if (reading.label.empty()) return;
    // Where the rules have a stat called Strength, that is not another word for figures.
    const bool is_own = may_be_own && (reading.heading.rank == 0 || !rules_read(i));
    make(i, is_own ? reading.heading.column : std::nullopt);
  }

  void take_choice(std::size_t i) {
    const auto& choices = options_.choices.columns;
    const std::string* said = choice_for(choices, columns_[i].key);
    if (said == nullptr) said = choice_for(choices, "column " + column_letter(i));
    // A heading such as "A", for attacks, comes before a column's letter.
    if (said == nullptr && !labels_.contains(lower_case(column_letter(i))))
      said = choice_for(choices, column_letter(i));
    if (said == nullptr) return;
    const std::string word = plain_word(*said);
    const std::optional<Column> column = read_heading(word).column;
    if (!column && word != "stat" && word != "out") {
      throw InputError(fmt::format(R"(Column {} cannot be "{}"; {}.)", column_letter(i), shortened(*said),
                                   suggest(word, column_meanings())));
    }
    make(i, column);
    if (word == "out") columns_[i].stat.clear();
    columns_[i].chosen = true;
  }

  void weigh_by_cells(std::size_t i) {
    const Content& content = contents_[i];
    const Heading& heading = columns_[i].heading;
    const std::string& word = heading.words;
    if (!columns_[i].column) return;
    const bool in_mm = content.numbers && heading.unit_mm == 0;
    const bool is_count = content.numbers || content.mostly([](const std::string& cell) {
      return RosterCell{cell}.reads_as([](const RosterCell& each) { each.count(0, 1000); });
    });
    if (is_any(word, {"w", "d"}) && heading.unit_mm == 0 && !content.sizes) {
      if (!in_mm || content.middle < 15 || has_stat_line()) make(i, {});
    } else if (is_any(word, {"bases", "stands", "unit size"}) && content.sizes) {
      make(i, Column::kBase, {"holds sizes, and so is taken for the size of one base"});
    } else if (word == "model" && content.words()) {
      make(i, other_is(i, Column::kUnit) ? std::nullopt : std::optional(Column::kUnit));
    } else if (is_any(word, {"size", "unit size", "strength", "figure", "fig"}) && content.words() &&
               !is_count) {
      make(i, {}, {"holds words, and so is kept as a stat"});
    } else if (word == "strength" && (has_stat_line() || content.rolls)) {
      make(i, {});
    } else if (word == "frontage" && in_mm && content.middle < kSmallestBaseMm) {
      make(i, {}, {"is too small to be in millimetres, and so is kept as a stat"});
    } else if (word == "units" && content.numbers) {
      make(i, {},
           {content.middle > 1 ? "is kept as a stat: each row makes one unit, so give each a row" : "",
            content.middle > 1});
    } else if (word == "troops" && content.numbers && !other_is(i, Column::kFigures)) {
      make(i, Column::kFigures, {"holds numbers, and so is taken for figures"});
    } else if (is_any(word, {"command", "order", "class", "rating", "grade", "force", "quality"})) {
      const bool is_known =
          std::ranges::count(options_.words.qualities, lower_case(content.cells.front())) > 0;
      const bool is_flag = word == "command" && content.yes_or_no;
      if (!is_known && (content.rolls || is_flag || (content.numbers && word != "quality")))
        make(i, {}, {is_flag ? "is kept as a stat" : "holds numbers, and so is kept as a stat"});
    }
  }

  void weigh_by_neighbours(std::size_t i) {
    const Content& content = contents_[i];
    const Heading& heading = columns_[i].heading;
    const std::string& word = heading.words;
    if (!columns_[i].column) return;
    const bool has_figures = other_is(i, Column::kFigures);
    const bool has_base =
        other_is(i, Column::kBase) || other_is(i, Column::kWidth) || other_is(i, Column::kDiameter);
    if (word == "size" && !content.sizes && heading.unit_mm == 0) {
      if (has_figures && (has_base || content.middle < kSmallestBaseMm)) {
        make(i, {}, {"is kept as a stat"});
      } else if (has_figures) {
        make(i, Column::kBase, {"is taken for the size of a base, in millimetres"});
      } else if (has_base) {
        make(i, Column::kFigures, {"is taken for the number of figures"});
      } else {
        make(i, Column::kFigures, {"may be the number of figures, of stands, or the size of a base", true});
      }
    } else if (is_any(word, {"qty", "quantity"})) {
      if (!other_is(i, Column::kStands)) {
        columns_[i].doubt = {"is taken for the number of stands, and not of figures or of units"};
      } else {
        make(i, has_figures ? std::nullopt : std::optional(Column::kFigures),
             {has_figures ? "is kept as a stat: each row makes one unit"
                          : "is taken for the number of figures"});
      }
    } else if (is_any(word, {"men", "strength"}) && !has_figures && content.middle > 60) {
      columns_[i].doubt =
          content.middle > 1000
              ? Doubt{"is too large for figures, and may be a stat", true}
              : Doubt{"is taken for the number of figures, though it looks like the men that they stand for"};
    } else if (word == "strength" && !has_figures) {
      columns_[i].doubt = {"is taken for the number of figures"};
    } else if (word == "frontage" && (other_is(i, Column::kBase) || other_is(i, Column::kDiameter))) {
      make(i, {});
    } else if (word == "frontage" && other_is(i, Column::kStands)) {
      columns_[i].doubt = {"is taken for the width of one stand, and not of the unit"};
    } else if (word == "stand" && content.numbers && content.middle < kSmallestBaseMm &&
               heading.unit_mm == 0) {
      make(i, Column::kStands, {"is taken for the number of stands"});
    }
  }

  void weigh_unknown(std::size_t i) {
    ColumnReading& reading = columns_[i];
    const Content& content = contents_[i];
    if (headings_.cells.empty()) return guess_from_cells(i);
    if (reading.label.empty()) {
      // In text, a cell past the last heading is often half of one that held a comma.
      const bool is_past = i >= headings_.width;
      reading.doubt = {
          is_past
              ? fmt::format(
                    R"(has "{}", which is under no heading, as when a cell holds a comma and is not in quotation marks)",
                    reading.sample.front())
              : "has no heading, and is left out",
          is_past};
      return;
    }
    if (reading.heading.column || rules_read(i)) return;
    const std::string& word = reading.heading.words;
    const bool lacks_counts = !other_is(i, Column::kFigures) && !other_is(i, Column::kStands);
    const auto mentions = [&](std::string_view part) { return word.find(part) != std::string::npos; };
    if (content.numbers && lacks_counts &&
        (word.empty() || is_any(word, {"n", "nr", "amount", "total", "anzahl", "nombre"}) ||
         mentions("fig") || mentions("model")))
      reading.doubt = {"is kept as a stat, though it may be the number of figures or of stands"};
    if (content.sizes && mentions("bas") && !other_is(i, Column::kBase))
      reading.doubt = {"is kept as a stat, though it may be the size of a base"};
    std::vector<std::string> known = options_.words.stats;
    for (std::size_t column = 0; column < static_cast<std::size_t>(Column::kCount); ++column) {
      if (!other_is(i, static_cast<Column>(column)))
        known.push_back(column_name(static_cast<Column>(column)));
    }
    const std::string* meant = word.size() > 4 ? nearest_word(word, known) : nullptr;
    if (meant != nullptr && meant->substr(0, 2) == word.substr(0, 2))
      reading.doubt = {fmt::format(R"(is kept as a stat; if it is misspelt, write "{}")", *meant)};
  }

  void guess_from_cells(std::size_t i) {
    const Content& content = contents_[i];
    const auto holds = [&](const std::vector<std::string>& known) {
      return !known.empty() && content.mostly([&](const std::string& cell) {
        return RosterCell{cell}.reads_as([&](const RosterCell& each) { each.word(known); });
      });
    };
    const auto guess = [&](Column column) {
      if (columns_[i].column || other_is(i, column)) return;
      make(i, column, {fmt::format("has no heading, and is taken for the {}", column_name(column))});
    };
    const auto has_a_shape = [](const std::string& cell) {
      WrittenSize size;
      RosterCell{cell}.reads_as(
          [&](const RosterCell& each) { size = each.size(kSmallestBaseMm, kLongestBaseMm); });
      return size.round || size.second_mm || cell.ends_with("mm");
    };
    // One length in inches is more likely a move or a range.
    if (content.mostly(has_a_shape)) guess(Column::kBase);
    if (content.words() && !other_is(i, Column::kUnit)) {
      guess(Column::kUnit);
      // Any text at all would pass for a list of names.
      columns_[i].doubt.blocks = columns_.size() == 1;
    }
    const RosterWords& words = options_.words;
    if (holds(words.types)) guess(Column::kType);
    if (holds(words.weapons)) guess(Column::kWeapon);
    if (holds(words.formations)) guess(Column::kFormation);
    if (holds(words.qualities)) guess(Column::kQuality);
    if (content.words() && words.types.empty() && i > 0 && columns_[i - 1].column == Column::kUnit)
      guess(Column::kType);
    if (columns_[i].column) return;
    const bool may_count =
        content.numbers && !content.rolls && !(other_is(i, Column::kFigures) && other_is(i, Column::kStands));
    make(i, {},
         {may_count ? "has no heading, and may be figures, stands or a stat"
                    : "has no heading, and is kept as a stat",
          may_count});
  }

  /// With no column of names, they are the first words of each row; or else a unit is called by its type.
  void find_names() {
    if (other_is(columns_.size(), Column::kUnit) || other_is(columns_.size(), Column::kId)) return;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (!contents_[i].words() || columns_[i].chosen) continue;
      if (columns_[i].column == Column::kType) return;
      if (columns_[i].column && columns_[i].column != Column::kTroops &&
          columns_[i].column != Column::kNote && columns_[i].column != Column::kFormation)
        continue;
      return make(i, Column::kUnit, {"is taken for the names of the units"});
    }
  }

  /// Where two columns mean the same, the surer has it. Names are joined, as a regiment's is to a
  /// battalion's.
  void settle_rivals() {
    const auto sureness = [&](std::size_t i) {
      const ColumnReading& each = columns_[i];
      return std::tuple(each.chosen, !contents_[i].cells.empty(), each.column == each.heading.column,
                        -static_cast<int>(each.heading.rank));
    };
    std::map<Column, std::size_t> holders;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (!columns_[i].column) continue;
      const Column column = *columns_[i].column;
      const auto [holder, is_first] = holders.emplace(column, i);
      if (is_first) continue;
      const std::size_t rival = holder->second;
      const bool is_repeat = !columns_[i].chosen && same_word(columns_[i].label, columns_[rival].label);
      if (column == Column::kUnit && !is_repeat && columns_[i].heading.words != "title") {
        if (!columns_[i].chosen)
          columns_[i].doubt = {fmt::format(R"(is joined to "{}" to make each name)", columns_[rival].label)};
        continue;
      }
      const std::size_t loser = sureness(i) > sureness(rival) ? rival : i;
      holder->second = i + rival - loser;
      const bool is_tie = sureness(i) == sureness(rival) && !contents_[i].cells.empty();
      const std::string gives =
          fmt::format("column {} gives the {}", column_letter(holder->second), column_name(column));
      make(loser, {},
           {is_tie ? fmt::format(
                         "cannot be that too, since {}; if it starts another list, put that under the first",
                         gives)
                   : "is kept as a stat, since " + gives,
            is_tie});
      if (contents_[loser].cells.empty()) columns_[loser].doubt = {};
    }
  }

  void key_stats() {
    std::set<std::string> keys;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      std::string& key = columns_[i].stat;
      if (key.empty() || contents_[i].cells.empty()) continue;
      if (keys.size() >= kMostStatColumns && !rules_read(i)) {
        key.clear();
        columns_[i].doubt = {fmt::format("is left out, as only {} stats are kept", kMostStatColumns)};
        continue;
      }
      // A file's reader passes over some keys, and takes none that is very long.
      const std::string stem(first_letters(key, 100));
      key = stem;
      for (int number = 2; is_remark_key(key) || !keys.insert(plain_word(key)).second; ++number)
        key = fmt::format("{}_{}", stem, number);
    }
  }

  const TableRow& headings_;
  const RosterOptions& options_;
  std::vector<ColumnReading>& columns_;
  std::vector<Content> contents_;
  std::set<std::string> labels_;
};

}  // namespace

const std::vector<std::string>& column_meanings() {
  static const std::vector<std::string> meanings = [] {
    std::vector<std::string> names{"unit", "figures", "stands", "base", "type", "stat", "out"};
    for (std::size_t column = 0; column < static_cast<std::size_t>(Column::kCount); ++column) {
      const std::string& name = column_name(static_cast<Column>(column));
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
  }();
  return meanings;
}

void read_columns(const TableRow& headings, std::span<const TableRow> rows, std::size_t own_columns,
                  const RosterOptions& options, RosterReading& reading) {
  ColumnReader(headings, rows, options, reading.columns).read(own_columns);
}

}  // namespace vedette
