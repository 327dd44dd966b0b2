#include "rules/play/command_run.h"

#include <fmt/format.h>

#include "model/error.h"
#include "model/stand_list.h"
#include "model/text.h"
#include "model/words.h"
#include "rules/measuring/sight.h"

namespace vedette {
namespace {

int whole(const Expression& expression, const Scope& scope) {
  return static_cast<int>(std::lround(expression.value(scope)));
}

/// An outcome that only keeps a count is not worth an event.
bool is_bookkeeping(Occasion occasion, const Outcome& outcome) {
  const Effects& own = outcome.unit;
  const bool only_marks = !own.marks.empty() && own.rolls_due.empty() && own.formation.empty() &&
                          own.morale.empty() && !own.lost && !own.hits && !own.retire && !own.retire_dice;
  return outcome.is_quiet || (only_marks && (occasion == Occasion::kTurnEnds ||
                                             occasion == Occasion::kFired || occasion == Occasion::kFought));
}

}  // namespace

CommandRun::CommandRun(const Scenario& scenario, GameState state, std::span<const StandPose> table,
                       const Command& command)
    : scenario_(scenario),
      command_(command),
      earlier_table_(table),
      table_(table.begin(), table.end()),
      step_{std::move(state), {}},
      field_(scenario) {
  put_stands(table_, command.stands);
  put_stands(table_, command.move.to);
}

const Field& CommandRun::field() {
  field_.update(step_.state, table_);
  return field_;
}

const std::string& CommandRun::commanded_side() const {
  const std::vector<std::string>& sides = scenario_.sides();
  if (std::count(sides.begin(), sides.end(), command_.side) > 0) return command_.side;
  throw InputError(
      fmt::format("The game has no side \"{}\"; {}.", command_.side, suggest(command_.side, sides)));
}

Event& CommandRun::report(std::string kind, std::optional<std::size_t> unit, std::string text) {
  return step_.events.emplace_back(Event{.time_s = command_.time_s,
                                         .kind = std::move(kind),
                                         .unit = unit ? id(*unit) : "",
                                         .text = std::move(text),
                                         .turn = step_.state.turn,
                                         .command = command_.id});
}

void CommandRun::warn(std::size_t unit, const std::string& text) {
  report("warning", unit, fmt::format("{} {}.", name(unit), text));
}

void CommandRun::inflict(std::size_t index, int hits) {
  UnitState& state = unit(index);
  const bool counts_hits = scenario_.counts_hits(index);
  const int full = std::max(state.figures, scenario_.game().units[index].full_figures.value_or(0));
  const int taken =
      counts_hits ? std::max(hits, -state.hits) : std::clamp(hits, state.figures - full, state.figures);
  state.just_lost = taken >= 0 ? taken : std::max(0, state.just_lost + taken);
  if (taken == 0) return;
  if (state.figures == 0 && state.status == UnitStatus::kLost) state.status = UnitStatus::kInPlay;
  (counts_hits ? state.hits : state.figures) += counts_hits ? taken : -taken;
  const char* verb = taken < 0 ? "got back" : counts_hits ? "took" : "lost";
  report(
      "casualty", index,
      fmt::format("{} {} {}.", name(index), verb, counted(std::abs(taken), counts_hits ? "hit" : "figure")))
      .with("lost", taken)
      .with("figures", state.figures)
      .with("hits", state.hits);
  if (state.figures == 0) lose(index);
}

void CommandRun::lose(std::size_t index) {
  if (unit(index).status == UnitStatus::kLost) return;
  std::vector<Parties> witnesses;
  const Field& before = field();
  for (std::size_t other = 0; other < before.unit_count() && before.unit(index).position &&
                              has_consequences(Occasion::kSawFriendLost);
       ++other) {
    if (other != index && before.unit(other).fights() && scenario_.are_friends(index, other) &&
        can_see(before, other, index)) {
      witnesses.emplace_back(before, other, index, Survey::kForConsequences);
    }
  }
  unit(index).status = UnitStatus::kLost;
  unit(index).rolls_due.clear();
  report("unit_lost", index, "Out of the game: " + name(index) + ".");
  for (const Parties& witness : witnesses) follow(Occasion::kSawFriendLost, witness);
}

void CommandRun::reveal(std::size_t index) {
  if (!std::exchange(unit(index).hidden, false)) return;
  report("reveal", index, name(index) + " came into view.");
}

void CommandRun::order_retirement(const Effects& effects, std::size_t index, const Scope& scope) {
  const double distance_mm = effects.retire ? effects.retire->value(scope) * rules().unit_mm : 0;
  if (distance_mm <= 0 && !effects.retire_dice) return;
  unit(index).must_move = true;
  unit(index).charge_target.clear();
  if (command_.keeps_gaps_secret && effects.retire && effects.retire->reads(ActionFact::kGap)) {
    report("retire", index, name(index) + " must move back.");
    return;
  }
  const std::string how_far = effects.retire_dice ? effects.retire_dice->text() + rules().unit_suffix
                                                  : scenario_.length_text(distance_mm);
  Event& event = report("retire", index, fmt::format("{} must move {}.", name(index), how_far));
  if (effects.retire_dice) event.with("dice", effects.retire_dice->text());
  if (distance_mm > 0) event.with("retire_mm", tenths(distance_mm));
}

void CommandRun::take_effect(const Effects& effects, std::size_t index, const Scope& scope) {
  UnitState& state = unit(index);
  // A gun's formation says whether it is limbered, which no fright changes.
  const TroopClass troop_class = rules().type(state.type).troop_class;
  if (!effects.formation.empty() && troop_class != TroopClass::kGun && troop_class != TroopClass::kWagon)
    state.formation = effects.formation;
  if (!effects.morale.empty()) state.morale = effects.morale;
  for (const auto& [mark, value] : effects.marks) state.set_mark(mark, whole(value, scope));
  for (const std::string& roll : effects.rolls_due) {
    rolls_called_.emplace_back(index, roll);
    if (state.status == UnitStatus::kInPlay &&
        std::count(state.rolls_due.begin(), state.rolls_due.end(), roll) == 0)
      state.rolls_due.push_back(roll);
  }
  if (effects.orders)
    step_.state.orders[scenario_.game().units[index].side] = std::max(0, whole(*effects.orders, scope));
  for (const auto& [id, value] : effects.values) step_.state.values[id] = value.value(scope);
  if (effects.hits && whole(*effects.hits, scope) > 0) inflict(index, whole(*effects.hits, scope));
  if (effects.recover && whole(*effects.recover, scope) > 0) inflict(index, -whole(*effects.recover, scope));
  order_retirement(effects, index, scope);
  if (effects.lost && effects.lost->holds(scope)) lose(index);
}

void CommandRun::bring_about(const Outcome& outcome, const Parties& between) {
  take_effect(outcome.unit, between.unit, between.scope());
  if (between.target) take_effect(outcome.target, *between.target, between.scope());
}

bool CommandRun::says_nothing_new(const Outcome& outcome, std::size_t index) const {
  const auto only_calls = [](const Effects& does) {
    return does.formation.empty() && does.morale.empty() && does.marks.empty() && does.values.empty() &&
           !does.hits && !does.recover && !does.retire && !does.retire_dice && !does.orders && !does.lost;
  };
  const auto is_called = [&](const std::string& roll) {
    return std::ranges::count(rolls_called_, std::pair(index, roll)) > 0;
  };
  return !outcome.unit.rolls_due.empty() && std::ranges::all_of(outcome.unit.rolls_due, is_called) &&
         only_calls(outcome.unit) && only_calls(outcome.target) && outcome.target.rolls_due.empty();
}

void CommandRun::follow(Occasion occasion, const Outcome& outcome, const Parties& between, bool only_tell) {
  if (unit(between.unit).status != UnitStatus::kInPlay || !outcome.when.holds(between.scope())) return;
  const bool applied = !only_tell && !outcome.reminder;
  if (!is_bookkeeping(occasion, outcome) && !says_nothing_new(outcome, between.unit)) {
    Event& event = report(outcome.warns ? "warning"
                          : applied     ? "consequence"
                                        : "reminder",
                          between.unit, fmt::format("{}: {}.", name(between.unit), outcome.reason()));
    event.with("rule", outcome.id);
    if (between.target) event.with("target", id(*between.target));
  }
  if (!applied) return;
  if (is_present() && (occasion == Occasion::kHit || occasion == Occasion::kSawFriendLost))
    return bring_about_for_losses(*this, occasion, outcome, between);
  bring_about(outcome, between);
}

void CommandRun::follow(Occasion occasion, const Parties& between, bool only_tell) {
  for (const Outcome& outcome : rules().consequences[static_cast<std::size_t>(occasion)])
    follow(occasion, outcome, between, only_tell);
}

}  // namespace vedette
