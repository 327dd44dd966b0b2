#include "store/recorded_actions.h"

#include "battle/log/secrets.h"
#include "battle/log/undo.h"
#include "files/event_json.h"
#include "files/json_build.h"
#include "files/request_json.h"
#include "model/error.h"
#include "store/action_json.h"
#include "store/entries.h"

namespace vedette {
namespace {

/// Plays the entries into a log, since the effects that formats 1 and 2 lack rest on the state before.
class ActionReader {
 public:
  ActionReader(const Scenario& scenario, std::span<const Entry> entries)
      : scenario_(scenario), entries_(entries), log_(scenario) {}

  std::vector<RecordedAction> read() && {
    while (next_ < entries_.size()) {
      RecordedAction recorded{.entry = next_};
      if (!read_request(recorded)) continue;
      read_events(recorded);
      log_.add(recorded.action);
      actions_.push_back(std::move(recorded));
    }
    for (std::size_t place = 0; place < actions_.size(); ++place)
      actions_[place].action.events = log_[place].events;
    return std::move(actions_);
  }

 private:
  bool is_next(EntryKind kind) const { return next_ < entries_.size() && entries_[next_].kind == kind; }

  /// Reads up to an action's events. Returns false if the next entry began none.
  bool read_request(RecordedAction& recorded) {
    const Entry& entry = entries_[next_];
    Action& action = recorded.action;
    if (entry.kind != EntryKind::kEvent) ++next_;
    if (entry.kind == EntryKind::kSitting) {
      edition_ =
          parse_entry(entry).boolean_or("strays", false) ? Edition::kBeforeSecrets : Edition::kBeforeStrays;
    } else if (entry.kind == EntryKind::kAction) {
      action = read_action(scenario_, entry.json);
    } else if (entry.kind == EntryKind::kCommand && is_next(EntryKind::kAction)) {
      action = read_action(scenario_, entries_[next_++].json);
      action.command = command_in(entry);
      if (action.command) action.command->seat = action.seat;
    } else if (entry.kind == EntryKind::kCommand) {
      judge_again(entry, recorded);
    } else if (entry.kind == EntryKind::kPhotograph || entry.kind == EntryKind::kAmendment) {
      if (!is_next(EntryKind::kAction)) action.id = parse_entry(entry).text_or("request", "");
    }
    action.time_s = entry.time_s;
    return !action.id.empty() || entry.kind == EntryKind::kAction || entry.kind == EntryKind::kCommand ||
           entry.kind == EntryKind::kEvent;
  }

  /// Nothing for a later version's command, or one that names no unit of the game.
  std::optional<Command> command_in(const Entry& entry) const {
    try {
      Command command = read_command(parse_entry(entry));
      if (!command.unit.empty()) scenario_.unit_index(command.unit);
      return command;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void judge_again(const Entry& entry, RecordedAction& recorded) const {
    Action& action = recorded.action;
    recorded.is_judged_again = true;
    action.command = command_in(entry);
    recorded.is_refused = !action.command;
    if (!action.command) return;
    Command& command = *action.command;
    command.edition = edition_;
    action.id = command.id;
    action.seat = {command.id.starts_with("tracker-") ? Role::kCamera : Role::kOnlooker};
    if (command.kind == CommandKind::kUndo) {
      const std::optional<std::size_t> place = log_.place_of(command.of);
      action.undoes = {command.of};
      recorded.is_refused = !place;
      if (place)
        action.effects = change_between(log_.state(), plan_undo(scenario_, log_, {*place}, edition_).state);
      return;
    }
    try {
      action.effects =
          change_between(log_.state(), apply_command(scenario_, log_.state(), log_.table(), command).state);
    } catch (const InputError&) {
      recorded.is_refused = true;
    }
  }

  void read_events(RecordedAction& recorded) {
    Action& action = recorded.action;
    while (is_next(EntryKind::kEvent)) {
      Event event = read_event(parse_entry(entries_[next_]));
      const bool stands_alone = next_ == recorded.entry;
      if (!stands_alone && (action.id.empty() || event.command != action.id)) return;
      if (stands_alone && !log_.has_id(event.word("request"))) action.id = event.word("request");
      if (event.kind == "stand_lost") action.request = event.kind;
      if (event.secret && event.known_to.empty()) {
        GameState after = log_.state();
        apply_change(action.effects, after);
        mark_secret(scenario_, log_.state(), after, event);
      }
      action.events.push_back(std::move(event));
      recorded.event_entries.push_back(next_++);
    }
  }

  const Scenario& scenario_;
  std::span<const Entry> entries_;
  std::size_t next_ = 0;
  Edition edition_ = Edition::kBeforeSecrets;  ///< Of the sitting's commands that have no "action".
  BattleLog log_;
  std::vector<RecordedAction> actions_;
};

}  // namespace

std::vector<Entry> entries_of(const Scenario& scenario, const Action& action) {
  std::vector<Entry> entries;
  if (action.command)
    entries.push_back({EntryKind::kCommand, action.time_s, json_line(command_json(*action.command))});
  if (!action.id.empty() || action.effects.rest)
    entries.push_back({EntryKind::kAction, action.time_s, action_text(scenario, action)});
  for (const Event& event : action.events)
    entries.push_back({EntryKind::kEvent, action.time_s, json_line(event_json(event))});
  return entries;
}

std::vector<RecordedAction> read_actions(const Scenario& scenario, std::span<const Entry> entries) {
  return ActionReader(scenario, entries).read();
}

}  // namespace vedette
