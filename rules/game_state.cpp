#include "rules/game_state.h"

#include <algorithm>

#include <fmt/format.h>

#include "rules/book/rule_set.h"

namespace vedette {

const std::vector<std::string>& unit_status_names() {
  static const std::vector<std::string> names{"in-play", "reserve", "exited", "lost"};
  return names;
}

int UnitState::mark(const std::string& name) const {
  const auto found = marks.find(name);
  return found == marks.end() ? 0 : found->second;
}

void UnitState::set_mark(const std::string& name, int value) {
  if (value == 0) {
    marks.erase(name);
  } else {
    marks[name] = value;
  }
}

const PlacedStand* UnitState::placing_of(int marker) const {
  const auto found = std::ranges::find(placed, marker, &PlacedStand::marker);
  return found == placed.end() ? nullptr : &*found;
}

const std::string& opening_morale(const Scenario& scenario) {
  return scenario.rules().vocabulary[UnitFact::kMorale].kinds.front();
}

GameState opening_state(const Scenario& scenario) {
  GameState state;
  for (const Unit& unit : scenario.game().units) {
    UnitState& opening = state.units.emplace_back();
    const bool in_reserve = unit.arrives_turn > 1 || (unit.reserve && unit.arrives_turn == 0);
    opening.status = unit.figures == 0 ? UnitStatus::kLost
                     : in_reserve      ? UnitStatus::kReserve
                                       : UnitStatus::kInPlay;
    opening.hidden = unit.hidden;
    opening.type = unit.type;
    opening.weapon = unit.weapon;
    opening.formation = unit.formation;
    opening.morale = opening_morale(scenario);
    opening.figures = unit.figures.value_or(0);
    opening.set_mark("moved", unit.moved ? 1 : 0);
    opening.set_mark("has_fired", unit.has_fired ? 1 : 0);
    opening.set_mark("disordered", unit.disordered ? 1 : 0);
    opening.set_mark("with_leader", unit.with_leader ? 1 : 0);
    for (const auto& [name, value] : unit.marks) opening.set_mark(name, value);
  }
  state.values = scenario.game().values;
  for (const Zone& zone : scenario.game().zones) {
    state.zone_holders.push_back(zone.kind == ZoneKind::kObjective ? zone.side : "");
  }
  return state;
}

Army army_of(const Scenario& scenario, const GameState& state, const std::string& side) {
  const Game& game = scenario.game();
  Army army;
  for (std::size_t i = 0; i < game.units.size(); ++i) {
    const UnitState& unit = state.units[i];
    if (!are_friends(game, side, game.units[i].side) ||
        scenario.rules().type(unit.type).troop_class == TroopClass::kLeader)
      continue;
    const bool lost = unit.status == UnitStatus::kLost;
    const int full = game.units[i].full_figures.value_or(0);
    army.units += 1;
    army.units_lost += lost ? 1 : 0;
    army.figures += full;
    army.figures_lost += lost ? full : std::max(0, full - unit.figures);
  }
  for (std::size_t i = 0; i < game.zones.size(); ++i) {
    const Zone& zone = game.zones[i];
    if (zone.kind != ZoneKind::kObjective || !are_friends(game, side, zone.side)) continue;
    army.units += zone.counts_as_units;
    army.units_lost += are_friends(game, side, state.zone_holders[i]) ? 0 : zone.counts_as_units;
  }
  return army;
}

Adjustment umpire_adjustment(const Scenario& scenario, const GameState& state, std::size_t unit,
                             std::string_view applies_to, std::vector<std::string>* why) {
  Adjustment sum;
  const Unit& listed = scenario.game().units[unit];
  for (const UmpireModifier& modifier : state.modifiers) {
    if (modifier.applies_to != applies_to || (!modifier.unit.empty() && modifier.unit != listed.id) ||
        (!modifier.side.empty() && modifier.side != listed.side)) {
      continue;
    }
    sum.add += modifier.add;
    sum.halvings += modifier.halve ? 1 : 0;
    if (why != nullptr) why->push_back(modifier.reason());
  }
  return sum;
}

std::string UmpireModifier::reason() const {
  std::vector<std::string> effects;
  if (add != 0) effects.push_back(fmt::format("{:+}", add));
  if (halve) effects.emplace_back("halved");
  return fmt::format("{}: {} (by {})", why, fmt::join(effects, ", "), by);
}

double value_of(const GameState& state, const Stat& value) {
  const auto found = state.values.find(value.id);
  const double number = found != state.values.end() ? found->second : value.usual;
  return value.is_heading ? wrap_heading_deg(number) : number;
}

std::string value_text(const Scenario& scenario, const GameState& state, const Stat& value) {
  constexpr std::array kPlaces{"right edge", "far right corner", "far edge",  "far left corner",
                               "left edge",  "near left corner", "near edge", "near right corner"};
  const double number = value_of(state, value);
  if (value.is_length) return scenario.length_text(number * scenario.rules().unit_mm);
  if (!value.is_heading) return number_text(number);
  return std::fmod(number, 45) == 0
             ? fmt::format("towards the {}", kPlaces[static_cast<std::size_t>(number / 45) % kPlaces.size()])
             : fmt::format("towards {}°", number_text(number));
}

std::string phase_name(const Scenario& scenario, const GameState& state) {
  return scenario.rules().phases[state.phase].name;
}

std::string active_side(const Scenario& scenario, const GameState& state) {
  const Actor actor = scenario.rules().phases[state.phase].actor;
  if (actor == Actor::kDrawn) return state.drawn_side;
  if (actor == Actor::kBoth || state.first_side.empty()) return "";
  return actor == Actor::kFirst ? state.first_side : scenario.enemy_of(state.first_side);
}

}  // namespace vedette
