#include "rules/measuring/survey.h"

#include <fmt/format.h>

#include "model/error.h"
#include "rules/geometry/shortest.h"
#include "rules/measuring/sight.h"

namespace vedette {
namespace {

constexpr double kFarAway = 1e9;

/// A leader commands the brigades that name him; one whom no brigade names commands his whole side.
bool commands(const Game& game, std::size_t leader, std::size_t unit) {
  bool leads_a_brigade = false;
  for (const Brigade& brigade : game.brigades) {
    if (brigade.leader != game.units[leader].id) continue;
    if (brigade.id == game.units[unit].brigade) return true;
    leads_a_brigade = true;
  }
  return !leads_a_brigade && game.units[leader].side == game.units[unit].side;
}

bool is_among(const Field& field, Whom whom, std::size_t unit, std::size_t other) {
  if (other == unit || field.scenario().are_friends(unit, other) == (whom == Whom::kEnemies)) return false;
  const UnitState& state = field.state().units[other];
  if (whom == Whom::kLostFriends) return state.status == UnitStatus::kLost;
  if (!field.unit(unit).position || !field.unit(other).position || (whom == Whom::kEnemies && state.hidden))
    return false;
  return whom != Whom::kOwnLeaders ||
         (field.unit(other).profile.is_leader && commands(field.scenario().game(), other, unit));
}

bool lies_within(const FieldUnit& unit, const FieldUnit& other, double limit_mm, double sigmas) {
  const double doubt_mm = sigmas * length_sigma_mm(unit.footprint(), other.footprint(), limit_mm);
  return are_within(unit.footprint(), other.footprint(), limit_mm - doubt_mm);
}

double count_nearby(const Field& field, const Nearby& nearby, std::size_t unit, double sigmas) {
  const UnitFacts& own = field.unit(unit).profile.facts;
  const double within_mm = nearby.within ? nearby.within->value({&own}) * field.rules().unit_mm : kEndless;
  const bool on_table = nearby.whom != Whom::kLostFriends;
  double count = 0;
  for (std::size_t other = 0; other < field.unit_count(); ++other) {
    if (!is_among(field, nearby.whom, unit, other)) continue;
    if (on_table && nearby.within && !lies_within(field.unit(unit), field.unit(other), within_mm, sigmas))
      continue;
    const double worth = nearby.count.value({&own, &field.unit(other).profile.facts});
    if (worth != 0 && (!on_table || !nearby.in_sight || can_see(field, unit, other))) count += worth;
  }
  return count;
}

UnitFacts facts_of_nobody(const RuleSet& rules) {
  UnitFacts facts{std::vector<double>(rules.vocabulary.unit_word_count())};
  std::fill_n(facts.values.begin(), static_cast<std::size_t>(UnitFact::kStatus) + 1, -1);
  return facts;
}

}  // namespace

double gap_between_mm(const Field& field, std::size_t unit, std::size_t other) {
  return length(shortest_between(field.unit(unit).footprint(), field.unit(other).footprint()));
}

UnitFacts surveyed_facts(const Field& field, std::size_t unit, Survey survey, double sigmas) {
  const Scenario& scenario = field.scenario();
  UnitFacts facts = field.unit(unit).profile.facts;
  const Army army = army_of(scenario, field.state(), scenario.game().units[unit].side);
  facts[UnitFact::kTurn] = field.state().turn;
  facts[UnitFact::kFullMove] =
      allowance_of(scenario, field.state(), unit, facts, {}).most_mm() / field.rules().unit_mm;
  facts[UnitFact::kArmyUnits] = army.units;
  facts[UnitFact::kArmyUnitsLost] = army.units_lost;
  facts[UnitFact::kArmyFigures] = army.figures;
  facts[UnitFact::kArmyFiguresLost] = army.figures_lost;
  for (const Nearby& nearby : field.rules().nearby) {
    if (survey == Survey::kWhole || nearby.has_consequences)
      facts.values[nearby.slot] = count_nearby(field, nearby, unit, sigmas);
  }
  derive_traits(field.rules(), true, facts);
  return facts;
}

Parties::Parties(const Field& field, std::size_t unit_index, std::optional<std::size_t> target_index,
                 Survey survey)
    : unit(unit_index),
      target(target_index),
      unit_facts(surveyed_facts(field, unit, survey)),
      target_facts(target ? surveyed_facts(field, *target, survey) : facts_of_nobody(field.rules())) {
  action[ActionFact::kGap] = kFarAway;
  if (!target || !field.unit(unit).position || !field.unit(*target).position) return;
  const FieldUnit& own = field.unit(unit);
  const Footprint& other = field.unit(*target).footprint();
  const Aspect aspect = aspect_of(other, own.footprint().centre);
  action[ActionFact::kGap] = gap_between_mm(field, unit, *target) / field.rules().unit_mm;
  action[ActionFact::kInArc] = fact(arc_margin(own.footprint(), own.profile.half_arc, other).inside());
  action[ActionFact::kFlank] = fact(aspect == Aspect::kFlank);
  action[ActionFact::kRear] = fact(aspect == Aspect::kRear);
}

std::optional<std::size_t> nearest_partner(const Field& field, std::size_t unit, Partner partner) {
  std::optional<std::size_t> nearest;
  double least_mm = kFarAway;
  for (std::size_t other = 0; other < field.unit_count() && partner != Partner::kNobody; ++other) {
    const bool wants_leader = partner == Partner::kLeader;
    if (!is_among(field, wants_leader ? Whom::kFriends : Whom::kEnemies, unit, other) ||
        field.unit(other).profile.is_leader != wants_leader)
      continue;
    if (const double gap_mm = gap_between_mm(field, unit, other); gap_mm < least_mm) {
      least_mm = gap_mm;
      nearest = other;
    }
  }
  return nearest;
}

std::size_t enemy_named(const Field& field, std::size_t unit, const std::string& id) {
  const std::size_t target = field.scenario().unit_index(id);
  if (!field.scenario().are_friends(unit, target)) return target;
  throw InputError(
      fmt::format("{} is no enemy of {}; name another target.", field.name(target), field.name(unit)));
}

std::string_view contact_face(const Field& field, std::size_t unit, std::size_t target) {
  const Footprint& own = field.unit(unit).footprint();
  const Footprint& other = field.unit(target).footprint();
  const Segment path = shortest_between(own, other);
  return within(length(path), field.rules().touch_mm) ? face_contacted(own, other, path.from) : "";
}

std::vector<std::size_t> seen_by(const Field& field, std::size_t unit) {
  std::vector<std::size_t> lookers;
  for (std::size_t other = 0; other < field.unit_count(); ++other) {
    if (field.unit(other).position && !field.scenario().are_friends(unit, other) &&
        can_see(field, other, unit))
      lookers.push_back(other);
  }
  return lookers;
}

}  // namespace vedette
