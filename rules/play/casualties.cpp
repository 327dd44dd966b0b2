// What follows from losses, and taking it back with them.

#include <algorithm>

#include "rules/play/command_run.h"
#include "rules/play/melee.h"

namespace vedette {
namespace {

bool counts_losses(const Expression& value) {
  return std::ranges::count(value.slots(), static_cast<std::size_t>(UnitFact::kJustLost)) > 0;
}

/// A count of losses runs backwards. The rest of what a line did goes once the line no longer applies.
void take_back(CommandRun& game, const Outcome& line, const Parties& before, const Parties& after, int given,
               bool were_untested) {
  UnitState& state = game.unit(before.unit);
  const bool held = line.when.holds(before.scope());
  Parties backwards = after;
  backwards.unit_facts[UnitFact::kJustLost] = -given;
  const bool goes =
      were_untested && (state.untested_losses == 0 || (held && !line.when.holds(after.scope())));
  for (const auto& [mark, value] : line.unit.marks) {
    if (counts_losses(value) && held) {
      state.set_mark(mark, std::max(0, static_cast<int>(std::lround(value.value(backwards.scope())))));
    } else if (goes && game.rules().mark(mark)->lasts_one_turn) {
      state.set_mark(mark, 0);
    }
  }
  for (const std::string& roll : line.unit.rolls_due) {
    if (!goes || std::erase(state.rolls_due, roll) == 0) continue;
    game.report("consequence", before.unit,
                game.name(before.unit) + ": " + game.rules().roll(roll).name + " is no longer due.")
        .with("rule", line.id);
  }
}

void give_back(CommandRun& game, std::size_t index, int hits) {
  const Parties before = game.parties(index, {});
  UnitState& state = game.unit(index);
  const int had = state.figures - state.hits;
  game.inflict(index, -hits);
  const int given = state.figures - state.hits - had;
  if (given == 0) return;
  const bool were_untested = state.untested_losses > 0;
  state.untested_losses = std::max(0, state.untested_losses - given);
  const Parties after = game.parties(index, {});
  if (state.status == UnitStatus::kLost && strength_of(game.rules(), before.unit_facts) == 0 &&
      strength_of(game.rules(), after.unit_facts) > 0) {
    state.status = UnitStatus::kInPlay;
    game.report("arrival", index, game.name(index) + " is back in the game.");
  }
  for (const Outcome& line : game.rules().consequences[static_cast<std::size_t>(Occasion::kHit)]) {
    if (!line.reminder) take_back(game, line, before, after, given, were_untested);
  }
}

}  // namespace

void follow_losses(CommandRun& game, std::size_t victim, std::optional<std::size_t> enemy,
                   const ActionFacts& action) {
  UnitState& state = game.unit(victim);
  state.untested_losses = (state.rolls_due.empty() ? 0 : state.untested_losses) + state.just_lost;
  Parties parties = game.parties(victim, enemy);
  if (enemy) parties.action = action;
  game.follow(Occasion::kHit, parties);
}

void wound(CommandRun& game, std::size_t victim, std::optional<std::size_t> enemy, int hits,
           const ActionFacts& action) {
  if (hits < 0 && game.is_present()) return give_back(game, victim, -hits);
  game.inflict(victim, hits);
  if (hits > 0) follow_losses(game, victim, enemy, action);
}

void take_casualties(CommandRun& game) {
  wound(game, game.commanded_unit(), {}, game.command().hits.value_or(0));
}

}  // namespace vedette
