#include "battle/table/turn_facts.h"

#include <algorithm>

namespace vedette {
namespace {

/// A recording gives times to this. Fire, melee and rout each come one tick after the other.
constexpr double kTickS = 0.001;

/// Just before either side drew back, or else when all had moved.
double time_of_melee_s(const TurnGuess& guess, const MeleeGuess& melee) {
  double time_s = guess.end_s + 2 * kTickS;
  for (const std::optional<double>& back_s : melee.back_s) {
    if (back_s) time_s = std::min(time_s, *back_s - 2 * kTickS);
  }
  return std::max(time_s, melee.contact_s.value_or(time_s));
}

/// When the unit's fighting was over, and its nerve was tested.
double time_of_test_s(const TurnGuess& guess, std::size_t unit) {
  return guess.units[unit].back_s.value_or(guess.end_s + 4 * kTickS) - kTickS;
}

double time_of_fire_s(const TurnGuess& guess, std::size_t target) {
  const std::optional<std::size_t>& melee = guess.units[target].melee;
  return melee ? time_of_melee_s(guess, guess.melees[*melee]) - kTickS
               : time_of_test_s(guess, target) - 2 * kTickS;
}

double time_of_fact_s(const Scenario& scenario, const TurnGuess& guess, const Command& fact) {
  const std::size_t unit = scenario.unit_index(fact.unit);
  if (fact.kind == CommandKind::kFire) return time_of_fire_s(guess, scenario.unit_index(fact.target));
  if (fact.kind == CommandKind::kMelee) {
    const std::array units{unit, scenario.unit_index(fact.target)};
    const auto found = std::ranges::find_if(guess.melees, [&](const MeleeGuess& melee) {
      return std::ranges::is_permutation(melee.units, units);
    });
    if (found != guess.melees.end() && found->is_shown) return time_of_melee_s(guess, *found);
    return std::min(time_of_test_s(guess, units[0]), time_of_test_s(guess, units[1])) - kTickS;
  }
  if (fact.outcome == "rallies") return guess.units[unit].advance_s.value_or(guess.end_s + kTickS) - kTickS;
  if (fact.outcome == "destroyed" || fact.kind == CommandKind::kMove) return guess.end_s + 4 * kTickS;
  return fact.kind == CommandKind::kRoll ? time_of_test_s(guess, unit) : time_of_fire_s(guess, unit);
}

void add_facts_of_unit(const Scenario& scenario, const TurnGuess& guess, std::size_t unit,
                       std::vector<Command>& facts) {
  const std::vector<Unit>& units = scenario.game().units;
  const std::string& id = units[unit].id;
  const UnitGuess& own = guess.units[unit];
  const bool is_hurt = !own.melee && (own.has_loss() || own.fate == UnitFate::kRouted);
  if (is_hurt && own.is_shooter_likely) {
    facts.push_back({.kind = CommandKind::kFire,
                     .unit = units[own.shooters.front()].id,
                     .target = id,
                     .hits = own.figures_gone});
  } else if (is_hurt && own.figures_gone > 0) {
    facts.push_back({.kind = CommandKind::kCasualties, .unit = id, .hits = own.figures_gone});
  }
  if (own.fate == UnitFate::kDestroyed) {
    facts.push_back({.kind = CommandKind::kCasualties, .unit = id, .hits = 0, .outcome = "destroyed"});
  } else if (own.fate != UnitFate::kNone) {
    const bool routs = own.fate == UnitFate::kRouted;
    facts.push_back({.kind = CommandKind::kRoll, .unit = id, .outcome = routs ? "routs" : "rallies"});
  }
}

}  // namespace

std::string fact_word(const Command& fact) {
  if (fact.kind == CommandKind::kFire) return "fire";
  if (fact.kind == CommandKind::kMelee) return "melee";
  return fact.outcome.empty() ? "losses" : fact.outcome;
}

void date_facts(const Scenario& scenario, const TurnGuess& guess, std::vector<Command>& facts) {
  for (Command& fact : facts) fact.hindsight = Hindsight{guess.turn, time_of_fact_s(scenario, guess, fact)};
  std::ranges::stable_sort(facts, {}, [](const Command& fact) { return fact.hindsight->time_s; });
}

std::vector<Command> facts_shown(const Scenario& scenario, const TurnGuess& guess) {
  std::vector<Command> facts;
  for (std::size_t place = 0; place < guess.melees.size(); ++place) {
    const MeleeGuess& melee = guess.melees[place];
    const auto losses_of = [&](std::size_t unit) {
      return guess.units[unit].melee == place ? guess.units[unit].figures_gone : 0;
    };
    if (!melee.is_shown) continue;
    facts.push_back({.kind = CommandKind::kMelee,
                     .unit = scenario.game().units[melee.units[0]].id,
                     .target = scenario.game().units[melee.units[1]].id,
                     .hits = losses_of(melee.units[1]),
                     .target_hits = losses_of(melee.units[0]),
                     .outcome = melee.result});
  }
  for (std::size_t unit = 0; unit < guess.units.size(); ++unit)
    add_facts_of_unit(scenario, guess, unit, facts);
  date_facts(scenario, guess, facts);
  return facts;
}

}  // namespace vedette
