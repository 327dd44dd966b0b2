// The commands that roll dice: shooting, and the rule set's own rolls.

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "model/words.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/play/command_run.h"
#include "rules/play/move_kind.h"
#include "rules/play/roll.h"

namespace vedette {
namespace {

struct Rolled {
  std::vector<int> faces;
  int result = 0;
};

Rolled roll_attack(const Attack& attack, DiceCup cup, const std::string& unit_name) {
  const std::string wanted = dice_wanted(attack, unit_name);
  const int hits = cup.roll(attack, wanted);
  return {cup.faces(wanted), hits};
}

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

Volley chosen_shot(CommandRun& game, const MeasuredPair& measured, const Gaps& gaps, Reasons& why) {
  const Command& command = game.command();
  const Field& field = game.field();
  const Engagement engagement(field, field.all_bodies(), measured.pair.from, measured.pair.to);
  std::vector<Volley> shots = engagement.shots(measured.situation);
  why = why_fire(field, gaps, measured);
  if (!command.name.empty() && !shots.empty() && shots.front().fire != command.name) {
    std::erase_if(shots, [&](const Volley& shot) { return shot.fire != command.name; });
    if (shots.empty())
      throw InputError(fmt::format("{} has no {} that reaches; take its best shot instead.",
                                   game.name(measured.pair.from), command.name));
    why.clear();
    engagement.explain(shots.front(), why);
  }
  if (!shots.empty() && shots.front().allowed) return shots.front();
  if (!command.hits) {
    throw InputError(fmt::format("{} cannot fire at {} ({}); rule otherwise, or enter the hits all the same.",
                                 game.name(measured.pair.from), game.name(measured.pair.to),
                                 fmt::join(why, "; ")));
  }
  return {};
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
  }
  if (outcome == nullptr) return;
  game.bring_about(*outcome, roll.parties_at(rolled.result));
  if (!outcome->passes) game.take_effect(rules.on_failure, index, roll.parties_at(rolled.result).scope());
}

/// One roll of the dice stands for each unit of the side that may make it.
void roll_for_side(CommandRun& game, const RollRules& rules) {
  const std::string& side = game.commanded_side();
  if (!rules.for_side) throw InputError(fmt::format("{} is rolled for one unit; say which.", rules.name));
  bool rolled = false;
  for (std::size_t index = 0; index < game.state().units.size(); ++index) {
    if (game.scenario().game().units[index].side != side || game.unit(index).status == UnitStatus::kLost)
      continue;
    Roll roll(game.field(), rules, index, {});
    if (roll.is_allowed()) resolve_roll(game, rules, roll, index, !std::exchange(rolled, true));
  }
  if (!rolled)
    throw InputError(fmt::format("{}: no unit of {} can roll; name another side.", rules.name, side));
}

/// Where nobody keeps the turns, a new one may have begun once the enemy has done anything.
bool has_fired_this_turn(CommandRun& game, std::size_t shooter) {
  bool has_enemy_acted = false;
  for (std::size_t other = 0; other < game.state().units.size(); ++other) {
    const UnitState& state = game.unit(other);
    has_enemy_acted = has_enemy_acted || (!game.scenario().are_friends(shooter, other) &&
                                          (!state.moves.empty() || state.mark("fired") != 0));
  }
  return game.unit(shooter).mark("fired") != 0 && (game.state().turns_kept || !has_enemy_acted);
}

}  // namespace

void declare(CommandRun& game) {
  const std::size_t index = game.commanded_unit();
  const std::size_t target = game.commanded_enemy();
  const std::string what = game.command().name.empty() ? "fire" : game.command().name;
  if (what != "fire" && what != "charge")
    throw InputError(fmt::format(R"("{}" cannot be declared; declare fire or a charge.)", what));
  game.unit(index).declared_target = game.id(target);
  if (what == "charge") game.unit(index).charge_target = game.id(target);
  game.report("declaration", index,
              fmt::format("{} will {} {}.", game.name(index), what == "fire" ? "fire at" : "charge",
                          game.name(target)))
      .with("target", game.id(target))
      .with("name", what);
  if (what == "charge") game.follow(Occasion::kDeclaredCharge, game.parties(index, target));
}

void fire(CommandRun& game) {
  const Command& command = game.command();
  const std::size_t shooter = game.commanded_unit();
  const std::size_t target = game.commanded_enemy();
  const Gaps gaps(game.field());
  const MeasuredPair measured = measure_pair(game.field(), gaps, shooter, target);
  Reasons why;
  const Volley shot = chosen_shot(game, measured, gaps, why);
  const Rolled rolled =
      command.hits ? Rolled{command.rolls, *command.hits}
                   : roll_attack(shot.attack, DiceCup(command, command.rolls, "rolls"), game.name(shooter));

  Event& event = game.report(
      "volley", shooter,
      fmt::format("{} fired at {} from {}: {}.", game.name(shooter), game.name(target),
                  game.field().measured_text(measured.pair.range_mm), counted(rolled.result, "hit")));
  event.with("target", game.id(target))
      .with("range_mm", tenths(measured.pair.range_mm))
      .with("rolls", rolled.faces)
      .with("hits", rolled.result);
  if (shot.allowed)
    event.with("band", std::string(shot.band))
        .with("dice", shot.attack.dice)
        .with("hit_on", shot.attack.hit_on)
        .with("expected_hits", shot.expected_hits);
  if (!shot.fire.empty()) event.with("fire", std::string(shot.fire));
  event.with("why", why);
  // A set that itself says when a unit may fire again, as in reply, has had its say in allowing the shot.
  const Formula& cannot = game.rules().shooting.cannot;
  const bool is_excused = shot.allowed && game.state().turns_kept && cannot.reads(UnitFact::kTurnsKept);
  if (has_fired_this_turn(game, shooter) && !is_excused) {
    game.warn(shooter, "had already fired this turn");
  } else if (!shot.allowed && game.rules().shooting.has_dice()) {
    game.warn(shooter, "fired though the rules gave no shot");
  }

  game.unit(shooter).set_mark("fired", 1);
  game.unit(shooter).set_mark("has_fired", 1);
  game.follow(Occasion::kFired, game.parties(shooter, target));
  game.follow(Occasion::kShotAt, game.parties(target, shooter));
  wound(game, target, shooter, rolled.result, shot.facts);
  game.reveal(shooter);
}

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
}

}  // namespace vedette
