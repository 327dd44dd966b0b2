#include "report/story/tallies.h"

#include <algorithm>

#include <fmt/format.h>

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

std::string fate_of(const Story& story, std::size_t unit) {
  const UnitState& end = story.end().state.units[unit];
  if (end.status != UnitStatus::kInPlay)
    return std::array{"", "in reserve", "marched off", "lost"}[static_cast<std::size_t>(end.status)];
  if (story.end().units[unit].empty()) return "off the table";
  return story.end().units[unit].is_shaken ? end.morale
         : counts_figures(story)           ? "in the field"
                                           : "in action";
}

/// What a unit's volleys and melees came to: the hits of some, or else the wins of the others.
int scored_by(const Story& story, std::size_t unit, bool wins) {
  return static_cast<int>(sum_of_events(story, [&](const ToldEvent& event) {
    if ((event.kind != "volley" && event.kind != "melee") ||
        is_won_outright(story, event.kind == "melee" ? ThrowKind::kMelee : ThrowKind::kFire) != wins)
      return 0.0;
    double hits = 0;
    for (const bool of_target : {false, true}) {
      const std::string prefix = of_target ? "target_" : "";
      const std::vector<std::size_t> camp = story.camp_of(event, of_target);
      const std::vector<int> shares = event.detail_or(prefix + "hits_by_unit", std::vector<int>());
      const std::size_t place = std::ranges::find(camp, unit) - camp.begin();
      if (place < camp.size()) hits += place < shares.size() ? shares[place] : event.figure(prefix + "hits");
    }
    return wins ? std::min(hits, 1.0) : hits;
  }));
}

/// Takes out the columns that would say nothing under the game's rules.
void drop_idle_columns(const Story& story, ReportTable& table) {
  const auto drop = [&](const char* heading) {
    const auto place = std::ranges::find(table.headings, heading) - table.headings.begin();
    if (place == std::ssize(table.headings)) return;
    table.headings.erase(table.headings.begin() + place);
    table.is_number.erase(table.is_number.begin() + place);
    for (std::vector<std::string>& row : table.rows) row.erase(row.begin() + place);
  };
  if (!counts_figures(story)) drop("Figures");
  if (has_no_hits(story)) drop("Hits scored");
  if (!is_won_outright(story, ThrowKind::kFire) && !is_won_outright(story, ThrowKind::kMelee))
    drop("Fights won");
}

std::vector<std::string> unit_row(const Story& story, std::size_t index, const UnitState& start) {
  const Unit& unit = story.unit(index);
  const UnitState& end = story.end().state.units[index];
  const double marched_mm = sum_of_events(story, [&](const ToldEvent& event) {
    return event.kind == "move" && event.unit_index == index ? event.figure("distance_mm") : 0;
  });
  const auto or_dash = [](int count) { return count > 0 ? std::to_string(count) : "–"; };
  std::string troops =
      (unit.quality == "regular" || unit.quality == unit.type ? "" : unit.quality + " ") + unit.type;
  if (!unit.weapon.empty() && unit.weapon != "none") troops += ", " + unit.weapon;
  std::ranges::replace(troops, '-', ' ');
  const int left = end.status == UnitStatus::kLost ? 0 : end.figures;
  return {unit.name,
          troops,
          std::to_string(start.figures),
          or_dash(story.scenario.counts_hits(index) ? end.hits : start.figures - left),
          or_dash(hits_scored(story, index)),
          or_dash(scored_by(story, index, true)),
          marched_mm > 0 ? story.scenario.length_text(marched_mm, 0) : "–",
          fate_of(story, index)};
}

}  // namespace

int figures_of(const Story& story, const GameState& state, int side) {
  int figures = 0;
  for (std::size_t unit = 0; unit < state.units.size(); ++unit) {
    if (story.is_known[unit] && story.side_of(unit) == side && state.units[unit].status != UnitStatus::kLost)
      figures += state.units[unit].figures;
  }
  return figures;
}

bool counts_figures(const Story& story) {
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    if (story.is_known[unit] && story.unit(unit).full_figures.value_or(0) > 1) return true;
  }
  return false;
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
  const bool has_losses = sum_of_events(story, [](const ToldEvent& event) {
                            return event.kind == "casualty" || event.kind == "unit_lost" ? 1 : 0;
                          }) > 0;
  Strengths strengths{!has_losses ? "Stands on the table" : counts_figures(story) ? "Figures" : "Units"};
  for (int side = 0; side < std::ssize(story.scenario.sides()); ++side) {
    std::vector<int>& line = strengths.of_side.emplace_back();
    for (const Turn& turn : story.turns) {
      int stands = 0;
      for (const UnitShape& shape : turn.end.units)
        stands += story.side_of(shape.unit) == side ? static_cast<int>(shape.stands.size()) : 0;
      line.push_back(has_losses ? figures_of(story, turn.end.state, side) : stands);
    }
  }
  return strengths;
}

int hits_scored(const Story& story, std::size_t unit) { return scored_by(story, unit, false); }

int moves_made(const Story& story) {
  return static_cast<int>(
      sum_of_events(story, [&](const ToldEvent& event) { return event.kind == "move" ? 1 : 0; }));
}

std::vector<ReportTable> orders_of_battle(const Story& story) {
  const GameState start = opening_state(story.scenario);
  std::vector<ReportTable> tables;
  for (int side = 0; side < std::ssize(story.scenario.sides()); ++side) {
    ReportTable table{
        story.scenario.sides()[side],
        side,
        {"Unit", "Troops", "Figures", story.scenario.counts_hits() ? "Hits taken" : "Lost", "Hits scored",
         "Fights won", counts_figures(story) ? "Marched" : "Moved", "At the end"},
        {false, false, true, true, true, true, true, false}};
    for (std::size_t unit = 0; unit < start.units.size(); ++unit) {
      if (story.is_known[unit] && story.side_of(unit) == side)
        table.rows.push_back(unit_row(story, unit, start.units[unit]));
    }
    drop_idle_columns(story, table);
    if (!table.rows.empty()) tables.push_back(std::move(table));
  }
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
