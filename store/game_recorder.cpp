#include "store/game_recorder.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/poses_json.h"
#include "model/error.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "store/entries.h"
#include "store/play_times.h"
#include "store/recorded_actions.h"
#include "store/unusable_recording.h"
#include "store/wall_clock.h"

namespace vedette {
namespace {

bool has_shifted(const StandPose& before, const StandPose& now) {
  constexpr double kLeastMm = 0.5;
  constexpr double kLeastDeg = 0.5;
  constexpr double kLeastShareOfSigma = 0.4;
  return (before.state == StandState::kLost) != (now.state == StandState::kLost) ||
         (now.state == StandState::kSeen && !are_as_sure(before, now, kLeastShareOfSigma)) ||
         distance(before.pose.position_mm, now.pose.position_mm) > kLeastMm ||
         std::abs(turn_deg(before.pose.heading_deg, now.pose.heading_deg)) > kLeastDeg;
}

/// The "poses" entry that brings `logged` up to date with `stands`, or nothing if no stand has come, gone,
/// shifted or become much more or less sure. `logged` is updated to match.
std::optional<std::string> log_poses(std::vector<StandPose>& logged, const std::vector<StandPose>& stands) {
  std::vector<StandPose> changes;
  for (const StandPose& stand : stands) {
    const StandPose* before = find_stand(logged, stand.marker);
    if (before == nullptr || has_shifted(*before, stand)) changes.push_back(stand);
  }
  // A stand of an earlier sitting that has not been seen in this one.
  for (StandPose stand : logged) {
    if (stand.state == StandState::kLost || find_stand(stands, stand.marker) != nullptr) continue;
    stand.state = StandState::kLost;
    changes.push_back(stand);
  }
  if (changes.empty()) return std::nullopt;
  put_stands(logged, changes);
  return json_line(json_object("stands", stands_json(changes)));
}

}  // namespace

GameRecorder::GameRecorder(const std::filesystem::path& path, const Scenario& scenario, BattleOptions options,
                           bool is_demo)
    : writer_(path), scenario_(scenario) {
  const std::vector<Entry> entries = writer_.entries();
  began_utc_s_ = entries.empty() ? utc_now_s() : read_utc_s(entries.front().written_at);
  const std::string game_file = scenario.game().file->dump();
  // A false start, such as a camera that never saw the table, does not tie the file to its game.
  const bool played = last_entry(entries, EntryKind::kPoses) != nullptr ||
                      last_entry(entries, EntryKind::kCommand) != nullptr;
  if (played) {
    carry_on(entries, scenario, options);
  } else {
    battle_.emplace(scenario, options);
  }
  const double start_s = battle_->time_s();
  if (!played || last_entry(entries, EntryKind::kGame)->json != game_file) {
    writer_.add({EntryKind::kGame, start_s, game_file});
  }
  if (!played) writer_.add({EntryKind::kRules, start_s, scenario.saved_rules()});
  Json sitting = json_object("strays", true);
  if (is_demo) sitting["demo"] = true;
  writer_.add({EntryKind::kSitting, start_s, json_line(sitting)});
  if (!flush().empty()) throw InputError(writer_.problem());
}

void GameRecorder::carry_on(const std::vector<Entry>& entries, const Scenario& scenario,
                            BattleOptions options) {
  const auto refuse = [&](const std::string& difference) {
    return UnusableRecording(fmt::format("{} holds another game ({})", writer_.path().string(), difference),
                             "give --record a new name, or use that game's file.");
  };
  const Scenario recorded = recorded_scenario(entries);
  const std::string difference = difference_between_games(recorded.game(), scenario.game());
  if (!difference.empty()) throw refuse(difference);

  // The rest of the game is played under the rules that it began with.
  scenario_ = Scenario::reopen(scenario.game(), recorded.saved_rules());
  Battle& battle = battle_.emplace(scenario_, options);
  bool is_only_judged = false;
  bool has_refusal = false;
  for (RecordedAction& each : read_actions(scenario_, entries)) {
    if (each.is_judged_again || entries[each.entry].kind == EntryKind::kAction)
      is_only_judged = each.is_judged_again;
    has_refusal = has_refusal || each.is_refused;
    battle.restore(std::move(each.action));
  }
  if (has_refusal && is_only_judged) throw refuse("with a command that this one does not allow");
  for (const Entry& entry : entries) apply_poses(entry, logged_);
  battle.place(logged_);
  battle.set_time(std::ranges::max(entries, {}, &Entry::time_s).time_s);
  if (is_only_judged) {
    // From now on it is a fact, which no later rules can change.
    Action whole{.time_s = battle.time_s(), .effects = {.rest = battle.state()}};
    for (std::size_t unit = 0; unit < battle.state().units.size(); ++unit)
      whole.effects.units.emplace_back(unit, battle.state().units[unit]);
    note_actions({&whole, 1});
  }
  battle.resume(last_position(entries), unfinished_moves(entries, scenario_.game()));

  remarks_.push_back(
      fmt::format("Carrying on the game in {}, from turn {}.", writer_.path().string(), battle.state().turn));
  if (recorded.saved_rules() != scenario.saved_rules()) {
    remarks_.emplace_back(
        "The rule files have changed since it began; it keeps the rules that it began with.");
  }
}

void GameRecorder::note_actions(std::span<const Action> actions, const PoseFrame* frame, double time_s) {
  if (frame != nullptr) latest_ = {.time_s = time_s, .stands = frame->stands};
  for (const Action& action : actions) {
    if (action.command) write_poses();
    for (Entry& entry : entries_of(scenario_, action)) note(std::move(entry));
  }
  if (frame != nullptr && time_s >= next_poses_s_) write_poses();
}

void GameRecorder::write_poses() {
  constexpr double kIntervalS = 0.5;
  if (!latest_) return;
  if (std::optional<std::string> json = log_poses(logged_, latest_->stands)) {
    note({EntryKind::kPoses, latest_->time_s, std::move(*json)});
    next_poses_s_ = latest_->time_s + kIntervalS;
  }
  latest_.reset();
}

void GameRecorder::note_calibration(const std::string& json, double time_s) {
  if (std::exchange(calibration_, json) != json) note({EntryKind::kCalibration, time_s, json});
}

void GameRecorder::note(Entry entry) {
  if (clock_utc_s_) entry.written_at = utc_text(*clock_utc_s_);
  writer_.add(std::move(entry));
}

const std::string& GameRecorder::flush() {
  writer_.flush();
  return writer_.problem();
}

const std::string& GameRecorder::finish() {
  write_poses();
  return flush();
}

}  // namespace vedette
