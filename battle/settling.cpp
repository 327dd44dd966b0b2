// The part of Battle that guesses a turn's fighting, and takes the players' word for it.

#include <algorithm>

#include <fmt/format.h>

#include "battle/log/logged_turn.h"
#include "battle/log/powers.h"
#include "battle/log/undo.h"
#include "battle/request_run.h"
#include "battle/table/turn_facts.h"
#include "model/error.h"
#include "model/stand_list.h"

namespace vedette {
namespace {

/// It is made of names and no count, so that the ids of the open facts tell nothing of the secret ones.
std::string subject_of(const Command& fact) {
  const std::string what =
      fact.kind == CommandKind::kMove ? std::to_string(fact.move.to.front().marker) : fact_word(fact);
  return fmt::format("{}/{}{}{}", fact.unit, what, fact.target.empty() ? "" : "/", fact.target);
}

bool is_hurt_by(const Command& fact, const std::string& unit) {
  return fact.target == unit ||
         (fact.unit == unit && (fact.kind == CommandKind::kMelee || fact.kind == CommandKind::kCasualties));
}

Command falling_of(const std::string& unit, StandPose stand, double time_s) {
  stand.state = StandState::kLost;
  return move_command({unit, time_s, time_s, 0, {stand}, {stand}}, "");
}

}  // namespace

TurnGuess Battle::guess(int turn) const {
  const int present = state().turn;
  if (turn < std::max(1, present - 1) || turn > present) {
    throw InputError(
        fmt::format("It is turn {}, so turn {} cannot be settled; enter what is missing as casualties, or "
                    "correct the report.",
                    present, turn));
  }
  TurnSeen seen = logged_turn(scenario_, log_, turn, stands_);
  // Only a stand that is still missing, and has not been answered for, can be a loss.
  const std::vector<CasualtyWatch::Missing> missing = absences_for(open_units()).missing;
  for (const StandPose& stand : seen.end) {
    if (std::ranges::count(missing, stand.marker, &CasualtyWatch::Missing::marker) == 0)
      seen.kept.insert(stand.marker);
  }
  return guess_turn(scenario_, seen, ShootersWanted::kOfAll);
}

void Battle::RequestRun::check_settlement(const Command& command, const TurnGuess& guess) {
  const BattleLog& log = battle_.log_;
  const std::size_t seen_to = request_.after ? place_after(log, *request_.after) : log.size();
  for (std::size_t place = log.size(); place-- > 0;) {
    for (const Event& event : log[place].events) {
      if (log.is_undone(place) || event.turn != guess.turn || !may_hear(scenario_.game(), seat_, event))
        continue;
      const bool is_fighting = event.kind == "volley" || event.kind == "melee" || event.kind == "casualty";
      if (event.kind == "settled" ? !command.agreed || place >= seen_to : is_fighting && place >= seen_to)
        refuse_as_stale(event);
    }
  }
  for (const Command& fact : command.facts) {
    const std::size_t unit = known_unit(scenario_, known_, fact.unit);
    if (!fact.target.empty()) known_unit(scenario_, known_, fact.target);
    const auto hurts_it = [&](const Command& other) { return is_hurt_by(other, fact.unit); };
    // One player speaks for both of what befell the two, and of what the table shows.
    const bool is_shared = fact.kind != CommandKind::kRoll || guess.units[unit].fate != UnitFate::kNone ||
                           std::ranges::any_of(command.facts, hurts_it);
    const std::string objection = is_shared ? "" : objection_to(scenario_, battle_.state(), fact, seat_);
    if (!objection.empty()) throw InputError(objection);
  }
}

std::vector<Command> Battle::RequestRun::facts_to_enter(const Command& command,
                                                        const TurnGuess& guess) const {
  std::vector<Command> facts = command.facts;
  for (const int marker : command.markers_lost) {
    const auto has_it = [&](const UnitGuess& unit) {
      return std::ranges::count(unit.markers_gone, marker) > 0;
    };
    const auto unit = std::ranges::find_if(guess.units, has_it);
    if (unit == guess.units.end()) {
      throw InputError(fmt::format(
          "Stand {} did not leave in that turn, or has been answered for; look again, and leave it out.",
          marker));
    }
    facts.push_back(falling_of(scenario_.game().units[unit - guess.units.begin()].id,
                               *find_stand(battle_.stands_, marker), battle_.time_s_));
  }
  date_facts(scenario_, guess, facts);
  for (Command& fact : facts) {
    fact.id = fact_id(id_, subject_of(fact));
    fact.time_s = battle_.time_s_;
    if (std::ranges::count(facts, fact.id, &Command::id) > 1 || battle_.log_.has_id(fact.id))
      throw InputError("One of the facts is given twice; add the two together.");
  }
  return facts;
}

void Battle::RequestRun::settle(Command command) {
  if (!command.stands.empty())
    throw InputError("Only the camera says where the stands are; move them on the table.");
  const TurnGuess guess = battle_.guess(command.hindsight.value().turn);
  check_settlement(command, guess);
  std::vector<Command> facts = facts_to_enter(command, guess);
  // They are tried first, so that one which is refused leaves all the rest out.
  GameState state = battle_.state();
  for (const Command& fact : facts) state = judge(scenario_, state, battle_.stands_, fact).state;

  std::vector<Event> told;
  for (Command& fact : facts) {
    for (Event& event : battle_.add(battle_.judged(std::move(fact), seat_))) {
      if (may_hear(scenario_.game(), seat_, event)) told.push_back(std::move(event));
    }
  }
  command.facts.clear();
  command.markers_lost.clear();
  command.hindsight->time_s = battle_.time_s_;
  enter(battle_.judged(std::move(command), seat_));
  reply_.events.insert(reply_.events.begin(), told.begin(), told.end());
}

}  // namespace vedette
