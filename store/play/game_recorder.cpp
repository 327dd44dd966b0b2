#include "store/play/game_recorder.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "files/json_text.h"
#include "files/request_json.h"
#include "model/error.h"
#include "store/entries.h"
#include "store/wall_clock.h"

namespace vedette {

GameRecorder::GameRecorder(const std::filesystem::path& path, const Scenario& scenario,
                           const std::string& sitting)
    : writer_(path) {
  const std::vector<Entry> entries = writer_.entries();
  began_utc_s_ = entries.empty() ? utc_now_s() : read_utc_s(entries.front().written_at);
  const std::string game_file = scenario.game().file->dump();
  // A false start, such as a camera that never saw the table, does not tie the file to its game.
  const bool played = last_entry(entries, EntryKind::kPoses) != nullptr ||
                      last_entry(entries, EntryKind::kCommand) != nullptr;
  if (played) {
    carry_on(entries, scenario);
  } else {
    game_.emplace(scenario);
  }
  if (!played || last_entry(entries, EntryKind::kGame)->json != game_file) {
    writer_.add({EntryKind::kGame, start_s_, game_file});
  }
  if (!played) writer_.add({EntryKind::kRules, start_s_, scenario.saved_rules()});
  writer_.add(
      {EntryKind::kSitting, start_s_, JsonObject().members_of(sitting).boolean("strays", true).dump()});
  if (!flush().empty()) throw InputError(writer_.problem());
}

void GameRecorder::carry_on(const std::vector<Entry>& entries, const Scenario& scenario) {
  const auto refuse = [&](const std::string& difference) {
    return InputError(
        fmt::format("{} holds another game ({}); give --record a new name, or use that game's file.",
                    writer_.path().string(), difference));
  };
  const Scenario recorded = recorded_scenario(entries);
  const std::string difference = difference_between_games(recorded.game(), scenario.game());
  if (!difference.empty()) throw refuse(difference);

  // Other rules would give other results for the rolls already made.
  game_.emplace(Scenario::reopen(scenario.game(), recorded.saved_rules()));
  for (const Entry& entry : entries) {
    if (!game_->play_back(entry)) throw refuse("with a command that this one does not allow");
  }
  logged_ = game_->stands();
  start_s_ = std::ranges::max(entries, {}, &Entry::time_s).time_s;
  remarks_.push_back(
      fmt::format("Carrying on the game in {}, from turn {}.", writer_.path().string(), game_->state().turn));
  if (recorded.saved_rules() != scenario.saved_rules()) {
    remarks_.emplace_back(
        "The rule files have changed since it began; it keeps the rules that it began with.");
  }
}

void GameRecorder::note_poses(const std::vector<StandPose>& stands, double time_s) {
  latest_ = {.time_s = time_s, .stands = stands};
  if (time_s >= next_poses_s_) write_poses();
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

void GameRecorder::note_command(const Command& logged, double time_s) {
  write_poses();
  note({EntryKind::kCommand, time_s, command_line_json(logged)});
}

void GameRecorder::note_event(const std::string& line, double time_s) {
  note({EntryKind::kEvent, time_s, line});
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
