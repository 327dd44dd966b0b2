#include "rules/play/victory.h"

#include <fmt/format.h>

#include "rules/play/command_run.h"

namespace vedette {
namespace {

void hand_over_objective(CommandRun& game, std::size_t place) {
  const Game& listed = game.scenario().game();
  const Zone& zone = listed.zones[place];
  const Field& field = game.field();
  std::optional<std::size_t> holder;
  for (std::size_t index = 0; index < field.unit_count(); ++index) {
    if (!field.body(index).present ||
        !within(distance_to(field.unit(index).footprint(), {zone.outline_mm}, 0), 0))
      continue;
    if (holder && !game.scenario().are_friends(*holder, index)) return;
    holder = holder.value_or(index);
  }
  if (!holder || are_friends(listed, game.state().zone_holders[place], listed.units[*holder].side)) return;
  const std::string& side = listed.units[*holder].side;
  game.state().zone_holders[place] = side;
  game.report("objective", holder, fmt::format("{} took {}.", game.name(*holder), zone.name))
      .with("zone", zone.name)
      .with("side", side);
}

/// How many of the units, zones or points that a condition asks for the side has.
int progress(const Scenario& scenario, const GameState& state, const VictoryCondition& condition) {
  if (condition.goal == Goal::kPoints) return points_of(scenario, state, condition.side);
  const Game& game = scenario.game();
  int count = 0;
  for (std::size_t i = 0; i < game.zones.size(); ++i) {
    const bool named = std::count(condition.zones.begin(), condition.zones.end(), game.zones[i].name) > 0;
    count += named && are_friends(game, state.zone_holders[i], condition.side) ? 1 : 0;
  }
  for (const std::string& id : condition.units) {
    const UnitStatus status = state.units[scenario.unit_index(id)].status;
    const bool counts = condition.goal == Goal::kExit
                            ? status == UnitStatus::kExited
                            : (status == UnitStatus::kLost) == (condition.goal == Goal::kDestroy);
    count += counts ? 1 : 0;
  }
  return count;
}

Victory on_points(const Scenario& scenario, const GameState& state, const std::string& occasion) {
  const std::string& first = scenario.sides().front();
  const std::string second = scenario.enemy_of(first);
  const int points = points_of(scenario, state, first);
  const int enemy_points = points_of(scenario, state, second);
  return {points == enemy_points  ? ""
          : points > enemy_points ? first
                                  : second,
          fmt::format("{}, and the points stand at {} to {}", occasion, std::max(points, enemy_points),
                      std::min(points, enemy_points))};
}

std::optional<Victory> by_broken_army(CommandRun& game) {
  const Scenario& scenario = game.scenario();
  const std::vector<Unit>& units = scenario.game().units;
  std::optional<Victory> victory;
  for (const std::string& side :
       game.rules().army.breaks.terms.empty() ? std::vector<std::string>() : scenario.sides()) {
    const auto member =
        std::find_if(units.begin(), units.end(), [&](const Unit& unit) { return unit.side == side; });
    if (member == units.end() || army_of(scenario, game.state(), side).units == 0) continue;
    const UnitFacts facts = surveyed_facts(game.field(), member - units.begin(), Survey::kForConsequences);
    Reasons why;
    if (!game.rules().army.breaks.any({&facts}, &why)) continue;
    const std::string occasion = side + " " + why.front();
    if (game.rules().army.points_decide) return on_points(scenario, game.state(), occasion);
    if (victory && are_friends(scenario.game(), victory->side, side))
      return Victory{"", "both armies have broken"};
    if (!victory) victory = Victory{scenario.enemy_of(side), occasion};
  }
  return victory;
}

std::optional<Victory> find_victory(CommandRun& game) {
  const Scenario& scenario = game.scenario();
  const GameState& state = game.state();
  for (const VictoryCondition& condition : scenario.game().victory) {
    if (state.turn > condition.after_turn && progress(scenario, state, condition) >= condition.at_least)
      return Victory{condition.side, condition.name};
  }
  if (std::optional<Victory> victory = by_broken_army(game)) return victory;
  const int last_turn = scenario.game().last_turn;
  if (last_turn > 0 && state.turn > last_turn && !scenario.sides().empty())
    return on_points(scenario, state, "the last turn is over");
  return std::nullopt;
}

}  // namespace

int points_of(const Scenario& scenario, const GameState& state, const std::string& side) {
  const Game& game = scenario.game();
  double points = 0;
  for (std::size_t i = 0; i < game.units.size() && !scenario.rules().army.points.terms.empty(); ++i) {
    if (are_friends(game, side, game.units[i].side)) continue;
    const UnitFacts facts = facts_of(scenario, state, i, nullptr);
    points += scenario.rules().army.points.value({&facts});
  }
  for (std::size_t i = 0; i < game.zones.size(); ++i)
    points += are_friends(game, side, state.zone_holders[i]) ? game.zones[i].points : 0;
  return static_cast<int>(std::lround(std::clamp(points, -1e9, 1e9)));
}

void hand_over_objectives(CommandRun& game) {
  const std::vector<Zone>& zones = game.scenario().game().zones;
  for (std::size_t place = 0; place < zones.size(); ++place) {
    if (zones[place].kind == ZoneKind::kObjective) hand_over_objective(game, place);
  }
}

void judge_victory(CommandRun& game) {
  if (game.state().victory) {
    const bool is_correction =
        game.is_present() && game.command().kind == CommandKind::kCasualties && game.command().hits < 0;
    if (!is_correction || find_victory(game)) return;
    game.state().victory.reset();
    game.report("correction", {}, "The game is not over after all.");
    return;
  }
  game.state().victory = find_victory(game);
  if (const std::optional<Victory>& victory = game.state().victory) {
    game.report("victory", {},
                fmt::format("{}: {}.",
                            victory->side.empty() ? "The game is drawn" : "Victory to " + victory->side,
                            victory->why))
        .with("side", victory->side);
  }
}

}  // namespace vedette
