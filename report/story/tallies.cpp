#include "report/story/tallies.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/words.h"
#include "rules/book/rule_set.h"

namespace vedette {
namespace {

template <typename Worth>
double sum_of_events(const Story& story, Worth worth) {
  double sum = 0;
  for (const Turn& turn : story.turns) {
    for (const ToldEvent& event : turn.events) sum += worth(event);
  }
  return sum;
}

bool has_only_stands(const Story& story, std::size_t unit) {
  return story.scenario.rules().losses == Losses::kEither && story.scenario.counts_hits(unit);
}

/// Whether the table, and nobody, says that this has befallen a unit.
bool is_guessed_of(const Story& story, std::size_t unit, std::string_view kind) {
  return std::ranges::any_of(story.turns, [&](const Turn& turn) {
    return std::ranges::any_of(turn.events, [&](const ToldEvent& event) {
      return event.unit_index == unit && event.kind == kind && is_guessed(event);
    });
  });
}

int most_stands_seen(const Story& story, std::size_t unit, int last_turn) {
  std::size_t most = 0;
  for (const Turn& turn : std::span(story.turns).first(last_turn + 1))
    most = std::max(most, turn.end.units[unit].stands.size());
  return static_cast<int>(most);
}

Toll toll_by_turn(const Story& story, std::size_t unit, int turn) {
  const Snapshot& end = story.turns[turn].end;
  const UnitState& state = end.state.units[unit];

  const bool is_lost = state.status == UnitStatus::kLost;
  Toll toll{.units = 1, .units_lost = is_lost ? 1 : 0, .strength = story.unit(unit).figures.value_or(1)};
  if (has_only_stands(story, unit)) {
    const int stands = static_cast<int>(end.units[unit].stands.size());
    toll.hits = state.hits;
    toll.lost = is_lost ? toll.strength : stands > 0 ? most_stands_seen(story, unit, turn) - stands : 0;
    if (counted_in(story) == Counted::kFigures) toll.strength = toll.lost = 0;
  } else if (story.scenario.counts_hits(unit)) {
    toll.hits = state.hits;
  } else if (!story.scenario.counts_hits() || story.scenario.rules().losses == Losses::kEither) {
    toll.lost = is_lost ? toll.strength : std::clamp(toll.strength - state.figures, 0, toll.strength);
  }
  return toll;
}

std::string fate_of(const Story& story, std::size_t unit) {
  const UnitState& end = story.end().state.units[unit];
  if (end.status == UnitStatus::kLost)
    return is_guessed_of(story, unit, "unit_lost") ? "probably lost" : "lost";
  if (end.status != UnitStatus::kInPlay)
    return end.status == UnitStatus::kReserve ? "in reserve" : "got away";
  if (story.end().units[unit].empty()) return "off the table";
  if (end.morale == opening_morale(story.scenario)) return "in action";
  return (is_guessed_of(story, unit, "roll") ? "probably " : "") + with_replaced(end.morale, "-", " ");
}

/// What a unit's volleys and melees came to: the hits of some, or else the wins of the others.
int scored_by(const Story& story, std::size_t unit, bool wins) {
  return static_cast<int>(sum_of_events(story, [&](const ToldEvent& event) {
    if ((event.kind != "volley" && event.kind != "melee") || is_guessed(event) ||
        is_won_outright(story, event.kind == "melee" ? ThrowKind::kMelee : ThrowKind::kFire) != wins)
      return 0.0;
    double hits = 0;
    for (const bool of_target : {false, true}) {
      const std::string prefix = of_target ? "target_" : "";
      const std::vector<std::size_t> camp = story.camp_of(event, of_target);
      const std::vector<int> shares = event.detail_or(prefix + "hits_by_unit", std::vector<int>());
      const std::size_t place = std::ranges::find(camp, unit) - camp.begin();
      if (place < camp.size()) hits += place < shares.size() ? shares[place] : event.figure(prefix + "hits");
      if (place == 0 && !camp.empty()) hits += event.figures_felled.at(of_target ? 1 : 0);
    }
    return wins ? std::min(hits, 1.0) : hits;
  }));
}

/// The figures of one row of an order of battle.
struct UnitRecord {
  Toll toll;
  int hits_scored = 0;
  int fights_won = 0;
};

std::vector<std::string> cells_of(const UnitRecord& record, std::string name, std::string troops,
                                  std::string moved, std::string fate) {
  const auto or_dash = [](int count) { return count > 0 ? std::to_string(count) : "–"; };
  return {std::move(name),
          std::move(troops),
          or_dash(record.toll.strength),
          or_dash(record.toll.lost),
          or_dash(record.toll.hits),
          or_dash(record.hits_scored),
          or_dash(record.fights_won),
          std::move(moved),
          std::move(fate)};
}

std::vector<std::string> unit_row(const Story& story, std::size_t index, const UnitRecord& record) {
  const Unit& unit = story.unit(index);
  const double moved_mm = sum_of_events(story, [&](const ToldEvent& event) {
    return event.kind == "move" && event.unit_index == index ? event.figure("distance_mm") : 0;
  });
  std::string troops =
      (unit.quality == "regular" || unit.quality == unit.type ? "" : unit.quality + " ") + unit.type;
  if (!unit.weapon.empty() && unit.weapon != "none") troops += ", " + unit.weapon;
  std::ranges::replace(troops, '-', ' ');
  return cells_of(record, unit.name, troops, moved_mm > 0 ? story.scenario.length_text(moved_mm, 0) : "–",
                  fate_of(story, index));
}

ReportTable order_of_battle(const Story& story, int side) {
  ReportTable table{story.scenario.sides()[side],
                    side,
                    {"Unit", "Troops", counted_in(story) == Counted::kStands ? "Stands" : "Figures", "Lost",
                     "Hits taken", "Hits scored", "Fights won", "Moved", "At the end"},
                    {false, false, true, true, true, true, true, true, false}};
  UnitRecord sum;
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    if (!story.is_known[unit] || story.side_of(unit) != side) continue;
    const UnitRecord record{toll_of_unit(story, unit), scored_by(story, unit, false),
                            scored_by(story, unit, true)};
    table.rows.push_back(unit_row(story, unit, record));
    sum.toll += record.toll;
    sum.hits_scored += record.hits_scored;
    sum.fights_won += record.fights_won;
  }
  if (table.rows.size() > 1) {
    table.rows.push_back(cells_of(
        sum, "In all", "", "",
        sum.toll.units_lost > 0 ? fmt::format("{} of {} lost", sum.toll.units_lost, sum.toll.units) : ""));
  }
  return table;
}

/// Takes out the columns of figures that say nothing of any side.
void drop_idle_columns(const Story& story, std::vector<ReportTable>& tables) {
  constexpr std::ptrdiff_t kStrengthColumn = 2;
  constexpr std::ptrdiff_t kMovedColumn = 7;
  for (std::ptrdiff_t column = kMovedColumn - 1; column >= kStrengthColumn; --column) {
    const bool says_something = std::ranges::any_of(tables, [&](const ReportTable& table) {
      return std::ranges::any_of(table.rows, [&](const auto& row) { return row[column] != "–"; });
    });
    if (says_something && (column != kStrengthColumn || counted_in(story) != Counted::kUnits)) continue;
    for (ReportTable& table : tables) {
      table.headings.erase(table.headings.begin() + column);
      table.is_number.erase(table.is_number.begin() + column);
      for (std::vector<std::string>& row : table.rows) row.erase(row.begin() + column);
    }
  }
}

}  // namespace

Toll& Toll::operator+=(const Toll& other) {
  units += other.units;
  units_lost += other.units_lost;
  strength += other.strength;
  lost += other.lost;
  hits += other.hits;
  has_guess = has_guess || other.has_guess;
  return *this;
}

Toll toll_of_unit(const Story& story, std::size_t unit) {
  Toll toll = toll_by_turn(story, unit, story.turns.back().number);
  toll.has_guess = is_guessed_of(story, unit, "casualty") || is_guessed_of(story, unit, "unit_lost");
  return toll;
}

Toll toll_of_side(const Story& story, int side) {
  Toll toll;
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    if (story.is_known[unit] && story.side_of(unit) == side) toll += toll_of_unit(story, unit);
  }
  return toll;
}

Counted counted_in(const Story& story) {
  Counted counted = Counted::kUnits;
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    if (!story.is_known[unit] || story.unit(unit).full_figures.value_or(0) <= 1) continue;
    if (!has_only_stands(story, unit)) return Counted::kFigures;
    counted = Counted::kStands;
  }
  return counted;
}

bool is_won_outright(const Story& story, ThrowKind kind) {
  const RuleSet& rules = story.scenario.rules();
  return (kind == ThrowKind::kFire && rules.shooting.method == AttackMethod::kTotals) ||
         (kind == ThrowKind::kMelee && rules.melee.method == AttackMethod::kTotals);
}

bool has_no_hits(const Story& story) {
  return is_won_outright(story, ThrowKind::kMelee) &&
         (is_won_outright(story, ThrowKind::kFire) || !story.scenario.rules().shooting.has_dice());
}

Strengths strengths_of(const Story& story) {
  const bool has_losses = counted_in(story) != Counted::kStands &&
                          sum_of_events(story, [](const ToldEvent& event) {
                            return event.kind == "casualty" || event.kind == "unit_lost" ? 1 : 0;
                          }) > 0;
  Strengths strengths{!has_losses                              ? "Stands on the table"
                      : counted_in(story) == Counted::kFigures ? "Figures"
                                                               : "Units",
                      {story.scenario.sides().size(), std::vector<int>(story.turns.size())}};
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    if (!story.is_known[unit]) continue;
    for (const Turn& turn : story.turns) {
      int& strength = strengths.of_side[story.side_of(unit)][turn.number];
      if (!has_losses) {
        strength += static_cast<int>(turn.end.units[unit].stands.size());
      } else if (const Toll toll = toll_by_turn(story, unit, turn.number); toll.units_lost == 0) {
        strength += toll.strength - toll.lost;
      }
    }
  }
  return strengths;
}

int moves_made(const Story& story) {
  return static_cast<int>(
      sum_of_events(story, [&](const ToldEvent& event) { return event.kind == "move" ? 1 : 0; }));
}

std::vector<ReportTable> orders_of_battle(const Story& story) {
  std::vector<ReportTable> tables;
  for (int side = 0; side < std::ssize(story.scenario.sides()); ++side) {
    ReportTable table = order_of_battle(story, side);
    if (!table.rows.empty()) tables.push_back(std::move(table));
  }
  drop_idle_columns(story, tables);
  return tables;
}

ReportTable luck_table(const Story& story) {
  constexpr std::array kNames{"hits by fire", "hits in melee", "tests passed", "pips of movement"};
  constexpr std::array kWins{"shots won", "melees won"};
  ReportTable table{"The dice against the odds",
                    -1,
                    {"Dice", "Throws", "Got", "Expected", "Luckier than"},
                    {false, true, true, true, true}};
  for (const std::string& side : story.scenario.sides()) {
    for (std::size_t kind = 0; kind < kNames.size(); ++kind) {
      const Luck luck = luck_of(story.throws, side, std::array{static_cast<ThrowKind>(kind)});
      if (luck.throws == 0) continue;
      const char* name = is_won_outright(story, static_cast<ThrowKind>(kind)) ? kWins.at(kind) : kNames[kind];
      table.rows.push_back({fmt::format("{}, {}", side, name), std::to_string(luck.throws),
                            std::to_string(luck.result), fmt::format("{:.1f}", luck.expected),
                            fmt::format("{:.0f}% of games", std::clamp(100 * luck.better_than, 1.0, 99.0))});
    }
  }
  return table;
}

Luck fighting_luck(const Story& story, int side) {
  std::vector kinds{ThrowKind::kFire, ThrowKind::kMelee};
  std::erase_if(kinds, [&](ThrowKind kind) { return is_won_outright(story, kind) != has_no_hits(story); });
  return luck_of(story.throws, story.scenario.sides()[side], kinds);
}

}  // namespace vedette
