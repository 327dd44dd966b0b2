// The bases, and the numbers of stands, that a list leaves out.

#include <algorithm>

#include <fmt/format.h>

#include "files/roster/reading.h"
#include "files/roster/row_stands.h"
#include "model/limits.h"

namespace vedette {
namespace {

using Column = RosterColumn;

class BaseSettler {
 public:
  BaseSettler(const RosterOptions& options, RosterReading& reading) : options_(options), reading_(reading) {}

  void settle(const Game& earlier) {
    const std::map<std::size_t, Earlier> selves = earlier_selves(earlier);
    // What an earlier import knows of one unit holds for a new one of its kind, wherever that is listed.
    for (const bool is_new : {false, true}) {
      std::map<std::size_t, UnitSoFar> units;
      for (RosterRow& row : reading_.kept) {
        UnitSoFar& unit = units.try_emplace(row.unit, UnitSoFar{&row}).first->second;
        const auto old = selves.find(row.unit);
        if ((old == selves.end()) == is_new) settle_row(row, unit, is_new ? nullptr : &old->second);
      }
    }
    ask();
  }

 private:
  /// So many figures stood on so many stands.
  struct Share {
    int figures = 0;
    int stands = 0;
  };
  struct Earlier {
    std::vector<Stand> stands;
    std::map<const RosterRow*, Share> shares;
  };
  struct UnitSoFar {
    const RosterRow* first = nullptr;
    std::size_t stands = 0;
  };
  struct Kind {
    int first_row = 0;
    std::string name;
    std::string size;  ///< That is known for it, or empty.
    int figures_per_stand = 0;
    bool lacks_size = false;
    bool lacks_stands = false;
  };

  /// Rows that are as they were keep their stands. Others are based as the unit's first model was.
  Earlier earlier_of(const Unit& unit, const std::vector<const RosterRow*>& rows) const {
    Earlier old{listed_stands(unit)};
    const Share whole{unit.figures.value_or(0),
                      static_cast<int>(std::ranges::count_if(
                          old.stands, [](const Stand& each) { return each.model <= 0; }))};
    std::vector<int> counts;
    if (!unit.loose_mm && !reading_.has(Column::kStands))
      counts = stands_by_row(rows, old.stands, whole.figures);
    for (std::size_t i = 0; i < rows.size(); ++i)
      old.shares[rows[i]] = counts.empty() ? whole : Share{figures_in(*rows[i]), counts[i]};
    return old;
  }

  /// By name; or else a unit that has gone and has its type and figures, as it would if it were renamed.
  std::map<std::size_t, Earlier> earlier_selves(const Game& earlier) const {
    std::vector<std::pair<std::vector<const RosterRow*>, int>> units;
    for (const RosterRow& row : reading_.kept) {
      if (row.unit == units.size()) units.emplace_back();
      units[row.unit].first.push_back(&row);
      units[row.unit].second += figures_in(row);
    }
    std::multimap<std::string, const Unit*> unclaimed;
    for (const Unit& unit : earlier.units) unclaimed.emplace(lower_case(unit.name), &unit);
    std::map<std::size_t, Earlier> selves;
    for (const bool by_name : {true, false}) {
      for (const auto& [rows, figures] : units) {
        const RosterRow* first = rows.front();
        if (selves.contains(first->unit)) continue;
        const std::string name =
            lower_case((*first)[(*first)[Column::kUnit].empty() ? Column::kId : Column::kUnit].text);
        const std::optional<std::string> type =
            meant_word((*first)[Column::kType], "type", options_.words.types, options_.choices);
        const auto is_renamed = [&, count = figures](const auto& old) {
          return old.second->type == type && old.second->figures.value_or(0) == count;
        };
        const auto self = by_name ? unclaimed.lower_bound(name) : std::ranges::find_if(unclaimed, is_renamed);
        if (self == unclaimed.end() || (by_name && self->first != name)) continue;
        selves[first->unit] = earlier_of(*self->second, rows);
        unclaimed.erase(self);
      }
    }
    return selves;
  }

  Basing chosen_for(const std::string& kind) const {
    Basing basing;
    for (const std::string& key : {std::string("*"), kind}) {
      const Basing* said = choice_for(options_.choices.bases, key);
      if (said != nullptr && !trimmed(said->size).empty()) basing.size = trimmed(said->size);
      if (said != nullptr && said->figures_per_stand > 0) basing.figures_per_stand = said->figures_per_stand;
    }
    return basing;
  }

  Kind& kind_of(const RosterRow& row, const RosterRow& first) {
    std::string name;
    for (const std::string& each : {row.kind, row[Column::kType].text, first[Column::kType].text,
                                    first.listed_name, first[Column::kId].text}) {
      if (name.empty()) name = each;
    }
    Kind& kind = kinds_.try_emplace(lower_case(name), Kind{row.number, name}).first->second;
    kind.first_row = std::min(kind.first_row, row.number);
    return kind;
  }

  std::string usual_size() const { return reading_.from_builder ? "25 mm round" : base_text(Stand()); }

  void settle_row(RosterRow& row, UnitSoFar& unit, const Earlier* old) {
    Kind& kind = kind_of(row, *unit.first);
    const Basing chosen = chosen_for(kind.name);
    // A loose unit's stands are only its tokens.
    if ((*unit.first)[Column::kLoose].yes_or_no() != false) return;
    const bool lacks_size = !gives_base_size(row);
    if (lacks_size) {
      kind.lacks_size = true;
      std::string size = chosen.size;
      if (size.empty() && old != nullptr)
        size = base_text(old->stands[std::min(unit.stands, old->stands.size() - 1)]);
      if (kind.size.empty()) kind.size = size;
      if (size.empty()) size = kind.size.empty() ? usual_size() : kind.size;
      row[Column::kBase] = {size, "Base", "For " + kind.name};
    }
    settle_stands(row, kind, chosen.figures_per_stand, old, lacks_size);
    // Too many are refused later, once the question that could cure that has been asked.
    int stands = 1;
    row[Column::kStands].reads_as(
        [&](const RosterCell& cell) { stands = cell.count(1, kMostStandsOfAUnit); });
    unit.stands += stands;
  }

  void settle_stands(RosterRow& row, Kind& kind, int per_stand, const Earlier* old, bool lacks_size) {
    RosterCell& stands = row[Column::kStands];
    const int figures = figures_in(row);
    if (!row[Column::kFiguresPerStand].empty()) {
      per_stand = row[Column::kFiguresPerStand].count(1, 1000);
      if (row[Column::kFigures].empty())
        row[Column::kFigures] = {
            std::to_string(per_stand * (stands.empty() ? 1 : stands.count(1, kMostStandsOfAUnit))), "Figures",
            row.place};
    } else {
      if (reading_.has(Column::kStands) || stands_implied_by(row)) return;
      kind.lacks_stands = kind.lacks_stands || lacks_size || !reading_.from_builder;
      const Share then = old != nullptr ? old->shares.at(&row) : Share();
      if (per_stand == 0 &&
          (then.stands > 1 || (reading_.from_builder && then.stands == 1 && then.figures > 1)))
        per_stand = groups_of(then.figures, then.stands);
      if (kind.figures_per_stand == 0) kind.figures_per_stand = per_stand;
      if (per_stand == 0 && old == nullptr) per_stand = kind.figures_per_stand;
      if (per_stand == 0 && reading_.from_builder) per_stand = 1;
    }
    if (stands.empty() && figures > 0 && per_stand > 0)
      stands = {std::to_string(groups_of(figures, per_stand)), "Stands", row.place};
  }

  void ask() {
    std::vector<const Kind*> kinds;
    for (const auto& [key, kind] : kinds_) {
      if (kind.lacks_size || kind.lacks_stands) kinds.push_back(&kind);
    }
    std::ranges::sort(kinds, {}, &Kind::first_row);
    std::vector<std::string> unsized;
    std::vector<std::string> uncounted;
    for (const Kind* kind : kinds) {
      const bool needs_size = kind->lacks_size && kind->size.empty();
      const bool needs_count = kind->lacks_stands && kind->figures_per_stand == 0 && !reading_.from_builder;
      if (needs_size) unsized.push_back(kind->name);
      if (needs_count) uncounted.push_back(kind->name);
      reading_.questions.push_back({.about = "base",
                                    .key = kind->name,
                                    .text = kind->name,
                                    .answered = !needs_size && !needs_count,
                                    .answer = !kind->lacks_size ? ""
                                              : needs_size      ? usual_size()
                                                                : kind->size,
                                    .counts_stands = kind->lacks_stands});
    }
    const auto warn_of = [&](const std::vector<std::string>& names, std::string_view lack,
                             const std::string& taken) {
      if (names.empty()) return;
      const std::size_t shown = std::min<std::size_t>(names.size(), 4);
      reading_.assumptions.push_back(
          fmt::format("{} gives no {} for {}{}, so {}.", options_.source, lack,
                      fmt::join(names.begin(), names.begin() + shown, "; "),
                      names.size() > shown ? fmt::format(" and {} more", names.size() - shown) : "", taken));
    };
    warn_of(unsized, "base size", fmt::format("{} is taken; ranges are only as right as that", usual_size()));
    warn_of(uncounted, "number of stands", "each row is taken for one");
  }

  const RosterOptions& options_;
  RosterReading& reading_;

  std::map<std::string, Kind> kinds_;
};

}  // namespace

std::string base_text(const Stand& stand) {
  if (stand.round && stand.width_mm == stand.depth_mm) return fmt::format("{:g} mm round", stand.width_mm);
  return fmt::format("{:g}x{:g} mm{}", stand.width_mm, stand.depth_mm, stand.round ? " oval" : "");
}

void settle_bases(const RosterOptions& options, const Game& earlier, RosterReading& reading) {
  BaseSettler(options, reading).settle(earlier);
}

}  // namespace vedette
