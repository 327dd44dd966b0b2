#include "rules/measuring/profile.h"

namespace vedette {
namespace {

UnitFacts facts_as_deployed_gun(const Scenario& scenario, std::size_t unit, UnitState state,
                                const Position* position) {
  const RuleSet& rules = scenario.rules();
  const auto gun = std::find_if(rules.types.begin(), rules.types.end(),
                                [](const UnitType& type) { return type.troop_class == TroopClass::kGun; });
  if (gun != rules.types.end()) {
    state.type = gun->id;
    state.weapon = gun->weapon;
    state.formation = rules.usual_formation(*gun, rules.weapon(gun->weapon));
  }
  return facts_of(scenario, unit, state, position);
}

void add_shooting(const RuleSet& rules, const Weapon& weapon, Profile& profile) {
  const Scope own{&profile.facts};
  for (const Weapon::Fire& fire : weapon.fires) {
    std::vector<Profile::Band> bands;
    for (const Weapon::Band& band : fire.bands) {
      if (const double range = band.range.value(own); range > 0)
        bands.push_back({band.kind, range * rules.unit_mm});
    }
    if (bands.empty()) continue;
    std::ranges::sort(bands, {}, &Profile::Band::range_mm);
    profile.longest_range_mm = std::max(profile.longest_range_mm, bands.back().range_mm);
    profile.fires.push_back({fire.kind, std::move(bands)});
  }
  const ShootingRules& shooting = rules.shooting;
  profile.half_arc_deg = std::clamp(shooting.arc.value(own), 0.0, 180.0);
  profile.half_arc = direction(profile.half_arc_deg);
  profile.from_centre = shooting.from_centre.value(own) != 0;
  profile.can_be_enfiladed =
      shooting.can_be_enfiladed.value(own) != 0 && shooting.can_be_enfiladed.value({&profile.as_target}) != 0;
  profile.least_gap_mm = shooting.least_gap.value(own) * rules.unit_mm;
  profile.fires_overhead = shooting.fires_overhead.any(own);
}

void add_charging(const RuleSet& rules, Profile& profile) {
  const Scope own{&profile.facts};
  profile.charge_reach_mm = rules.charge.reach.value(own) * rules.unit_mm;
  if (!rules.charge.cannot.any_whatever_the_target(profile.facts)) {
    profile.longest_charge_mm = profile.charge.most_mm() + profile.charge_reach_mm;
  }
  profile.charge_needs_arc = rules.charge.needs_arc.value(own) != 0;
  profile.charges_through_friends = rules.charge.through_friends.value(own) != 0;
  for (const GoingRule& rule : rules.movement.going) {
    if (rule.reminder || !rule.when.holds(own)) continue;
    for (const Going going : rule.on) profile.going[static_cast<std::size_t>(going)] = &rule;
  }
}

/// The unit has the benefit of the camera's doubt.
double move_left_mm(const Scenario& scenario, const GameState& state, std::size_t unit,
                    const UnitFacts& facts, const Position* position) {
  const UnitState& own = state.units[unit];
  const MoveMade last = own.moves.empty() ? MoveMade() : own.moves.back();
  const double allowed_mm = own.allowance_mm.value_or(
      allowance_of(scenario, state, unit, facts, {last.kind == MoveKind::kCharge, last.by_road}).most_mm());
  const double spent_mm = move_spent_mm(state, unit);
  const double sigma_mm =
      position != nullptr ? length_sigma_mm(position->footprint, position->footprint, spent_mm) : 0;
  return allowed_mm - std::max(0.0, spent_mm - kSigmas * sigma_mm);
}

}  // namespace

double move_spent_mm(const GameState& state, std::size_t unit) {
  double spent_mm = 0;
  for (const MoveMade& made : state.units[unit].moves) {
    if (made.kind == MoveKind::kMove || made.kind == MoveKind::kCharge)
      spent_mm = made.cost_mm + (state.turns_kept ? spent_mm : 0);
  }
  return spent_mm;
}

double Allowance::chance_of(double needed_mm) const {
  int total = totals.least();
  while (total <= totals.most() && !within(needed_mm, mm_for(total))) ++total;
  return totals.at_least(total);
}

Allowance allowance_of(const Scenario& scenario, const GameState& state, std::size_t unit,
                       const UnitFacts& facts, MoveCircumstances circumstances, Reasons* why) {
  const RuleSet& rules = scenario.rules();
  ActionFacts move;
  move[ActionFact::kCharging] = fact(circumstances.charging);
  move[ActionFact::kByRoad] = fact(circumstances.by_road);
  const Scope scope{&facts, nullptr, &move};
  Allowance allowance{.dice = rules.movement.dice.dice(scope, why), .unit_mm = rules.unit_mm};
  allowance.totals = allowance.dice.totals();
  const double fixed = rules.movement.distance.value(scope, why);
  const Adjustment umpire = umpire_adjustment(scenario, state, unit, "move", why);
  allowance.fixed_mm = (fixed + umpire.add) * rules.unit_mm;
  allowance.share = std::ldexp(1.0, -umpire.halvings);
  return allowance;
}

Profile profile_of(const Scenario& scenario, const GameState& state, std::size_t unit,
                   const Position* position, bool touches_leader) {
  const RuleSet& rules = scenario.rules();
  const UnitState& own = state.units[unit];
  Profile profile{.facts = facts_of(scenario, unit, own, position)};
  profile.facts[UnitFact::kTouchesLeader] = fact(touches_leader);
  profile.facts[UnitFact::kTurnsKept] = fact(state.turns_kept);
  profile.facts[UnitFact::kMoveLeft] =
      move_left_mm(scenario, state, unit, profile.facts, position) / rules.unit_mm;
  derive_traits(rules, false, profile.facts);
  profile.as_target = rules.shooting.shot_at_as_gun.any({&profile.facts})
                          ? facts_as_deployed_gun(scenario, unit, own, position)
                          : profile.facts;
  profile.is_leader = rules.type(own.type).troop_class == TroopClass::kLeader;
  add_shooting(rules, rules.weapon(own.weapon), profile);
  profile.charge = allowance_of(scenario, state, unit, profile.facts, {.charging = true});
  add_charging(rules, profile);
  return profile;
}

}  // namespace vedette
