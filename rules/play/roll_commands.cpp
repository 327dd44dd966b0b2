// The rule set's own rolls, and those for movement.

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "rules/play/command_run.h"
#include "rules/play/dice_cup.h"
#include "rules/play/move_kind.h"
#include "rules/play/roll.h"

namespace vedette {
namespace {

struct Rolled {
  std::vector<int> faces;
  int result = 0;
};

Rolled roll_total(const Command& command, const Dice& dice) {
  if (command.total) {
    const Distribution totals = dice.totals();
    if (totals.chance(*command.total) > 0) return {{}, *command.total};
    throw InputError(
        fmt::format("{} cannot make {}; enter the dice's own total, from {} to {}, without modifiers.",
                    dice.text(), *command.total, totals.least(), totals.most()));
  }
  DiceCup cup(command, command.rolls, "rolls");
  for (const Die& die : dice.dice) cup.roll(die, dice.text());
  const std::vector<int>& faces = cup.faces(dice.text());
  return {faces, dice.total(faces)};
}

void roll_for_movement(CommandRun& game) {
  if (game.command().unit.empty())
    throw InputError(fmt::format("A {} is rolled for one unit; say which.", game.command().name));
  const std::size_t index = game.commanded_unit();
  const UnitFacts& facts = game.field().unit(index).profile.facts;
  const bool charging = game.command().name == "charge";
  Reasons why;
  const Allowance allowance = allowance_of(game.scenario(), game.state(), index, facts,
                                           {charging, !charging && facts[UnitFact::kOnRoad] != 0}, &why);
  const Rolled rolled = roll_total(game.command(), allowance.dice);
  const double allowance_mm = allowance.mm_for(rolled.result);
  game.unit(index).allowance_mm = allowance_mm;
  if (charging && game.is_present()) {
    game.unit(index).charge_target =
        game.command().target.empty() ? charged_enemy(game.field(), index) : game.id(game.commanded_enemy());
  }
  game.report("roll", index,
              fmt::format("{} may {} {}.", game.name(index), game.command().name,
                          game.scenario().length_text(allowance_mm)))
      .with("name", game.command().name)
      .with("dice", allowance.dice.text())
      .with("rolls", rolled.faces)
      .with("total", rolled.result)
      .with("expected_total", allowance.totals.mean())
      .with("allowance_mm", tenths(allowance_mm))
      .with("why", why);
}

const Outcome& outcome_named(const RollRules& rules, const std::string& id) {
  std::vector<std::string> ids;
  for (const Outcome& outcome : rules.outcomes) {
    if (outcome.id == id) return outcome;
    ids.push_back(outcome.id);
  }
  throw InputError(fmt::format("{} has no outcome \"{}\"; {}.", rules.name, id, suggest(id, ids)));
}

void resolve_roll(CommandRun& game, const RollRules& rules, Roll& roll, std::size_t index, bool reported) {
  const Command& command = game.command();
  const bool imposed = !command.outcome.empty();
  const bool has_dice = !imposed || command.total || !command.rolls.empty();
  const Rolled rolled =
      has_dice ? roll_total(command, roll.dice()) : Rolled{{}, roll.dice().totals().least()};
  const Outcome* outcome = imposed ? &outcome_named(rules, command.outcome) : roll.outcome_at(rolled.result);
  const bool was_due = std::erase(game.unit(index).rolls_due, rules.id) > 0;
  if (reported) {
    const std::string who = command.unit.empty() ? command.side : game.name(index);
    const std::string score =
        has_dice && !roll.dice().dice.empty() ? fmt::format(", scoring {}", roll.score(rolled.result)) : "";
    Event& event =
        game.report("roll", command.unit.empty() ? std::nullopt : std::optional(index),
                    fmt::format("{} for {}{}: {}.", rules.name, who, score,
                                outcome != nullptr ? outcome->reason() : "must look up the result"));
    event.with("name", rules.id).with("side", game.scenario().game().units[index].side);
    if (was_due) event.with("due", true);
    if (outcome != nullptr)
      event.with("outcome", outcome->id)
          .with("passed", outcome->passes)
          .with("pass_chance", roll.pass_chance());
    if (has_dice) {
      event.with("dice", roll.dice().text())
          .with("rolls", rolled.faces)
          .with("total", rolled.result)
          .with("expected_total", roll.dice().totals().mean())
          .with("score", roll.score(rolled.result));
    }
    event.with("why", roll.why());
    if (roll.is_repeat()) game.report("warning", {}, rules.name + " had already been rolled this turn.");
  }
  if (outcome == nullptr) return;
  game.bring_about(*outcome, roll.parties_at(rolled.result));
  if (!outcome->passes) game.take_effect(rules.on_failure, index, roll.parties_at(rolled.result).scope());
}

/// One roll of the dice stands for each unit of the side that may make it.
void roll_for_side(CommandRun& game, const RollRules& rules) {
  const std::string& side = game.commanded_side();
  if (!rules.for_side) throw InputError(fmt::format("{} is rolled for one unit; say which.", rules.name));
  std::optional<std::size_t> rolled;
  // One roll changes the game's values once, however many units it stands for.
  const std::map<std::string, double> values = game.state().values;
  std::map<std::string, double> changed = values;
  for (std::size_t index = 0; index < game.state().units.size(); ++index) {
    if (game.scenario().game().units[index].side != side || game.unit(index).status == UnitStatus::kLost)
      continue;
    Roll roll(game.field(), rules, index, {});
    if (roll.is_repeat() && game.command().outcome.empty())
      throw InputError(fmt::format("{}: {}.", rules.name, roll.why().back()));
    if (!roll.is_allowed() && !roll.is_repeat()) continue;
    resolve_roll(game, rules, roll, index, !std::exchange(rolled, index));
    changed = std::exchange(game.state().values, values);
  }
  game.state().values = changed;
  if (!rolled)
    throw InputError(fmt::format("{}: no unit of {} can roll; name another side.", rules.name, side));
  note_roll_made(game.scenario(), rules, *rolled, game.state());
}

}  // namespace

void make_roll(CommandRun& game) {
  const Command& command = game.command();
  if (command.name == "fire" || command.name == "melee")
    throw InputError(fmt::format(R"("{0}" is a command of its own; write "command": "{0}".)", command.name));
  if (command.unit.empty() && command.side.empty())
    throw InputError("This roll is for nobody; name a unit or a side.");
  if (command.name == "move" || command.name == "charge") return roll_for_movement(game);
  const RollRules& rules = game.rules().roll(command.name);
  if (command.unit.empty()) return roll_for_side(game, rules);
  const std::size_t index = game.commanded_unit();
  Roll roll(
      game.field(), rules, index,
      command.target.empty() ? std::nullopt : std::optional(game.scenario().unit_index(command.target)));
  if (!roll.is_allowed() && command.outcome.empty()) {
    throw InputError(fmt::format("{}: {} cannot roll ({}); just say what happened, if you wish.", rules.name,
                                 game.name(index), fmt::join(roll.why(), "; ")));
  }
  resolve_roll(game, rules, roll, index, true);
  note_roll_made(game.scenario(), rules, index, game.state());
}

}  // namespace vedette
