#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "battle/battle.h"
#include "store/recording.h"

namespace vedette {

/// How a sitting stands to its recording.
struct SittingKind {
  bool is_demo = false;
  /// The recording is known to be this game's, so any difference between them is an edit.
  bool is_its_own = false;
};

/// Keeps the recording of a live game: it starts one or carries one on, and decides what is worth an entry.
class GameRecorder {
 public:
  /// Throws InputError, and changes nothing, if the file holds another game or anything but a recording.
  GameRecorder(const std::filesystem::path& path, const Scenario& scenario, BattleOptions options = {},
               SittingKind kind = {});

  /// The battle as the recording left it. Call it once.
  Battle take_battle() { return std::move(*battle_); }
  const std::filesystem::path& path() const { return writer_.path(); }
  /// What the players should know of how the game was carried on.
  const std::vector<std::string>& remarks() const { return remarks_; }

  /// When the recording was started, in seconds since 1970.
  double began_utc_s() const { return began_utc_s_; }
  std::vector<Entry> entries() { return writer_.entries(); }
  std::size_t photograph_bytes() const { return writer_.photograph_bytes(); }

  /// Dates what follows. Until it is called, entries have the time at which they are noted.
  void set_clock(double utc_s) { clock_utc_s_ = utc_s; }
  /// Notes a battle's new actions. A `frame` has the stands that led to them: those that have shifted are
  /// noted a few times a second at most, and before each command.
  void note_actions(std::span<const Action> actions, const PoseFrame* frame = nullptr, double time_s = 0);
  void note_calibration(const std::string& json, double time_s);
  void note(Entry entry);

  /// Writes what has been noted, and returns why it could not, if so. It is then tried again next time.
  const std::string& flush();
  /// As `flush`, with the latest poses however recent the last were.
  const std::string& finish();

 private:
  void carry_on(std::vector<Entry> entries, BattleOptions options, bool is_its_own);
  void withdraw_units_after(std::size_t listed);
  void write_poses();

  RecordingWriter writer_;
  Scenario scenario_;
  std::optional<Battle> battle_;
  std::vector<std::string> remarks_;
  std::map<std::string, bool> withdrawn_;  ///< As `withdrawn_units` gives them.
  std::vector<StandPose> logged_;
  std::optional<PoseFrame> latest_;
  double next_poses_s_ = 0;
  std::string calibration_;
  double began_utc_s_ = 0;
  std::optional<double> clock_utc_s_;
};

}  // namespace vedette
