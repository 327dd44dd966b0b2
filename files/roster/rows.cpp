// What each row is: a unit, more of one, a brigade's name, or a total or a caption that is left out.

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "files/roster/reading.h"
#include "files/roster/roster_line.h"
#include "model/limits.h"

namespace vedette {
namespace {

using Column = RosterColumn;
using Line = RosterLine;
using enum RowMeaning;

struct Verdict {
  RowMeaning meaning = kOut;
  Doubt doubt;
  std::optional<std::size_t> joins;  ///< The unit that it is more of, if not the one above.
  bool is_total = false;
};

class RowReader {
 public:
  RowReader(std::span<const TableRow> rows, const RosterOptions& options, const Game& earlier,
            RosterReading& reading)
      : options_(options), reading_(reading), lines_(lines_of(rows, reading.columns, options.source)) {
    const bool has_names = reading.has(Column::kUnit) || reading.has(Column::kId);
    for (Line& line : lines_) {
      if (!has_names && line.own.contains(Column::kType)) {
        line.row[Column::kUnit] = line.row[Column::kType];
        line.own.insert(Column::kUnit);
        if (says_total(line.text(Column::kType))) line.own.erase(Column::kType);
      }
      names_.insert(lower_case(line.text(Column::kUnit)));
      has_types_ = has_types_ || line.own.contains(Column::kType);
      has_counts_ = has_counts_ || line.has_counts();
    }
    for (const Unit& unit : earlier.units)
      earlier_stands_.emplace(lower_case(unit.name), unit.stands.size() + unit.unmarked_stands.size());
    move_names_down();
    find_grouping_columns();
  }

  void read() {
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      Line& line = lines_[i];
      RowReading& shown =
          reading_.rows.emplace_back(RowReading{.number = line.row.number, .sample = sample_of(line)});
      shown.key = fmt::format("{} #{}", shown.sample, ++uses[shown.sample]);
      const std::optional<RowMeaning> chosen = choice_of(shown);
      Verdict verdict = chosen ? Verdict{*chosen} : judge(i);
      if (verdict.meaning == kMore && units_.empty()) verdict = {kUnit};
      if (!chosen && verdict.doubt.text.empty() && verdict.meaning <= kMore)
        verdict.doubt = lesser_doubt(line, verdict);
      shown.meaning = verdict.meaning;
      shown.doubt = verdict.doubt;
      take(line, verdict, chosen.has_value());
    }
    for (const auto& [column, rows] : filled_down_) {
      reading_.remarks.push_back(fmt::format(
          R"({}: a blank {} is taken to be the one above, as under a merged cell, in row {}{}; write "-" where there is none.)",
          options_.source, column_name(column), rows.front(),
          rows.size() > 1 ? fmt::format(" and {} more", rows.size() - 1) : ""));
    }
  }

 private:
  struct Gathered {
    std::size_t first_row = 0;  ///< In `kept`.
    std::size_t stands = 0;
  };
  /// Where a stretch of rows begins that a total might be of.
  struct Start {
    Counts before{};
    std::size_t rows = 0;
  };

  static std::string sample_of(const Line& line) {
    if (!line.row.kind.empty())
      return fmt::format("{} {}, in {}", line.text(Column::kFigures), shortened(line.row.kind),
                         shortened(line.text(Column::kUnit)));
    std::string sample;
    for (const std::string& cell : line.typed->cells) {
      if (!cell.empty() && letter_count(sample) < 60)
        sample += (sample.empty() ? "" : ", ") + shortened(cell);
    }
    return sample;
  }

  std::optional<RowMeaning> choice_of(const RowReading& shown) const {
    const auto& choices = options_.choices.rows;
    auto said = choices.find(shown.key);
    if (said == choices.end()) said = choices.find(std::to_string(shown.number));
    if (said == choices.end()) return std::nullopt;
    const auto meaning = std::ranges::find(row_meanings(), plain_word(said->second));
    if (meaning == row_meanings().end()) {
      throw InputError(fmt::format(R"(Row {} cannot be "{}"; {}.)", shown.number, shortened(said->second),
                                   suggest(said->second, row_meanings())));
    }
    return static_cast<RowMeaning>(meaning - row_meanings().begin());
  }

  /// Some lists give a unit's name a row to itself, with its stands in the rows under it.
  void move_names_down() {
    for (std::size_t i = 0; i + 1 < lines_.size(); ++i) {
      Line& line = lines_[i];
      Line& next = lines_[i + 1];
      const std::string& name = line.text(Column::kUnit);
      if (line.own != std::set{Column::kUnit} || !line.row.stats.empty() || next.is_named() ||
          !next.describes_troops() || says_brigade(name) || says_total(name) || name.starts_with('#'))
        continue;
      line.names_the_next = true;
      next.row[Column::kUnit].text = name;
      next.own.insert(Column::kUnit);
    }
  }

  /// Text keeps a merged cell only in its first row. So a brigade, or a word to the left of the names, runs
  /// on down the blanks under it, unless the list shows that it repeats or merges what it means to.
  void find_grouping_columns() {
    const bool has_names = reading_.has(Column::kUnit);
    bool is_left = true;
    for (std::size_t i = 0; i < reading_.columns.size() && !reading_.from_builder; ++i) {
      const std::optional<Column> column = reading_.columns[i].column;
      is_left = is_left && column != Column::kUnit;
      if (column != Column::kBrigade &&
          !(is_left && has_names && column >= Column::kType && column <= Column::kTroops))
        continue;
      bool repeats = false;
      for (std::size_t row = 1; row < lines_.size(); ++row) {
        const Line& line = lines_[row];
        repeats = repeats || line.typed->is_merged(i) ||
                  (line.is_named() && !line.text(*column).empty() &&
                   line.text(*column) == lines_[row - 1].text(*column));
      }
      if (!repeats) grouping_[*column] = i;
    }
  }

  /// Whether the counts are those of the last rows, from some start, and at least so many of them.
  bool adds_up(const Counts& counts, std::size_t least_rows) const {
    return std::ranges::any_of(starts_, [&](const Start& start) {
      const auto agrees = [&](std::size_t i) {
        return counts[i] == 0 || counts[i] == sum_[i] - start.before[i];
      };
      return reading_.kept.size() >= start.rows + least_rows && agrees(0) && agrees(1);
    });
  }

  bool heads_its_sum(std::size_t head) const {
    Counts left = lines_[head].counts;
    for (std::size_t i = head + 1; i < std::min(lines_.size(), head + 100); ++i) {
      for (std::size_t k = 0; k < left.size(); ++k)
        left[k] -= lines_[head].counts[k] > 0 ? lines_[i].counts[k] : 0;
      if (left == Counts()) return i > head + 1;
    }
    return false;
  }

  Verdict judge(std::size_t index) const {
    const Line& line = lines_[index];
    if (reading_.from_builder) return {line.is_named() || !listed_unit_ ? kUnit : kMore, {}, listed_unit_};
    if (line.names_the_next) return {kOut, {"is taken for the name of the unit in the row under it"}};
    const std::string& first = line.typed->cell(0);
    const bool is_error = first == "#N/A" || first.ends_with('!') || first.ends_with('?');
    if (first.starts_with('#') && !is_number(first.substr(1, 1)) && !is_error) return {kOut};
    Verdict total{kOut, {"is taken for a total, and left out"}, {}, true};
    if (line.typed->sums && !(line.is_named() && line.describes_troops())) return total;
    const std::string& name = line.text(Column::kUnit);
    if (line.is_named() && says_total(name + ' ' + line.text(Column::kId)))
      return line.own.contains(Column::kType) ? Verdict{kOut, {"may be a total, or a unit", true}, {}, true}
                                              : total;
    if (!line.is_named() && std::ranges::any_of(line.typed->cells, says_total)) return total;
    if (!line.is_named()) {
      const Verdict verdict = judge_nameless(line);
      const bool is_orphan = verdict.meaning == kMore && !listed_unit_ && !units_.empty();
      return is_orphan ? Verdict{kOut, {"has no name, and follows a row that is no unit", true}} : verdict;
    }
    if (!line.describes_troops()) {
      if (const std::optional<Verdict> caption = judge_caption(index)) return *caption;
    }
    return judge_named(line);
  }

  /// Whether a row of another type or weapon cannot be the same men again, as a swapped model's are.
  bool has_other_men(const Line& line, std::size_t unit) const {
    const RosterRow& first = reading_.kept[units_[unit].first_row];
    const auto differs = [&](Column column) {
      return line.own.contains(column) && !first[column].empty() &&
             !same_word(line.text(column), first[column].text);
    };
    return differs(Column::kFigures) && !line.own.contains(Column::kFormation) &&
           (differs(Column::kType) || differs(Column::kWeapon));
  }

  Verdict judge_nameless(const Line& line) const {
    if (line.describes_troops()) {
      if (!units_.empty() && has_other_men(line, current_))
        return {
            kMore,
            {"has no name but other figures, and may be more of the unit above or a unit of its own", true}};
      const bool may_be_its_own = line.own.contains(Column::kType) || line.own.contains(Column::kWeapon);
      return {kMore,
              {may_be_its_own && !line.own.contains(Column::kFormation)
                   ? "has no name, and is taken for more of the unit above"
                   : ""}};
    }
    if (!line.own.contains(Column::kFigures) && !line.own.contains(Column::kStands)) {
      if (line.own.contains(Column::kBrigade)) return {kBrigade};
      return {kOut, {line.own.contains(Column::kSide) ? "" : "has no name and no troops, and is left out"}};
    }
    if (line.has_counts() && adds_up(line.counts, has_totals_ ? 1 : 2))
      return {kOut, {"adds up the rows above it, and so is taken for a total and left out"}, {}, true};
    // A total may be out of date, or of one row.
    const bool is_large = line.counts[0] > most_[0] || line.counts[1] > most_[1] || adds_up(line.counts, 1);
    if (is_large || !line.has_counts())
      return {kOut, {"has no name, and may be a total or more of the unit above", true}, {}, true};
    return {kMore, {"has no name, and is taken for more of the unit above"}};
  }

  /// Of a row that has a name, and nothing else but perhaps counts.
  std::optional<Verdict> judge_caption(std::size_t index) const {
    const Line& line = lines_[index];
    const bool is_brigade = says_brigade(line.text(Column::kUnit));
    const bool is_bare = line.own.size() == 1 || (line.own.size() == 2 && line.own.contains(Column::kNote));
    const bool is_last = index + 1 == lines_.size();
    Verdict brigade{kBrigade, {"is taken for a heading, and names the brigade of the units under it"}};
    if (is_bare && is_brigade && !is_last && (has_types_ || has_counts_)) return brigade;
    if (is_bare && has_types_ && !grouping_.contains(Column::kType))
      return Verdict{kOut, {"is taken for a heading, and left out"}};
    if (is_bare && has_counts_)
      return Verdict{kUnit, {"has only a name, and is taken for a unit and not a heading"}};
    if (!line.has_counts()) return std::nullopt;
    const bool lacks_type =
        has_types_ && line.text(Column::kType).empty() && !grouping_.contains(Column::kType);
    const bool is_suspect = is_brigade || lacks_type || says_whole_army(line.text(Column::kUnit));
    if (is_suspect && heads_its_sum(index))
      return is_brigade ? brigade
                        : Verdict{kOut, {"adds up the rows under it, and may be a heading or a unit", true}};
    if (is_suspect && adds_up(line.counts, 2))
      return Verdict{kOut, {"adds up the rows above it, and may be a total or a unit", true}, {}, true};
    // Twelve and twelve often make twenty-four, but a longer sum at the foot is seldom chance.
    if (is_last && adds_up(line.counts, 3) && line.counts[0] + line.counts[1] > most_[0] + most_[1])
      return Verdict{kUnit, {"adds up the rows above it, and is taken for a unit and not a total"}};
    return std::nullopt;
  }

  std::tuple<std::string, Column, std::string> key_of(const Line& line, Column column) const {
    const std::string& side = line.text(Column::kSide);
    return {lower_case(side.empty() ? side_ : side), column, lower_case(line.text(column))};
  }

  std::string brigade_of(const Line& line) const {
    if (!line.text(Column::kBrigade).empty()) return line.text(Column::kBrigade);
    const auto column = grouping_.find(Column::kBrigade);
    const bool runs_on =
        column != grouping_.end() ? line.typed->cell(column->second).empty() : brigade_is_a_caption_;
    return runs_on ? brigade_ : "";
  }

  /// The last unit that has this row's id or else its name, and its side and brigade.
  std::optional<std::size_t> namesake_of(const Line& line) const {
    const auto alike =
        units_with_.find(key_of(line, line.text(Column::kId).empty() ? Column::kUnit : Column::kId));
    if (alike == units_with_.end()) return std::nullopt;
    const std::string brigade = brigade_of(line);
    const auto found = std::find_if(alike->second.rbegin(), alike->second.rend(), [&](std::size_t unit) {
      return brigade.empty() ||
             same_word(brigade, reading_.kept[units_[unit].first_row][Column::kBrigade].text);
    });
    return found != alike->second.rend() ? std::optional(*found) : std::nullopt;
  }

  Verdict judge_named(const Line& line) const {
    const std::optional<std::size_t> namesake = namesake_of(line);
    if (!namesake) return {kUnit};
    if (!line.text(Column::kId).empty()) return {kMore, {}, namesake};
    const RosterRow& other = reading_.kept[units_[*namesake].first_row];
    const auto differs = [&](std::initializer_list<Column> columns) {
      return std::ranges::any_of(columns, [&](Column column) {
        return !line.row[column].empty() && !same_word(line.text(column), other[column].text);
      });
    };
    const std::string has_name = fmt::format("has the name of row {}", other.number);
    Verdict more{kMore, {has_name + ", and is taken for more of that unit"}, namesake};
    // An army that was made with them as one unit has its markers glued on so.
    const auto before = earlier_stands_.find(lower_case(line.text(Column::kUnit)));
    if (before != earlier_stands_.end() && before->second >= units_[*namesake].stands + stands_of(line))
      return more;
    if (!differs({Column::kQuality, Column::kTroops})) {
      if (differs({Column::kFormation})) return more;
      if (differs({Column::kType, Column::kWeapon}))
        return {kUnit,
                {has_name + ", and may be another unit or a model that is swapped for that one", true}};
      if (differs({Column::kBase, Column::kWidth, Column::kDepth, Column::kDiameter})) return more;
    }
    return {kUnit, {has_name + ", and is taken for another unit"}};
  }

  Doubt lesser_doubt(const Line& line, const Verdict& verdict) const {
    if (!line.typed->doubt.empty()) return {line.typed->doubt};
    for (const std::size_t column : line.typed->dates) {
      if (reading_.columns.size() > column && reading_.columns[column].meaning() != "out" &&
          !reading_.columns[column].heading.words.starts_with("date"))
        return {
            fmt::format("has a date in column {}, which the spreadsheet may have made of something like 1/24",
                        column_letter(column))};
    }
    if (verdict.meaning != kUnit || reading_.from_builder) return {};
    if (has_multiplier(line.text(Column::kUnit)))
      return {"is taken for one unit, whatever its name says; give each a row"};
    for (const Column column : kCounted) {
      if (!line.row[column].empty() && !line.own.contains(column))
        return {fmt::format("shares a merged cell with the unit above, and is given as many {} again",
                            column_name(column))};
    }
    return {};
  }

  static std::size_t stands_of(const Line& line) { return std::max(1L, line.counts[1]); }

  void mark_start() {
    if (starts_.back().rows != reading_.kept.size()) starts_.push_back({sum_, reading_.kept.size()});
  }

  void take(Line& line, const Verdict& verdict, bool chosen) {
    has_totals_ = has_totals_ || verdict.is_total;
    if (verdict.meaning == kBrigade) {
      brigade_ = line.text(Column::kBrigade).empty() ? line.text(Column::kUnit) : line.text(Column::kBrigade);
      if (brigade_.empty()) brigade_ = line.typed->first_filled();
      brigade_is_a_caption_ = true;
    } else if (verdict.meaning == kOut && !verdict.is_total && !chosen && line.is_named() &&
               !line.names_the_next && brigade_is_a_caption_) {
      brigade_.clear();
    }
    if (!verdict.is_total && !line.text(Column::kSide).empty()) {
      if (!side_.empty() && !same_word(side_, line.text(Column::kSide)) && verdict.meaning != kBrigade)
        brigade_.clear();
      side_ = line.text(Column::kSide);
    }
    if (verdict.meaning > kMore && line.is_named()) listed_unit_.reset();
    if (verdict.meaning > kMore) return mark_start();
    if (verdict.meaning == kUnit) start_unit(line);
    if (verdict.meaning == kMore) join_unit(line, verdict.joins.value_or(current_), chosen);
    line.row.unit = current_;
    if (line.is_named() || !listed_unit_) listed_unit_ = current_;
    units_[current_].stands += stands_of(line);
    for (std::size_t i = 0; i < sum_.size(); ++i) {
      sum_[i] += line.counts[i];
      most_[i] = std::max(most_[i], line.counts[i]);
    }
    reading_.kept.push_back(std::move(line.row));
  }

  void start_unit(Line& line) {
    mark_start();
    RosterRow& row = line.row;
    std::string& name = row[Column::kUnit].text;
    if (!line.is_named()) {
      row[Column::kId].text.clear();
      if (!row.kind.empty()) name = row.kind;
      if (name.empty()) name = line.text(Column::kType);
      if (name.empty() && !units_.empty()) name = reading_.kept[units_[current_].first_row].listed_name;
    }
    const bool is_twin = row[Column::kId].empty() && namesake_of(line).has_value();
    const std::string brigade = brigade_of(line);
    if (!brigade.empty() && row[Column::kBrigade].empty() && !brigade_is_a_caption_)
      filled_down_[Column::kBrigade].push_back(row.number);
    if (!row[Column::kBrigade].empty()) brigade_is_a_caption_ = false;
    if (!brigade.empty() || !brigade_is_a_caption_) brigade_ = brigade;
    row[Column::kBrigade].text = brigade;
    row[Column::kSide].text = side_;
    for (const auto& [column, place] : grouping_) {
      if (column == Column::kBrigade || units_.empty() || !line.typed->cell(place).empty()) continue;
      row[column] = reading_.kept[units_[current_].first_row][column];
      if (!row[column].empty()) filled_down_[column].push_back(row.number);
    }
    current_ = units_.size();
    units_.push_back({reading_.kept.size()});
    for (const Column column : {Column::kId, Column::kUnit})
      units_with_[key_of(line, column)].push_back(current_);
    row.listed_name = name;
    // Players must be able to tell which is meant.
    int& number = last_numbers_.emplace(lower_case(name), 1).first->second;
    while (is_twin && !name.empty() && !names_.insert(lower_case(name)).second)
      name = fmt::format("{} {}", first_letters(row.listed_name, kLongestName - 6), ++number);
    names_.insert(lower_case(name));
  }

  void join_unit(Line& line, std::size_t unit, bool chosen) {
    current_ = unit;
    // What is merged with the row above has been counted there.
    for (const Column column : {Column::kFigures, Column::kStands, Column::kMarker, Column::kNote}) {
      if (!line.own.contains(column)) line.row[column].text.clear();
    }
    if (reading_.from_builder) line.row.stats.clear();
    // An officer who is put in a unit becomes one of it, and no model to swap for it.
    const std::string& name = reading_.kept[units_[unit].first_row].listed_name;
    const bool has_other_name = chosen && line.is_named() && !same_word(line.text(Column::kUnit), name);
    if (!reading_.from_builder && !has_other_name && !has_other_men(line, unit)) return;
    if (line.row.kind.empty()) line.row.kind = line.text(Column::kType);
    for (const Column column :
         {Column::kBrigade, Column::kType, Column::kWeapon, Column::kQuality, Column::kTroops})
      line.row[column].text.clear();
  }

  const RosterOptions& options_;
  RosterReading& reading_;
  std::vector<Line> lines_;
  bool has_types_ = false;
  bool has_counts_ = false;
  std::map<Column, std::size_t> grouping_;  ///< The columns that run on down their blanks, and their places.
  std::map<std::string, std::size_t> earlier_stands_;
  std::set<std::string> names_;

  // Of the rows so far.
  std::vector<Gathered> units_;
  std::size_t current_ = 0;
  std::optional<std::size_t> listed_unit_;  ///< That of the last row with a name, if that is in one.
  std::map<std::tuple<std::string, Column, std::string>, std::vector<std::size_t>> units_with_;
  std::map<std::string, int> last_numbers_;
  std::string side_;
  std::string brigade_;
  bool brigade_is_a_caption_ = false;
  std::vector<Start> starts_{Start()};
  Counts sum_{};
  Counts most_{};
  bool has_totals_ = false;
  std::map<Column, std::vector<int>> filled_down_;
};

}  // namespace

const std::vector<std::string>& row_meanings() {
  static const std::vector<std::string> meanings{"unit", "more", "brigade", "out"};
  return meanings;
}

void read_rows(std::span<const TableRow> rows, const RosterOptions& options, const Game& earlier,
               RosterReading& reading) {
  RowReader(rows, options, earlier, reading).read();
}

}  // namespace vedette
