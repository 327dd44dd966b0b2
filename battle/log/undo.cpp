#include "battle/log/undo.h"

#include <algorithm>
#include <tuple>

#include "battle/log/secrets.h"
#include "battle/table/stage_watch.h"
#include "model/error.h"

namespace vedette {
namespace {

/// What the players were told had happened. A warning or a reminder is advice, and no result.
auto results_of(const Command& command, const std::vector<Event>& events) {
  using Faces = std::vector<int>;
  std::vector<std::tuple<std::string, bool, Faces, Faces, bool, int>> results;
  for (const Event& event : events) {
    if (event.kind == "warning" || event.kind == "reminder") continue;
    // Dice and declarations belong to their turn. A move or an order is as good in the one before.
    results.emplace_back(event.text, event.secret, event.detail_or("rolls", Faces()),
                         event.detail_or("target_rolls", Faces()), event.detail_or("due", false),
                         belongs_to_play(command) ? event.turn : 0);
  }
  return results;
}

std::optional<Judgement> judge_again(const Scenario& scenario, const GameState& state,
                                     std::span<const StandPose> table, const Command& command) {
  try {
    return judge(scenario, state, table, command);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

UndoPlan plan_undo(const Scenario& scenario, const BattleLog& log, const std::vector<std::size_t>& places,
                   Edition edition) {
  UndoPlan plan{.state = log.state()};
  if (std::ranges::none_of(places, [&](std::size_t place) { return log[place].command.has_value(); }))
    return plan;
  const bool finds_dependents = edition == Edition::kPresent;
  BattleLog::Moment with = log.sound_moment(std::ranges::min(places));
  GameState without = with.state;
  for (std::size_t place = with.place; place < log.size(); shift_table(scenario, log[place++], with.table)) {
    const Action& action = log[place];
    if (!action.command || action.command->kind == CommandKind::kUndo || log.is_undone(place)) continue;
    Command command = *action.command;
    if (finds_dependents) command.begins_turn = action.has_event("turn");
    std::optional<Judgement> was = judge_again(scenario, with.state, with.table, command);
    if (std::ranges::count(places, place) == 0) {
      std::optional<Judgement> now =
          without == with.state ? was : judge_again(scenario, without, with.table, command);
      if (finds_dependents && was &&
          (!now || results_of(command, now->events) != results_of(command, was->events))) {
        plan.dependents.push_back(place);
      } else if (now) {
        without = std::move(now->state);
      }
    }
    if (was) with.state = std::move(was->state);
  }
  apply_change(change_between(with.state, without), plan.state);
  // What an action did when it was entered goes too, though today's rules may judge it otherwise.
  for (const std::size_t place : places) {
    for (const auto& [unit, was] : log.reversal(place).units) plan.state.units[unit] = without.units[unit];
  }
  return plan;
}

bool can_be_undone(const BattleLog& log, std::size_t place) {
  const Action& action = log[place];
  return !log.is_undone(place) && !action.id.empty() && action.undoes.empty() && action.request != "lay_out";
}

std::optional<std::size_t> last_action_of(const Game& game, const BattleLog& log, const Seat& seat,
                                          bool with_settings) {
  for (std::size_t place = log.size(); place-- > 0;) {
    const Action& action = log[place];
    const bool may_be_anyones = !action.seat.plays() && headline(game, action, seat) != nullptr;
    if (!(action.seat == seat || may_be_anyones) || !can_be_undone(log, place)) continue;
    const bool is_of_the_camera =
        action.request.empty() && action.command &&
        (action.command->kind == CommandKind::kMove || action.command->kind == CommandKind::kNotice);
    if (!is_of_the_camera && (with_settings || !action.has_event("setting"))) return place;
  }
  return std::nullopt;
}

std::string fact_id(const std::string& settlement_id, const std::string& subject) {
  return settlement_id + "/" + subject;
}

bool is_fact_of(const Action& action, const Action& settlement) {
  return action.command && action.command->hindsight && action.id.starts_with(fact_id(settlement.id, ""));
}

const Event* headline(const Game& game, const Action& action, const Seat& seat) {
  const Event* best = nullptr;
  for (const Event& event : action.events) {
    // A move that begins a turn is told by the move.
    const bool is_better = best == nullptr || best->detail_or("inferred", false);
    if (is_better && may_hear(game, seat, event)) best = &event;
  }
  return best;
}

std::vector<Event> undo_events(const Scenario& scenario, const GameState& state, const Action& action) {
  std::vector<Event> told = action.events;
  if (told.empty()) {
    told.push_back(
        {.unit = action.command ? action.command->unit : "", .text = "an entry that changed nothing."});
    mark_secret(scenario, state, state, told.back());
  }
  std::stable_partition(told.begin(), told.end(),
                        [](const Event& event) { return !event.detail_or("inferred", false); });
  std::vector<Event> events;
  for (const Event& each : told) {
    const auto has_its_audience = [&](const Event& event) {
      return event.secret == each.secret && event.known_to == each.known_to;
    };
    if (std::ranges::any_of(events, has_its_audience)) continue;
    Event& event = events.emplace_back(
        Event{.kind = "undo",
              .unit = each.unit,
              .text = (each.kind == "phase" ? "Taken back: the next phase, " : "Taken back: ") + each.text,
              .secret = each.secret,
              .known_to = each.known_to});
    if (each.secret && !each.word("target").empty()) event.with("target", each.word("target"));
    event.with("of", action.id);
  }
  return events;
}

}  // namespace vedette
