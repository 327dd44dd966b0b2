// Declaring a shot or a charge, and shooting.

#include <fmt/format.h>

#include "model/error.h"
#include "model/words.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/measuring/salvo.h"
#include "rules/play/command_run.h"
#include "rules/play/contest.h"
#include "rules/play/dice_cup.h"

namespace vedette {
namespace {

/// What the dice of a salvo did.
struct Shot {
  std::vector<int> faces;
  std::vector<int> target_faces;
  int hits = 0;
  std::optional<std::array<int, 2>> totals;  ///< The shooter's and the target's, where those are compared.
  std::string told;
};

Salvo chosen_salvo(CommandRun& game, const MeasuredPair& measured, const Gaps& gaps, Reasons& why) {
  const Command& command = game.command();
  const Field& field = game.field();
  const Pair& pair = measured.pair;
  Salvo salvo = salvo_of(field, measured, command.name);
  why = why_fire(field, gaps, measured);
  if (salvo.parts.empty() && !command.name.empty() && !pair.answers.band.empty() &&
      (pair.answers.can_fire || !command.hits)) {
    throw InputError(fmt::format("{} has no {} that can fire at {}; take its best shot instead.",
                                 game.name(pair.from), command.name, game.name(pair.to)));
  }
  if (salvo.parts.empty() && !command.hits) {
    throw InputError(fmt::format("{} cannot fire at {} ({}); rule otherwise, or enter the hits all the same.",
                                 game.name(pair.from), game.name(pair.to), fmt::join(why, "; ")));
  }
  if (!command.name.empty() && measured.mounts.empty() && !salvo.parts.empty() &&
      salvo_of(field, measured).parts.front().volley.fire != command.name) {
    why.clear();
    Engagement(field, {}, pair.from, pair.to).explain(salvo.parts.front().volley, why);
  }
  return salvo;
}

Shot throw_totals(const CommandRun& game, const Attack& attack, const Pair& pair) {
  const Command& command = game.command();
  DiceCup own(command, command.rolls, "rolls");
  DiceCup others(command, command.target_rolls, "target_rolls");
  const std::array wanted{dice_wanted(attack, game.name(pair.from)), dice_wanted(attack, game.name(pair.to))};
  const std::array totals{own.roll_total(attack, wanted[0]) + attack.modifier(),
                          others.roll_total(attack, wanted[1]) + attack.against.value()};
  return {own.faces(wanted[0]), others.faces(wanted[1]), totals[0] > totals[1] ? 1 : 0, totals,
          scores_text(totals[0], totals[1])};
}

Shot throw_salvo(const CommandRun& game, const Salvo& salvo, const Pair& pair) {
  const Command& command = game.command();
  if (command.hits)
    return {.faces = command.rolls, .hits = *command.hits, .told = counted(*command.hits, "hit")};
  const Attack& first = salvo.parts.front().volley.attack;
  if (first.against) return throw_totals(game, first, pair);
  std::vector<std::string> parts;
  parts.reserve(salvo.parts.size());
  for (const Salvo::Part& part : salvo.parts)
    parts.push_back(dice_wanted(part.volley.attack, part.group.empty() ? game.name(pair.from) : part.group));
  const std::string wanted = fmt::format("{}", fmt::join(parts, "; then "));
  DiceCup cup(command, command.rolls, "rolls");
  Shot shot;
  for (const Salvo::Part& part : salvo.parts) shot.hits += cup.roll(part.volley.attack, wanted);
  shot.faces = cup.faces(wanted);
  shot.told = counted(shot.hits, "hit");
  if (first.stages.size() == 1) return shot;
  std::vector<std::string> steps;
  steps.reserve(first.stages.size());
  for (std::size_t i = 0; i < first.stages.size(); ++i)
    steps.push_back(fmt::format("{} {}", lower_case(first.stages[i].rules->name), cup.successes()[i]));
  shot.told += fmt::format(" ({})", fmt::join(steps, ", "));
  return shot;
}

void report_volley(CommandRun& game, const Pair& pair, const Salvo& salvo, const Shot& shot,
                   const Reasons& why) {
  Event& event =
      game.report("volley", pair.from,
                  fmt::format("{} fired at {} from {}: {}.", game.name(pair.from), game.name(pair.to),
                              game.field().measured_text(pair.range_mm), shot.told));
  event.with("target", game.id(pair.to))
      .with("range_mm", tenths(pair.range_mm))
      .with("rolls", shot.faces)
      .with("hits", shot.hits);
  if (shot.totals)
    event.with("target_rolls", shot.target_faces)
        .with("score", (*shot.totals)[0])
        .with("against", (*shot.totals)[1]);
  if (!salvo.parts.empty()) {
    const Volley& first = salvo.parts.front().volley;
    event.with("band", std::string(first.band)).with("dice", salvo.dice());
    if (!first.attack.against) event.with("hit_on", first.attack.hit_on());
    event.with("expected_hits", salvo.expected_hits());
    const bool is_of_one = game.command().name.empty() && salvo.parts.size() == 1;
    const std::string fire = is_of_one ? std::string(first.fire) : game.command().name;
    if (!fire.empty()) event.with("fire", fire);
  }
  event.with("why", why);
}

/// The marks that say whether these weapons have fired: the unit's, or each mounted one's own.
std::vector<std::string> fired_marks(const FieldUnit& unit, const Salvo& salvo) {
  std::vector<std::string> marks;
  for (const Salvo::Part& part : salvo.parts) {
    const int mount = part.mounts.front();
    marks.push_back(mount == kWholeUnit || unit.mounts[mount].fired_mark.empty()
                        ? "fired"
                        : unit.mounts[mount].fired_mark);
  }
  return marks.empty() ? std::vector<std::string>{"fired"} : marks;
}

/// Where nobody keeps the turns, a new one may have begun once the enemy has done anything.
bool has_fired_this_turn(CommandRun& game, std::size_t shooter, const std::vector<std::string>& marks) {
  bool has_enemy_acted = false;
  for (std::size_t other = 0; other < game.state().units.size(); ++other) {
    const UnitState& state = game.unit(other);
    has_enemy_acted = has_enemy_acted || (!game.scenario().are_friends(shooter, other) &&
                                          (!state.moves.empty() || state.mark("fired") != 0));
  }
  const auto is_set = [&](const std::string& mark) { return game.unit(shooter).mark(mark) != 0; };
  return std::ranges::any_of(marks, is_set) && (game.state().turns_kept || !has_enemy_acted);
}

void mark_as_fired(CommandRun& game, std::size_t shooter, const Salvo& salvo) {
  const std::vector<std::string> marks = fired_marks(game.field().unit(shooter), salvo);
  // A set that itself says when a unit may fire again, as in reply, has had its say in allowing the shot.
  const Formula& cannot = game.rules().shooting.cannot;
  const bool is_excused =
      !salvo.parts.empty() && game.state().turns_kept && cannot.reads(UnitFact::kTurnsKept);
  if (has_fired_this_turn(game, shooter, marks) && !is_excused) {
    game.warn(shooter, "had already fired this turn");
  } else if (salvo.parts.empty() && game.rules().shooting.has_dice()) {
    game.warn(shooter, "fired though the rules gave no shot");
  }
  for (const std::string& mark : marks) game.unit(shooter).set_mark(mark, 1);
  game.unit(shooter).set_mark("fired", 1);
  game.unit(shooter).set_mark("has_fired", 1);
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
  const std::size_t shooter = game.commanded_unit();
  const std::size_t target = game.commanded_enemy();
  const Gaps gaps(game.field());
  const MeasuredPair measured = measure_pair(game.field(), gaps, shooter, target);
  Reasons why;
  const Salvo salvo = chosen_salvo(game, measured, gaps, why);
  const Shot shot = throw_salvo(game, salvo, measured.pair);
  report_volley(game, measured.pair, salvo, shot, why);
  mark_as_fired(game, shooter, salvo);

  const std::array scores = shot.totals.value_or(std::array{shot.hits, 0});
  const std::array units{shooter, target};
  for (std::size_t side = 0; side < 2; ++side) {
    Parties parties = game.parties(units[side], units[1 - side]);
    if (game.is_present()) set_scores(parties.action, scores[side], scores[1 - side]);
    game.follow(side == 0 ? Occasion::kFired : Occasion::kShotAt, parties);
  }
  if (!shot.totals)
    wound(game, target, shooter, shot.hits,
          salvo.parts.empty() ? ActionFacts() : salvo.parts.front().volley.facts);
  game.reveal(shooter);
}

}  // namespace vedette
