#include "rules/measuring/facts.h"

namespace vedette {
namespace {

void add_ground(const RuleSet& rules, const Position& position, UnitFacts& facts) {
  facts[UnitFact::kStands] = position.footprint.stands;
  facts[UnitFact::kFrontage] = position.footprint.frontage_mm / rules.unit_mm;
  facts[UnitFact::kEdgeDistance] = position.edge_distance_mm / rules.unit_mm;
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

UnitFacts facts_of(const Scenario& scenario, std::size_t unit, const UnitState& state,
                   const Position* position) {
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
  for (const Stat& stat : rules.stats) {
    facts.values[stat.slot] = stat.usual;
    for (const auto* given : {&rules.type(state.type).stats, &scenario.own_stats(unit)}) {
      if (const auto found = given->find(stat.id); found != given->end())
        facts.values[stat.slot] = found->second;
    }
  }
  const std::vector<Stand>& stands = all_stands(listed);
  const double own_width_mm = stands.empty() ? 0 : stands.front().width_mm / stands.front().stands_wide;
  facts[UnitFact::kBaseWidth] =
      (rules.base_width_mm > 0 ? rules.base_width_mm : own_width_mm) / rules.unit_mm;
  if (position != nullptr) add_ground(rules, *position, facts);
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
