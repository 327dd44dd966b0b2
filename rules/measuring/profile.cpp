#include "rules/measuring/profile.h"

namespace vedette {
namespace {

UnitFacts facts_as_deployed_gun(const Scenario& scenario, const GameState& game, std::size_t unit,
                                const Position* position) {
  const RuleSet& rules = scenario.rules();
  UnitState state = game.units[unit];
  const auto gun = std::find_if(rules.types.begin(), rules.types.end(),
                                [](const UnitType& type) { return type.troop_class == TroopClass::kGun; });
  if (gun != rules.types.end()) {
    state.type = gun->id;
    state.weapon = gun->weapon;
    state.formation = rules.usual_formation(*gun, rules.weapon(gun->weapon));
  }
  return facts_of(scenario, game, unit, position, state);
}

std::array<double, 2> heights_of(const RuleSet& rules, UnitFacts facts) {
  std::array<double, 2> heights{};
  for (std::size_t on_hill = 0; on_hill < 2; ++on_hill) {
    facts[UnitFact::kOnHill] = static_cast<double>(on_hill);
    derive_traits(rules, false, facts);
    heights[on_hill] = rules.shooting.height.value({&facts});
  }
  return heights;
}

double stature_mm(const Scenario& scenario, const Formula& figures, const UnitFacts& facts) {
  // At no height at all, every ripple in the cloth would hide it.
  constexpr double kLeastMm = 1;
  return std::max(kLeastMm,
                  scenario.figure_height_mm() * (figures.terms.empty() ? 1 : figures.value({&facts})));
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
  const double sigma_mm = position != nullptr ? sigma_of_move_mm(position->footprint, spent_mm) : 0;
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

std::string Allowance::text(const Scenario& scenario) const {
  const std::string least =
      dice.dice.empty() ? ""
                        : dice.text() + ", from " + scenario.length_text(mm_for(totals.least())) + " to ";
  return least + scenario.length_text(most_mm());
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

void arm_profile(const RuleSet& rules, const Weapon& weapon, std::optional<double> half_arc_deg,
                 const Position* position, Profile& profile) {
  const Scope own{&profile.facts};
  profile.fires.clear();
  profile.longest_range_mm = -1;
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
  profile.template_radius_mm =
      weapon.template_width ? weapon.template_width->value(own) * rules.unit_mm / 2 : 0;
  const double half_deg = std::clamp(half_arc_deg.value_or(shooting.arc.value(own)), 0.0, 180.0);
  const bool has_corners = position != nullptr && half_deg < 90 && shooting.arc_from_corners.value(own) != 0;
  profile.arc = {half_deg, has_corners ? position->footprint.frontage_mm / 2 : 0};
  profile.from_edge = shooting.from_edge.value(own) != 0;
  profile.from_centre = profile.from_edge || shooting.from_centre.value(own) != 0;
  profile.can_be_enfiladed =
      shooting.can_be_enfiladed.value(own) != 0 && shooting.can_be_enfiladed.value({&profile.as_target}) != 0;
  profile.least_gap_mm = shooting.least_gap.value(own) * rules.unit_mm;
  profile.fires_overhead = shooting.fires_overhead.any(own);
}

Profile profile_of(const Scenario& scenario, const GameState& state, std::size_t unit,
                   const Position* position, bool touches_leader) {
  const RuleSet& rules = scenario.rules();
  const UnitState& own = state.units[unit];
  Profile profile{.facts = facts_of(scenario, state, unit, position)};
  profile.facts[UnitFact::kTouchesLeader] = fact(touches_leader);
  profile.facts[UnitFact::kTurnsKept] = fact(state.turns_kept);
  profile.facts[UnitFact::kMoveLeft] =
      move_left_mm(scenario, state, unit, profile.facts, position) / rules.unit_mm;
  derive_traits(rules, false, profile.facts);
  profile.as_target = rules.shooting.shot_at_as_gun.any({&profile.facts})
                          ? facts_as_deployed_gun(scenario, state, unit, position)
                          : profile.facts;
  profile.is_leader = rules.type(own.type).troop_class == TroopClass::kLeader;
  arm_profile(rules, rules.weapon(own.weapon), {}, position, profile);
  if (!rules.shooting.height.terms.empty()) profile.heights = heights_of(rules, profile.facts);
  profile.eye_mm = stature_mm(scenario, rules.ground.eye, profile.facts);
  profile.top_mm = stature_mm(scenario, rules.ground.top, profile.facts);
  profile.charge = allowance_of(scenario, state, unit, profile.facts, {.charging = true});
  add_charging(rules, profile);
  return profile;
}

}  // namespace vedette
