#include "rules/play/hindsight.h"

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "rules/play/command_run.h"

namespace vedette {
namespace {

std::size_t outcome_among(const Command& command, const std::vector<std::string>& outcomes) {
  const auto found = std::ranges::find(outcomes, command.outcome);
  if (found != outcomes.end()) return found - outcomes.begin();
  throw InputError(
      fmt::format("The outcome cannot be \"{}\"; {}.", command.outcome, suggest(command.outcome, outcomes)));
}

void take_losses(CommandRun& game, std::size_t unit, int hits) {
  if (hits < 0) throw InputError("Losses cannot be fewer than none; give figures back as casualties.");
  if (hits > 0) wound(game, unit, {}, hits);
}

/// A unit that has since been lost or has left may still have fought, so only the sides are checked.
std::size_t opponent_in(const CommandRun& game) {
  const std::size_t other = game.scenario().unit_index(game.command().target);
  if (game.scenario().are_friends(game.commanded_unit(), other)) {
    throw InputError(fmt::format("{} is no enemy of {}; choose one that is.", game.name(other),
                                 game.name(game.commanded_unit())));
  }
  return other;
}

void take_past_fire(CommandRun& game) {
  const std::size_t unit = game.commanded_unit();
  const std::size_t target = opponent_in(game);
  const int hits = game.command().hits.value_or(0);
  game.report("volley", unit, fmt::format("{} fired at {}.", game.name(unit), game.name(target)))
      .with("target", game.id(target))
      .with("hits", hits);
  game.reveal(unit);
  take_losses(game, target, hits);
}

void take_past_melee(CommandRun& game) {
  const Command& command = game.command();
  const std::size_t unit = game.commanded_unit();
  const std::size_t target = opponent_in(game);
  const char* verb =
      command.outcome.empty()
          ? "fought"
          : std::array{"beat", "drew with", "lost to"}[outcome_among(command, {"won", "tied", "lost"})];
  Event& event =
      game.report("melee", unit, fmt::format("{} {} {}.", game.name(unit), verb, game.name(target)));
  event.with("target", game.id(target));
  if (!command.outcome.empty()) event.with("result", command.outcome);
  event.with("hits", command.hits.value_or(0)).with("target_hits", command.target_hits.value_or(0));
  for (const std::size_t each : {unit, target}) game.reveal(each);
  take_losses(game, unit, command.target_hits.value_or(0));
  take_losses(game, target, command.hits.value_or(0));
}

void take_past_casualties(CommandRun& game) {
  take_losses(game, game.commanded_unit(), game.command().hits.value_or(0));
  if (game.command().outcome.empty()) return;
  outcome_among(game.command(), {"destroyed"});
  game.lose(game.commanded_unit());
}

void take_past_test(CommandRun& game) {
  const std::size_t unit = game.commanded_unit();
  const bool rallies = outcome_among(game.command(), {"routs", "rallies"}) == 1;
  if (game.unit(unit).status == UnitStatus::kLost) return;
  game.report("roll", unit, game.name(unit) + (rallies ? " rallied." : " routed."))
      .with("name", std::string(rallies ? "rally" : "morale"))
      .with("side", game.scenario().game().units[unit].side)
      .with("outcome", game.command().outcome)
      .with("passed", rallies);
  if (!rallies && !has_routed_state(game.rules())) return game.lose(unit);
  game.unit(unit).morale = rallies ? opening_morale(game.scenario()) : std::string(kRoutedMorale);
}

void take_fact_itself(CommandRun& game) {
  const int turn = game.command().hindsight->turn;
  switch (game.command().kind) {
    case CommandKind::kFire:
      return take_past_fire(game);
    case CommandKind::kMelee:
      return take_past_melee(game);
    case CommandKind::kCasualties:
      return take_past_casualties(game);
    case CommandKind::kRoll:
      return take_past_test(game);
    case CommandKind::kMove:
      return make_move(game);
    default:
      game.state().settled_turn = std::max(game.state().settled_turn, turn);
      game.report("settled", {}, fmt::format("The fighting of turn {} was confirmed.", turn));
  }
}

/// The players have taken the tests and made the moves that followed, whatever those were.
void owe_nothing(CommandRun& game, const GameState& before) {
  const Command& command = game.command();
  const bool is_late = command.hindsight->turn < before.turn;
  for (std::size_t index = 0; index < before.units.size(); ++index) {
    UnitState& now = game.unit(index);
    const UnitState& was = before.units[index];
    // A volley settles nothing for the unit that fired it.
    const bool is_party = game.id(index) == command.target ||
                          (game.id(index) == command.unit && command.kind != CommandKind::kFire);
    const bool is_quit = now.status == UnitStatus::kLost || (is_party && !is_late);
    now.rolls_due = is_quit ? std::vector<std::string>() : was.rolls_due;
    now.untested_losses = is_quit ? 0 : was.untested_losses;
    now.must_move = was.must_move && !is_quit;
    if (!is_late) continue;
    now.just_lost = was.just_lost;
    for (const Mark& mark : game.rules().marks) {
      if (mark.lasts_one_turn) now.set_mark(mark.id, was.mark(mark.id));
    }
  }
}

}  // namespace

bool has_routed_state(const RuleSet& rules) {
  return rules.vocabulary[UnitFact::kMorale].place_of(kRoutedMorale) >= 0;
}

bool is_routed(const UnitState& unit) { return unit.morale == kRoutedMorale; }

void take_fact(CommandRun& game) {
  const GameState before = game.state();
  std::vector<Event>& events = game.events();
  const auto noticed = std::ssize(events);
  take_fact_itself(game);
  owe_nothing(game, before);
  const auto is_advice = [](const Event& event) {
    return event.kind == "consequence" || event.kind == "reminder" || event.kind == "warning" ||
           event.kind == "retire";
  };
  events.erase(std::remove_if(events.begin() + noticed, events.end(), is_advice), events.end());
  const Hindsight& when = *game.command().hindsight;
  for (Event& event : std::span(events).subspan(noticed)) {
    event.turn = when.turn;
    event.time_s = when.time_s;
    event.with("settled_in", before.turn);
  }
}

}  // namespace vedette
