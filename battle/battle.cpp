// The part of Battle that keeps its log.

#include "battle/battle.h"

#include <algorithm>

#include <fmt/format.h>

#include "battle/table/table_edges.h"
#include "model/stand_list.h"

namespace vedette {

Battle::Battle(const Scenario& scenario, BattleOptions options)
    : scenario_(scenario),
      options_(options),
      log_(scenario),
      moves_(scenario.game()),
      stages_(scenario.game(), start_of_sitting({})),
      casualties_(scenario.game()),
      gestures_(scenario.game()) {}

StageWatch::Start Battle::start_of_sitting(std::span<const StandPose> last_position) const {
  StageWatch::Start start{.has_begun = options_.is_under_way};
  for (std::size_t place = 0; place < log_.size(); ++place) {
    const Action& action = log_[place];
    if (action.command && !action.is_secret)
      start.has_begun =
          start.has_begun || action.command->kind == CommandKind::kMove || belongs_to_play(*action.command);
    for (const Event& event : action.events) start.recorded = stage_change_in(event).value_or(start.recorded);
  }
  if (start.has_begun) {
    const std::vector<StandPose> open =
        known_stands(scenario_.game(), open_units(), {last_position.begin(), last_position.end()});
    start.stands =
        std::ranges::count_if(open, [](const StandPose& stand) { return stand.state != StandState::kLost; });
    return start;
  }
  for (const Unit& unit : scenario_.game().units) {
    if (unit.hidden || unit.reserve || unit.arrives_turn > 1) continue;
    start.stands += std::ranges::count_if(unit.stands, [](const Stand& stand) { return stand.model <= 0; });
  }
  return start;
}

void Battle::resume(std::span<const StandPose> last_position, std::span<const Move> unfinished) {
  stages_ = StageWatch(scenario_.game(), start_of_sitting(last_position));
  count_moves({unfinished.begin(), unfinished.end()});  // Their times are from the game's start.
  start_s_ = time_s_;
  for (std::size_t unit = 0; unit < state().units.size(); ++unit)
    moves_.take_strays(scenario_.game().units[unit].id, state().units[unit].strays);
  attention_.asked = false;
}

void Battle::place(std::vector<StandPose> stands) {
  if (stands == stands_) return;
  stands_ = std::move(stands);
  ++revision_;
  guess_edges();
  if (!first_places_ || first_places_->size() >= stands_.size()) return;
  for (const StandPose& stand : stands_) {
    if (find_stand(*first_places_, stand.marker) == nullptr) first_places_->push_back(stand);
  }
}

void Battle::guess_edges() {
  std::map<std::string, double>& seats_deg = attention_.seats_deg;
  if (has_moved_ && seats_deg.size() == scenario_.sides().size()) return;
  for (const auto& [side, seat_deg] :
       likely_seats_deg(scenario_.game(), known_stands(scenario_.game(), open_units(), stands_))) {
    if (!has_moved_ || !seats_deg.contains(side)) seats_deg[side] = seat_deg;
  }
}

std::string Battle::own_id(const std::string& sender, const std::string& subject) const {
  const std::string stem = fmt::format("{}-{}-{:.0f}", sender, subject, time_s_ * 10);
  std::string id = stem;
  for (int copy = 2; log_.has_id(id); ++copy) id = fmt::format("{}-{}", stem, copy);
  return id;
}

Action Battle::judged(Command command, const Seat& from) const {
  std::vector<StandPose> stands = stands_;
  put_stands(stands, command.stands);
  command.stands = shifted_stands(log_.table(), stands);
  command.seat = from;
  command.keeps_gaps_secret = !settings_.ranges;
  Judgement judgement = judge(scenario_, state(), log_.table(), command);
  return {.id = command.id,
          .seat = from,
          .command = std::move(command),
          .is_secret = judgement.is_secret,
          .events = std::move(judgement.events),
          .effects = change_between(state(), judgement.state)};
}

std::vector<Event> Battle::add(Action action) {
  action.time_s = time_s_;
  for (Event& event : action.events) {
    event.command = action.id;
    event.by = action.seat.name();
  }
  new_actions_.push_back(action);
  restore(action);

  // A player's move may say which stands are the unit, and an undo may take that back.
  std::vector<const Action*> changes{&action};
  for (const std::string& id : action.undoes) changes.push_back(&log_[*log_.place_of(id)]);
  for (const Action* each : changes) {
    if (!each->command || each->command->kind != CommandKind::kMove || !each->command->move_kind) continue;
    moves_.take_strays(each->command->unit, state().units[scenario_.unit_index(each->command->unit)].strays);
  }
  if (action.command && !action.is_secret && belongs_to_play(*action.command)) {
    stages_.note_play(stands_);
    note_stages();
  }
  return std::move(action.events);
}

void Battle::restore(Action action) {
  log_.add(std::move(action));
  ++revision_;
  const Action& added = log_[log_.size() - 1];
  attend_to(added);
  settings_.take_in(added);
  kept_.take_in(added);
  if (!added.undoes.empty()) {
    settings_ = {};
    kept_ = {};
    for (std::size_t place = 0; place < log_.size(); ++place) {
      if (log_.is_undone(place)) continue;
      settings_.take_in(log_[place]);
      kept_.take_in(log_[place]);
    }
  }
  if (settings_.measure != scenario_.measure()) {
    scenario_ = scenario_.measured_in(settings_.measure);
    measurer_.reset();
  }
}

void Battle::attend_to(const Action& action) {
  if (!action.command || action.is_secret || !action.undoes.empty()) return;
  const Command& command = *action.command;
  first_places_.reset();
  has_moved_ = has_moved_ || command.kind == CommandKind::kMove;
  if (command.kind == CommandKind::kNextTurn) attention_.asked = false;
  if (command.unit.empty() || command.kind == CommandKind::kNotice) return;
  const std::size_t unit = scenario_.unit_index(command.unit);
  // A move is reported some seconds late, and by then the players may be busy with another unit.
  const bool shown_already = command.kind == CommandKind::kMove &&
                             std::ranges::count(attention_.in_hand, unit, &UnitInHand::unit) > 0;
  if (!shown_already && !state().units[unit].hidden) attention_.ask_for(command.unit);
}

void Battle::note(Event event) {
  event.time_s = time_s_;
  event.turn = state().turn;
  add({.events = {std::move(event)}});
}

Event Battle::stand_event(std::string kind, int marker, const std::string& predicate) const {
  const Unit& unit = scenario_.game().units[casualties_.unit_of(marker)];
  Event event{.time_s = time_s_,
              .kind = std::move(kind),
              .unit = unit.id,
              .text = fmt::format("A stand of {} {}.", unit.name, predicate),
              .turn = state().turn};
  mark_secret(scenario_, state(), state(), event);
  return event.with("marker", marker);
}

std::vector<Event> Battle::stage_events() {
  std::vector<Event> events;
  for (StageChange change : stages_.take_changes()) {
    change.since_s += start_s_;
    events.push_back(stage_event(change, time_s_, state().turn));
  }
  return events;
}

void Battle::note_stages() {
  if (std::vector<Event> events = stage_events(); !events.empty()) add({.events = std::move(events)});
}

const Measurer& Battle::open_measurer() {
  if (!measurer_) measurer_.emplace(scenario_, Measurer::Pairs::kWithinReach);
  const KnownUnits known = open_units();
  measurer_->update(known_state(scenario_, known, state()), known_stands(scenario_.game(), known, stands_));
  return *measurer_;
}

}  // namespace vedette
