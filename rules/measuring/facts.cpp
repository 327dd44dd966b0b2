#include "rules/measuring/facts.h"

namespace vedette {
namespace {

void add_ground(const RuleSet& rules, const Position& position, UnitFacts& facts) {
  facts[UnitFact::kStands] = position.footprint.stands;
  facts[UnitFact::kFrontage] = position.footprint.frontage_mm / rules.unit_mm;
  facts[UnitFact::kEdgeDistance] = position.edge_distance_mm / rules.unit_mm;
  const Footprint& footprint = position.footprint;
  const Base& first = footprint.bases.front();
  facts[UnitFact::kHeading] = heading_of(footprint.forward);
  facts[UnitFact::kRanks] = std::round(footprint.depth_mm / (2 * (first.half_depth_mm + first.rounding_mm)));
  // The unit has the benefit of the camera's doubt.
  facts[UnitFact::kWidestGap] =
      std::max(0.0, widest_gap_mm(footprint) - kSigmas * length_sigma_mm(footprint, footprint, 0)) /
      rules.unit_mm;
  facts[UnitFact::kOnHill] = fact(position.hill_mm != kNoHill);
  for (const Piece* piece : position.under_centre) {
    if (piece->going == Going::kWoods) facts[UnitFact::kInWoods] = 1;
    if (piece->going == Going::kBuilding) facts[UnitFact::kInBuilding] = 1;
    if (is_bad_going(piece->going)) facts[UnitFact::kInBadGoing] = 1;
  }
  for (const auto& [piece, gap_mm] : position.neighbours) {
    if (!within(gap_mm, rules.touch_mm)) continue;
    if (piece->cover) facts[UnitFact::kBehindCover] = 1;
    if (piece->cover && piece->shape.closed) facts[UnitFact::kInCover] = 1;
    if (piece->going == Going::kObstacle) facts[UnitFact::kAtObstacle] = 1;
    if (piece->going == Going::kRoad) facts[UnitFact::kOnRoad] = 1;
  }
}

}  // namespace

void derive_traits(const RuleSet& rules, bool needing_survey, UnitFacts& facts) {
  for (const Trait& trait : rules.traits) {
    if (trait.needs_survey == needing_survey) facts.values[trait.slot] = trait.value.value({&facts});
  }
}

void set_stats(const RuleSet& rules, const std::map<std::string, double>& stats, UnitFacts& facts) {
  for (const Stat& stat : rules.stats) {
    if (const auto found = stats.find(stat.id); found != stats.end()) facts.values[stat.slot] = found->second;
  }
}

void set_own_stats(const Scenario& scenario, std::size_t unit, const UnitType& type, UnitFacts& facts) {
  for (const Stat& stat : scenario.rules().stats) facts.values[stat.slot] = stat.usual;
  set_stats(scenario.rules(), type.stats, facts);
  set_stats(scenario.rules(), scenario.own_stats(unit), facts);
}

UnitFacts facts_of(const Scenario& scenario, const GameState& game, std::size_t unit,
                   const Position* position) {
  return facts_of(scenario, game, unit, position, game.units[unit]);
}

UnitFacts facts_of(const Scenario& scenario, const GameState& game, std::size_t unit,
                   const Position* position, const UnitState& state) {
  const RuleSet& rules = scenario.rules();
  const Unit& listed = scenario.game().units[unit];
  UnitFacts facts{std::vector<double>(rules.vocabulary.unit_word_count())};
  const auto set_kind = [&](UnitFact which, const std::string& kind) {
    facts[which] = rules.vocabulary[which].place_of(kind);
  };
  set_kind(UnitFact::kType, state.type);
  set_kind(UnitFact::kWeapon, state.weapon);
  set_kind(UnitFact::kFormation, state.formation);
  set_kind(UnitFact::kQuality, listed.quality);
  set_kind(UnitFact::kTroops, listed.troops);
  set_kind(UnitFact::kMorale, state.morale);
  facts[UnitFact::kClass] = static_cast<double>(rules.type(state.type).troop_class);
  facts[UnitFact::kStatus] = static_cast<double>(state.status);
  facts[UnitFact::kFigures] = state.figures;
  facts[UnitFact::kFullFigures] = listed.full_figures.value_or(0);
  facts[UnitFact::kHits] = state.hits;
  facts[UnitFact::kJustLost] = state.just_lost;
  facts[UnitFact::kHidden] = fact(state.hidden);
  facts[UnitFact::kMustMove] = fact(state.must_move);
  facts[UnitFact::kFiring] = state.figures;
  set_own_stats(scenario, unit, rules.type(state.type), facts);
  // A roster that gives a weapon's stat means it for the usual weapon.
  set_stats(rules, rules.weapon(state.weapon).stats, facts);
  set_stats(rules, scenario.own_stats(unit), facts);
  for (const Stat& value : rules.values) facts.values[value.slot] = value_of(game, value);
  const std::vector<Stand> stands = all_stands(listed);
  const double own_width_mm = stands.empty() ? 0 : stands.front().width_mm / stands.front().stands_wide;
  facts[UnitFact::kBaseWidth] =
      (rules.base_width_mm > 0 ? rules.base_width_mm : own_width_mm) / rules.unit_mm;
  if (position != nullptr) add_ground(rules, *position, facts);
  if (!stands.empty()) facts[UnitFact::kRanks] *= stands.front().stands_deep;
  for (const auto& [name, value] : state.marks) {
    if (const Mark* mark = rules.mark(name)) facts.values[mark->slot] = value;
  }

  derive_traits(rules, false, facts);
  for (const Mark& mark : rules.marks) {
    if (facts.values[mark.slot] == 0 || !mark.never || !mark.never->holds({&facts})) continue;
    facts.values[mark.slot] = 0;
    derive_traits(rules, false, facts);
  }
  return facts;
}

}  // namespace vedette
