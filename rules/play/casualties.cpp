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

int strength_left(const UnitState& state) { return state.figures - state.hits; }

const std::vector<Outcome>& lines_of(const RuleSet& rules, bool of_witness) {
  return rules.consequences[static_cast<std::size_t>(of_witness ? Occasion::kSawFriendLost : Occasion::kHit)];
}

/// Adds to `record` how a unit differs from what it `was`, and keeps it if it does. A victim's counts of its
/// losses, and its tests, are left to `take_back`.
void keep_aftermath(const UnitState& was, const Effects& effects, bool is_victim, Aftermath record,
                    UnitState& now) {
  const Aftermath nothing = record;
  record.lost = now.status == UnitStatus::kLost && was.status != UnitStatus::kLost;
  record.must_move = now.must_move && !was.must_move;
  if (now.morale != was.morale) record.morale = {was.morale, now.morale};
  if (now.formation != was.formation) record.formation = {was.formation, now.formation};
  for (const auto& [mark, value] : effects.marks) {
    if (now.mark(mark) != was.mark(mark) && !(is_victim && counts_losses(value)))
      record.marks[mark] = {was.mark(mark), now.mark(mark)};
  }
  if ((!is_victim || record.lost) && now.rolls_due != was.rolls_due)
    record.rolls_due = {was.rolls_due, now.rolls_due};
  if (record != nothing) now.aftermath.push_back(std::move(record));
}

/// What has changed again since, or has lapsed with its turn, is left as it is.
void reverse(const CommandRun& game, const Aftermath& record, int turn, UnitState& state) {
  if (record.lost && state.status == UnitStatus::kLost) state.status = UnitStatus::kInPlay;
  if (state.morale == record.morale[1]) state.morale = record.morale[0];
  if (state.formation == record.formation[1]) state.formation = record.formation[0];
  for (const auto& [id, counts] : record.marks) {
    const Mark* mark = game.rules().mark(id);
    if (mark != nullptr && (turn == record.turn || !mark->lasts_one_turn) && state.mark(id) == counts[1])
      state.set_mark(id, counts[0]);
  }
  if (turn != record.turn) return;
  state.must_move = state.must_move && !record.must_move;
  for (const std::string& roll : record.rolls_due[1]) {
    if (std::ranges::count(record.rolls_due[0], roll) == 0) std::erase(state.rolls_due, roll);
  }
  for (const std::string& roll : record.rolls_due[0]) {
    if (record.lost && std::ranges::count(state.rolls_due, roll) == 0) state.rolls_due.push_back(roll);
  }
}

/// The victim as it would be had the losses of a record left it this strong.
Parties as_if_left(CommandRun& game, std::size_t victim, const Aftermath& record, int strength) {
  Parties parties = game.parties(victim, {});
  parties.unit_facts[UnitFact::kJustLost] = record.strength[0] - strength;
  weaken(game.scenario(), victim, strength_left(game.unit(victim)) - strength, parties.unit_facts);
  return parties;
}

/// Whether the victim's losses, as they now stand, would not have brought a record about. What it did has
/// been reversed, since a line often asks that it has not been done yet.
bool is_unearned(CommandRun& game, std::size_t victim, const Aftermath& record, const Outcome* line) {
  const int strength = strength_left(game.unit(victim));
  if (record.is_of_witness) return game.unit(victim).status != UnitStatus::kLost;
  if (line == nullptr || strength >= record.strength[0]) return true;
  const auto applies_at = [&](int left) {
    const Parties parties = as_if_left(game, victim, record, left);
    return line->when.holds(parties.scope()) &&
           (!record.lost || !line->unit.lost || line->unit.lost->holds(parties.scope()));
  };
  // A line that turned on who the enemy was applies at neither, and so stays until all have been given back.
  return applies_at(record.strength[1]) && !applies_at(strength);
}

/// Reverses what a victim's losses did to one unit and would no longer do. Returns those records.
std::vector<Aftermath> withdraw_aftermath(CommandRun& game, std::size_t victim, std::size_t index) {
  std::vector<Aftermath> gone;
  UnitState& state = game.unit(index);
  for (std::size_t place = state.aftermath.size(); place-- > 0;) {
    const Aftermath record = state.aftermath[place];
    if (record.victim != game.id(victim) ||
        (!record.is_of_witness && strength_left(game.unit(victim)) <= record.strength[1]))
      continue;
    const std::vector<Outcome>& lines = lines_of(game.rules(), record.is_of_witness);
    const auto found = std::ranges::find(lines, record.rule, &Outcome::id);
    const Outcome* line = found == lines.end() ? nullptr : &*found;
    const UnitState kept = state;
    reverse(game, record, game.state().turn, state);
    const bool has_changed = state != kept;
    if (!is_unearned(game, victim, record, line)) {
      state = kept;
      continue;
    }
    state.aftermath.erase(state.aftermath.begin() + static_cast<std::ptrdiff_t>(place));
    gone.push_back(record);
    if (line == nullptr || line->is_quiet || !has_changed || record.lost) continue;
    game.report("correction", index,
                "Taken back: " + game.name(record.is_of_witness ? index : victim) + " " + line->why + ".")
        .with("rule", line->id);
  }
  return gone;
}

void give_back(CommandRun& game, std::size_t index, int hits) {
  const Parties before = game.parties(index, {});
  UnitState& state = game.unit(index);
  const int had = strength_left(state);
  const auto ended = std::ranges::find_if(state.aftermath, [&](const Aftermath& record) {
    return state.status == UnitStatus::kLost && record.lost && record.victim == game.id(index) &&
           record.strength[1] >= had;
  });
  const std::optional<Aftermath> ending =
      ended == state.aftermath.end() ? std::nullopt : std::optional(*ended);
  game.inflict(index, -hits);
  const int given = strength_left(state) - had;
  if (given == 0) return;
  const bool were_untested = state.untested_losses > 0;
  state.untested_losses = std::max(0, state.untested_losses - given);
  const bool was_lost = state.status == UnitStatus::kLost;
  const bool is_spared =
      std::ranges::count(withdraw_aftermath(game, index, index), true, &Aftermath::lost) > 0;
  const Parties after = game.parties(index, {});
  if (was_lost && (is_spared || (strength_of(game.rules(), before.unit_facts) == 0 &&
                                 strength_of(game.rules(), after.unit_facts) > 0))) {
    state.status = UnitStatus::kInPlay;
    game.report("arrival", index, game.name(index) + " is back in the game.");
  }
  for (std::size_t other = 0; other < game.state().units.size(); ++other) {
    if (other != index) withdraw_aftermath(game, index, other);
  }
  // The lines after the one that put it out of the game have yet to hear of its last losses.
  bool is_unheard = ending && ending->rule.empty();
  const int unheard = ending ? ending->strength[0] - strength_left(state) : 0;
  const Parties spared = is_spared && ending ? as_if_left(game, index, *ending, strength_left(state)) : after;
  for (const Outcome& line : lines_of(game.rules(), false)) {
    if (is_unheard && unheard > 0) {
      game.follow(Occasion::kHit, line, spared);
    } else if (!line.reminder && (!is_unheard || unheard < 0)) {
      take_back(game, line, before, after, is_unheard ? std::min(given, -unheard) : given, were_untested);
    }
    is_unheard = is_unheard || (ending && ending->rule == line.id);
  }
}

}  // namespace

void bring_about_for_losses(CommandRun& game, Occasion occasion, const Outcome& line,
                            const Parties& between) {
  const bool is_of_witness = occasion == Occasion::kSawFriendLost;
  const std::size_t other = between.target.value_or(between.unit);
  const UnitFacts& facts = between.unit_facts;
  const auto left = static_cast<int>(facts[UnitFact::kFigures] - facts[UnitFact::kHits]);
  const Aftermath record{.rule = line.id,
                         .victim = game.id(is_of_witness ? other : between.unit),
                         .turn = game.state().turn,
                         .strength = {left + static_cast<int>(facts[UnitFact::kJustLost]), left},
                         .is_of_witness = is_of_witness};
  const std::array was{game.unit(between.unit), game.unit(other)};
  game.bring_about(line, between);
  keep_aftermath(was[0], line.unit, !is_of_witness, record, game.unit(between.unit));
  if (between.target) keep_aftermath(was[1], line.target, false, record, game.unit(other));
}

void follow_losses(CommandRun& game, std::size_t victim, std::optional<std::size_t> enemy,
                   const ActionFacts& action) {
  UnitState& state = game.unit(victim);
  state.untested_losses = (state.rolls_due.empty() ? 0 : state.untested_losses) + state.just_lost;
  if (game.is_present() && state.figures == 0 && state.just_lost > 0) {
    state.aftermath.push_back({.victim = game.id(victim),
                               .turn = game.state().turn,
                               .strength = {strength_left(state) + state.just_lost, strength_left(state)},
                               .lost = true});
  }
  Parties parties = game.parties(victim, enemy);
  if (enemy) parties.action = action;
  game.follow(Occasion::kHit, parties);
}

void wound(CommandRun& game, std::size_t victim, std::optional<std::size_t> enemy, int hits,
           const ActionFacts& action) {
  if (hits < 0 && game.is_present()) return give_back(game, victim, -hits);
  UnitState& state = game.unit(victim);
  const std::vector<std::string> due = state.rolls_due;
  const int untested = state.untested_losses;
  const std::size_t records = state.aftermath.size();
  game.inflict(victim, hits);
  if (hits > 0) follow_losses(game, victim, enemy, action);
  // A unit that loses its last figure owes no tests, but does again if it comes back.
  if (state.aftermath.size() == records || !state.aftermath.back().rule.empty() || due.empty()) return;
  state.aftermath.back().rolls_due[0] = due;
  state.untested_losses += untested;
}

void take_casualties(CommandRun& game) {
  wound(game, game.commanded_unit(), {}, game.command().hits.value_or(0));
}

}  // namespace vedette
