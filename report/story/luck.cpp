#include "report/story/luck.h"

#include <algorithm>

#include "model/error.h"
#include "rules/measuring/salvo.h"
#include "rules/play/melee.h"

namespace vedette {
namespace {

int count_under(const Event& event, std::string_view key) {
  return static_cast<int>(std::clamp(event.figure(key), 0.0, 1e6));
}

std::vector<DiceThrow> volley_throws(const Event& event, const Field& field, std::size_t unit,
                                     std::size_t target) {
  const MeasuredPair measured = measure_pair(field, Gaps(field), unit, target);
  const Salvo salvo = salvo_of(field, measured, event.word("fire"));
  if (salvo.parts.empty()) return {};
  return {{field.scenario().game().units[unit].side, ThrowKind::kFire, count_under(event, "hits"),
           salvo.hits(), measured.pair.answers.enfilade}};
}

std::vector<DiceThrow> melee_throws(const Event& event, const Field& field, std::size_t unit,
                                    std::size_t target, Edition edition) {
  const Melee melee(field, fight_between(field, unit, target, edition));
  if (!melee.is_allowed() || !field.rules().melee.has_dice()) return {};
  const std::size_t own = melee.fight().camp_of(unit);
  const MeleeOdds odds = melee.odds_of_round();
  const std::vector<Unit>& units = field.scenario().game().units;
  return {{units[unit].side, ThrowKind::kMelee, count_under(event, "hits"), odds.hits[own]},
          {units[target].side, ThrowKind::kMelee, count_under(event, "target_hits"), odds.hits[1 - own]}};
}

std::vector<DiceThrow> movement_throws(const Event& event, const Field& field, std::size_t unit) {
  const UnitFacts& facts = field.unit(unit).profile.facts;
  const bool charging = event.word("name") == "charge";
  const Allowance allowance = allowance_of(field.scenario(), field.state(), unit, facts,
                                           {charging, !charging && facts[UnitFact::kOnRoad] != 0});
  if (allowance.dice.dice.empty()) return {};
  return {{field.scenario().game().units[unit].side, ThrowKind::kMovement, count_under(event, "total"),
           allowance.totals}};
}

std::vector<DiceThrow> test_throws(const Event& event) {
  const double chance = event.figure("pass_chance");
  if (chance < 1e-9 || chance > 1 - 1e-9 || event.find("total") == nullptr) return {};
  return {{event.word("side"),
           ThrowKind::kTest,
           event.detail_or("passed", false) ? 1 : 0,
           {0, {1 - chance, chance}}}};
}

/// Leaves out the results that are too unlikely to count. With them, each throw of a long game would cost
/// more to add than the last.
Distribution without_tails(const Distribution& total) {
  constexpr double kNegligible = 1e-16;
  int least = total.least();
  int most = total.most();
  while (least < most && total.chance(least) < kNegligible) ++least;
  while (least < most && total.chance(most) < kNegligible) --most;
  std::vector<double> chances;
  chances.reserve(most - least + 1);
  for (int result = least; result <= most; ++result) chances.push_back(total.chance(result));
  return {least, std::move(chances)};
}

}  // namespace

std::vector<DiceThrow> throws_of(const Event& event, const Scenario& scenario, const GameState& state,
                                 std::span<const StandPose> table, Edition edition) {
  const std::string kind = event.kind;
  if (kind == "roll" && event.find("allowance_mm") == nullptr) return test_throws(event);
  if (kind != "roll" && kind != "volley" && kind != "melee") return {};
  try {
    const Field field(scenario, state, table);
    const std::size_t unit = scenario.unit_index(event.unit);
    if (kind == "roll") return movement_throws(event, field, unit);
    const std::size_t target = scenario.unit_index(event.word("target"));
    return kind == "volley" ? volley_throws(event, field, unit, target)
                            : melee_throws(event, field, unit, target, edition);
  } catch (const InputError&) {
    return {};  // A correction has taken one of the units off the table.
  }
}

Luck luck_of(std::span<const DiceThrow> throws, const std::string& side, std::span<const ThrowKind> kinds) {
  Luck luck;
  Distribution total;
  for (const DiceThrow& each : throws) {
    if (each.side != side || std::ranges::count(kinds, each.kind) == 0) continue;
    ++luck.throws;
    luck.result += each.result;
    total = without_tails(total.plus(each.odds));
  }
  luck.expected = total.mean();
  luck.better_than = 1 - total.at_least(luck.result) + total.chance(luck.result) / 2;
  return luck;
}

}  // namespace vedette
