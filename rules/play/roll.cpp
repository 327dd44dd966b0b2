#include "rules/play/roll.h"

namespace vedette {
namespace {

std::string key_of_roll(const Scenario& scenario, const RollRules& rules, std::size_t unit) {
  const Unit& listed = scenario.game().units[unit];
  if (rules.once_a_turn == OnceATurn::kAll) return rules.id;
  return rules.id + " " + (rules.for_side ? listed.side : listed.id);
}

int open_moves(const GameState& state) {
  int moves = 0;
  for (const UnitState& unit : state.units) moves += unit.hidden ? 0 : static_cast<int>(unit.moves.size());
  return moves;
}

/// Where nobody keeps the turns, a new one may have begun once anything has moved.
bool was_rolled_this_turn(const Field& field, const RollRules& rules, std::size_t unit) {
  if (rules.once_a_turn == OnceATurn::kNo) return false;
  const GameState& state = field.state();
  const auto made = state.rolls_made.find(key_of_roll(field.scenario(), rules, unit));
  return made != state.rolls_made.end() && (state.turns_kept || made->second == open_moves(state));
}

}  // namespace

void note_roll_made(const Scenario& scenario, const RollRules& rules, std::size_t unit, GameState& state) {
  if (rules.once_a_turn != OnceATurn::kNo)
    state.rolls_made[key_of_roll(scenario, rules, unit)] = open_moves(state);
}

Roll::Roll(const Field& field, const RollRules& rules, std::size_t unit, std::optional<std::size_t> target)
    : rules_(rules), parties_(field, unit, target ? target : nearest_partner(field, unit, rules.with)) {
  const Scope scope = parties_.scope();
  allowed_ = !rules.cannot.any(scope, &why_);
  is_repeat_ = allowed_ && was_rolled_this_turn(field, rules, unit);
  if (is_repeat_) why_.emplace_back("it has been rolled this turn; undo that, or end the turn first");
  allowed_ = allowed_ && !is_repeat_;
  Reasons* why = allowed_ ? &why_ : nullptr;
  dice_ = rules.dice.dice(scope, why);
  modifier_ = rules.modifiers.whole_value(scope, why);
  const Adjustment umpire = umpire_adjustment(field.scenario(), field.state(), unit, rules.id, why);
  modifier_ += static_cast<int>(std::lround(umpire.add));
  halvings_ = umpire.halvings;
  parties_.action[ActionFact::kAgainst] = rules.against.value(scope, why);
}

int Roll::score(int total) const {
  return static_cast<int>(std::floor(std::ldexp(total + modifier_, -halvings_)));
}

const Parties& Roll::parties_at(int total) {
  parties_.action[ActionFact::kScore] = score(total);
  return parties_;
}

const Outcome* Roll::outcome_at(int total) {
  const Scope scope = parties_at(total).scope();
  const auto last =
      std::find_if(rules_.outcomes.rbegin(), rules_.outcomes.rend(),
                   [&](const Outcome& outcome) { return !outcome.reminder && outcome.when.holds(scope); });
  return last == rules_.outcomes.rend() ? nullptr : &*last;
}

double Roll::pass_chance() {
  const Distribution totals = dice_.totals();
  double chance = 0;
  for (int total = totals.least(); total <= totals.most(); ++total) {
    const Outcome* outcome = outcome_at(total);
    if (outcome != nullptr && outcome->passes) chance += totals.chance(total);
  }
  return chance;
}

}  // namespace vedette
