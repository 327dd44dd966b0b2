#include "report/story/corrected_log.h"

#include <algorithm>
#include <set>

#include "store/play_times.h"
#include "store/recorded_actions.h"

namespace vedette {
namespace {

ToldEvent told(Event recorded, int number, double utc_s, const Amendments& amendments) {
  ToldEvent event{std::move(recorded)};
  event.number = number;
  event.utc_s = utc_s;
  if (const auto found = amendments.events.find(number); found != amendments.events.end()) {
    const Amendment& amendment = found->second;
    event.reworded = !amendment.text.empty();
    if (event.reworded) event.text = amendment.text;
    event.is_struck = amendment.strike;
    event.counts = !amendment.strike || event.kind == "turn";
  }
  return event;
}

/// Makes the throws against one unit come to `hits`, and leaves those against the others.
void set_hits_on(const std::string& victim, int hits, const std::vector<std::string>& victims,
                 std::vector<int>& by_throw) {
  int* last = nullptr;
  for (std::size_t i = 0; i < std::min(victims.size(), by_throw.size()); ++i) {
    if (victims[i] != victim) continue;
    last = &by_throw[i];
    *last = std::clamp(*last, 0, hits);
    hits -= *last;
  }
  if (last != nullptr) *last += hits;
}

/// `hits` are those that `event` tells of: scored by its unit, or for a casualty, taken.
void set_hits(ToldAction& action, const ToldEvent& event, int hits, const ToldEvent& first) {
  Command& command = *action.action.command;
  if (command.kind == CommandKind::kMelee && !action.has_new_hits) {
    // The event is told from the chargers' side, whoever entered it.
    command.unit = first.unit;
    command.target = first.word("target");
    command.hits = static_cast<int>(first.figure("hits"));
    command.target_hits = static_cast<int>(first.figure("target_hits"));
    command.hits_by_throw = first.detail_or("hits_by_throw", std::vector<int>());
    command.target_hits_by_throw = first.detail_or("target_hits_by_throw", std::vector<int>());
  } else if (command.kind != CommandKind::kMelee && command.kind != CommandKind::kFire &&
             command.kind != CommandKind::kCasualties) {
    return;
  }
  if (command.kind == CommandKind::kMelee && event.kind == "casualty") {
    const bool on_charger =
        std::ranges::count(first.detail_or("units", std::vector{first.unit}), event.unit) > 0;
    std::optional<int>& total = on_charger ? command.target_hits : command.hits;
    total = std::max(0, *total + hits - static_cast<int>(event.figure("lost")));
    set_hits_on(
        event.unit, std::max(0, hits),
        first.detail_or(on_charger ? "target_throws_against" : "throws_against", std::vector<std::string>()),
        on_charger ? command.target_hits_by_throw : command.hits_by_throw);
  } else {
    command.hits = hits;
    command.hits_by_throw.clear();
  }
  command.rolls.clear();
  action.has_new_hits = true;
}

/// Striking out the first event of a command strikes out the command.
void amend_action(ToldAction& action, CorrectedLog& log, const Amendments& amendments, bool is_undone) {
  const auto first = std::ranges::find_if(
      action.events, [&](std::size_t place) { return log.events[place].kind != "turn"; });
  action.is_struck = first != action.events.end() && !log.events[*first].counts &&
                     action.command().kind != CommandKind::kNextTurn;
  action.counts = !is_undone && !action.is_struck && action.command().kind != CommandKind::kUndo;
  for (const std::size_t place : action.events) {
    ToldEvent& event = log.events[place];
    const auto found = amendments.events.find(event.number);
    if (action.counts && first != action.events.end() && found != amendments.events.end()) {
      const std::optional<int> hits = event.kind == "casualty" && !event.counts ? 0 : found->second.hits;
      if (hits) set_hits(action, event, *hits, log.events[*first]);
    }
    if (is_undone || (action.is_struck && event.kind != "turn")) event.counts = false;
  }
}

/// A move is reported some seconds after it is over, by when the players may have called the next turn.
void place_in_turns(CorrectedLog& log, const Amendments& amendments) {
  std::map<int, double> called_s;
  for (const ToldAction& action : log.actions) {
    std::optional<int> to_turn;
    for (const std::size_t place : action.events) {
      ToldEvent& event = log.events[place];
      if (event.kind == "turn") {
        if (event.counts && action.command().kind != CommandKind::kMove) called_s[event.turn] = event.time_s;
        continue;
      }
      const auto found = amendments.events.find(event.number);
      if (found != amendments.events.end() && found->second.to_turn) to_turn = found->second.to_turn;
      while (action.command().kind == CommandKind::kMove && called_s.contains(event.turn) &&
             called_s[event.turn] > event.time_s) {
        --event.turn;
      }
      event.turn = to_turn.value_or(event.turn);
    }
  }
}

}  // namespace

CorrectedLog correct_log(const Scenario& scenario, std::span<const Entry> entries,
                         const Amendments& amendments) {
  CorrectedLog log;
  const std::set<std::string> undone = undone_requests(entries);
  const std::vector<double> utc_s = times_of_day_s(entries);
  for (RecordedAction& recorded : read_actions(scenario, entries)) {
    const bool is_undone = undone.contains(recorded.action.id);
    if (!is_undone) log.settings.take_in(recorded.action);
    ToldAction action{recorded.entry, std::move(recorded.action)};
    for (const std::size_t entry : recorded.event_entries) {
      ToldEvent event = told(action.action.events[action.events.size()],
                             static_cast<int>(log.events.size()) + 1, utc_s[entry], amendments);
      event.utc_s -= entries[entry].time_s - event.time_s;
      event.counts = event.counts && !is_undone;
      action.events.push_back(log.events.size());
      log.events.push_back(std::move(event));
    }
    if (!action.action.command && action.action.effects.rest) {
      // The state with which an older recording was carried on. A notice, if it is judged, changes nothing.
      action.action.command = Command{.kind = CommandKind::kNotice};
    }
    if (!action.action.command) continue;
    amend_action(action, log, amendments, is_undone);
    log.actions.push_back(std::move(action));
  }
  place_in_turns(log, amendments);
  return log;
}

void replace_events(ToldAction& action, std::span<const Event> events, const Amendments& amendments,
                    CorrectedLog& log) {
  std::vector<std::size_t> old = std::exchange(action.events, {});
  const ToldEvent first = log.events[old.front()];
  for (const Event& event : events) {
    const auto same = std::ranges::find_if(old, [&](std::size_t place) {
      return log.events[place].kind == event.kind && log.events[place].unit == event.unit;
    });
    const std::size_t place = same != old.end() ? *same : log.events.size();
    const int number = same != old.end() ? log.events[place].number : 0;
    ToldEvent fresh = told(event, number, first.utc_s, amendments);
    fresh.turn = first.turn;
    fresh.command = first.command;
    fresh.by = first.by;
    (same != old.end() ? log.events[place] : log.events.emplace_back()) = std::move(fresh);
    if (same != old.end()) old.erase(same);
    action.events.push_back(place);
  }
  for (const std::size_t place : old) log.events[place].counts = false;
}

}  // namespace vedette
