// The commands that roll dice: shooting, melee, and the rule set's own rolls.

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "model/words.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/play/command_run.h"
#include "rules/play/melee.h"
#include "rules/play/roll.h"

namespace vedette {
namespace {

struct Rolled {
  std::vector<int> faces;
  int result = 0;
};

/// The first dice, then one more for each miss if misses are rolled again.
Rolled roll_attack(const Attack& attack, DiceCup cup, const std::string& unit_name) {
  const Die die = plain_die(attack.die_sides);
  const std::string wanted = fmt::format("{}{} for {}{}", attack.dice, die.name, unit_name,
                                         attack.rerolls_misses ? ", then one more for each miss" : "");
  int hits = 0;
  int misses = 0;
  for (int i = 0; i < attack.dice; ++i) {
    const int scored = attack.hits_of_face(cup.roll(die, wanted));
    hits += scored;
    misses += scored == 0 && attack.rerolls_misses ? 1 : 0;
  }
  for (int i = 0; i < misses; ++i) hits += attack.hits_of_face(cup.roll(die, wanted));
  return {cup.faces(wanted), attack.final_hits(hits)};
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

/// Inflicts hits, and brings about what follows from them. `action` tells how they came.
void wound(CommandRun& game, std::size_t victim, std::optional<std::size_t> enemy, int hits,
           const ActionFacts& action) {
  game.inflict(victim, hits);
  if (hits <= 0) return;
  Parties parties = game.parties(victim, enemy);
  if (enemy) parties.action = action;
  game.follow(Occasion::kHit, parties);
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
  if (outcome != nullptr) game.bring_about(*outcome, roll.parties_at(rolled.result));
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

Hits melee_hits(const CommandRun& game, const Melee& melee, std::array<Rolled, 2>& rolled) {
  const Command& command = game.command();
  std::array cups{DiceCup(command, command.rolls, "rolls"),
                  DiceCup(command, command.target_rolls, "target_rolls")};
  const std::array entered{command.hits, command.target_hits};
  if (game.rules().melee.duels && entered[0].has_value() != entered[1].has_value()) {
    throw InputError(
        "The dice of this melee are matched in pairs; enter the hits of both sides, or of neither.");
  }
  for (std::size_t side = 0; side < 2; ++side) {
    rolled[side] = entered[side]
                       ? Rolled{{}, *entered[side]}
                       : roll_attack(melee.attack(side), cups[side], game.name(melee.parties(side).unit));
  }
  if (game.rules().melee.duels && !entered[0]) return melee.duel_hits(rolled[0].faces, rolled[1].faces);
  return {rolled[0].result, rolled[1].result};
}

void report_melee(CommandRun& game, const Melee& melee, const std::array<Rolled, 2>& rolled, Hits hits) {
  const MeleeOdds odds = melee.odds_of_round();
  const auto result = static_cast<std::size_t>(melee.result(hits));
  const std::size_t charger = melee.parties(0).unit;
  const std::size_t defender = melee.parties(1).unit;
  game.report("melee", charger,
              fmt::format("{} {} {}, by {} to {}.", game.name(charger),
                          std::array{"beat", "drew with", "lost to"}[result], game.name(defender),
                          counted(hits[0], "hit"), hits[1]))
      .with("target", game.id(defender))
      .with("result", std::string(std::array{"won", "tied", "lost"}[result]))
      .with("win_chance", odds.chance(MeleeResult::kWon))
      .with("dice", melee.attack(0).dice)
      .with("rolls", rolled[0].faces)
      .with("hits", hits[0])
      .with("expected_hits", odds.hits[0].mean())
      .with("target_dice", melee.attack(1).dice)
      .with("target_rolls", rolled[1].faces)
      .with("target_hits", hits[1])
      .with("target_expected_hits", odds.hits[1].mean())
      .with("why", melee.why());
}

}  // namespace

void declare(CommandRun& game) {
  const std::size_t index = game.commanded_unit();
  const std::size_t target = game.commanded_enemy();
  const std::string what = game.command().name.empty() ? "fire" : game.command().name;
  if (what != "fire" && what != "charge")
    throw InputError(fmt::format(R"("{}" cannot be declared; declare fire or a charge.)", what));
  game.unit(index).declared_target = game.id(target);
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
  if (!shot.allowed) game.warn(shooter, "fired though the rules gave no shot");
  if (game.unit(shooter).mark("fired") != 0 && game.state().turns_kept)
    game.warn(shooter, "had already fired this turn");

  game.unit(shooter).set_mark("fired", 1);
  game.unit(shooter).set_mark("has_fired", 1);
  game.follow(Occasion::kFired, game.parties(shooter, target));
  game.follow(Occasion::kShotAt, game.parties(target, shooter));
  wound(game, target, shooter, rolled.result, shot.facts);
  game.reveal(shooter);
}

void fight(CommandRun& game) {
  const std::array sides{game.commanded_unit(), game.commanded_enemy()};
  const Melee melee(game.field(), sides[0], sides[1]);
  if (!melee.is_allowed() && !game.command().hits) {
    throw InputError(fmt::format("{} cannot fight {} ({}); enter the hits all the same, if you wish.",
                                 game.name(sides[0]), game.name(sides[1]), fmt::join(melee.why(), "; ")));
  }
  std::array<Rolled, 2> rolled;
  const Hits hits = melee.capped(melee_hits(game, melee, rolled));
  const MeleeResult result = melee.result(hits);
  const double reach_mm =
      std::max(game.rules().touch_mm, game.field().unit(sides[0]).profile.charge_reach_mm);
  const bool in_contact = within(gap_between_mm(game.field(), sides[0], sides[1]), reach_mm);
  for (const std::size_t unit : sides) game.reveal(unit);
  report_melee(game, melee, rolled, hits);
  if (!in_contact) game.warn(sides[0], "fought without being in contact");

  for (std::size_t side = 0; side < 2; ++side) {
    game.unit(sides[side]).set_mark("fought", 1);
    wound(game, sides[side], sides[1 - side], hits[1 - side], melee.parties(side).action);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    Parties parties = game.parties(sides[side], sides[1 - side]);
    parties.action = melee.parties(side).action;
    parties.action[result == MeleeResult::kTied                   ? ActionFact::kTied
                   : (result == MeleeResult::kWon) == (side == 0) ? ActionFact::kWon
                                                                  : ActionFact::kBeaten] = 1;
    game.follow(Occasion::kFought, parties);
  }
}

void take_casualties(CommandRun& game) {
  wound(game, game.commanded_unit(), {}, game.command().hits.value_or(0), {});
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
