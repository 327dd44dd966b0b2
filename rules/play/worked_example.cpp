#include "rules/play/worked_example.h"

#include <fmt/format.h>

#include "model/outlines.h"
#include "rules/measuring/pair_measure.h"

namespace vedette {
namespace {

constexpr double kTableMm = 20'000;
constexpr Stand kStand{.width_mm = 40, .depth_mm = 40};
constexpr Vec2 kTargetAt{kTableMm / 2, kTableMm / 2};

Game game_of(const ExampleSetting& setting) {
  Game game{.table = {kTableMm, kTableMm}};
  int marker = 0;
  for (const Unit& given : setting.units) {
    const std::string name = game.units.empty() ? "the attacker" : "the target";
    Unit& unit = game.units.emplace_back(Unit{.id = name,
                                              .name = name,
                                              .side = name,
                                              .type = given.type,
                                              .weapon = given.weapon,
                                              .formation = given.formation,
                                              .figures = given.figures,
                                              .moved = given.moved,
                                              .has_fired = true});
    for (int i = 0; i < setting.stands; ++i) unit.stands.emplace_back(kStand).marker = marker++;
  }
  if (setting.in_cover) {
    const Vec2 size{(setting.stands + 1) * kStand.width_mm, kStand.depth_mm + 2};
    game.terrain.push_back({.name = "its cover",
                            .kind = TerrainKind::kWoods,
                            .points_mm = rectangle(kTargetAt - size / 2, size),
                            .blocks_sight = false});
  }
  return game;
}

/// The target faces the attacker, whose centre is `apart_mm` from its own.
std::vector<StandPose> table_of(const ExampleSetting& setting, double apart_mm) {
  const std::array<Pose, 2> centres{Pose{kTargetAt - Vec2{0, apart_mm}, 90 + setting.bearing_deg},
                                    Pose{kTargetAt, 270}};
  std::vector<StandPose> table;
  for (const Pose& centre : centres) {
    for (int i = 0; i < setting.stands; ++i) {
      const Vec2 place{kStand.width_mm * (i - (setting.stands - 1) / 2.0), 0};
      table.push_back({static_cast<int>(table.size()), {centre.to_table(place), centre.heading_deg}});
    }
  }
  return table;
}

/// How far the attacker may go in a charge.
Odds charge_move(const Field& field) {
  const Scenario& scenario = field.scenario();
  const UnitFacts& facts = field.unit(0).profile.facts;
  Odds odds;
  const Allowance allowance = allowance_of(scenario, field.state(), 0, facts, {.charging = true}, &odds.why);
  odds.possible = !field.rules().charge.cannot.any_whatever_the_target(facts);
  odds.summary = odds.possible ? fmt::format("{} may charge {} over open ground.", field.name(0),
                                             allowance.text(scenario))
                               : fmt::format("{} cannot charge.", field.name(0));
  if (!odds.possible) {
    odds.why.clear();
    const ActionFacts no_action;
    field.rules().charge.cannot.any({&facts, &field.unit(1).profile.facts, &no_action}, &odds.why);
  }
  return odds;
}

}  // namespace

WorkedExample work_example(const RuleFiles& rules, const ExampleSetting& setting) {
  const Scenario scenario(game_of(setting), rules);
  const GameState state = opening_state(scenario);
  // Rule sets measure from different points, so the range is measured once and put right.
  const double range_mm = std::min(setting.range * scenario.rules().unit_mm, kTableMm / 3);
  const double guess_mm = range_mm + setting.stands * kStand.width_mm;
  const Field field(scenario, state, table_of(setting, guess_mm));
  const std::vector<StandPose> table =
      table_of(setting, guess_mm + range_mm - measure_pair(field, Gaps(field), 0, 1).pair.range_mm);
  const auto ask = [&](const char* question) {
    return odds_of(scenario, state, table,
                   {question, scenario.game().units[0].id, scenario.game().units[1].id});
  };
  return {ask("fire"), ask("melee"), setting.charging ? charge_move(field) : ask("move")};
}

}  // namespace vedette
