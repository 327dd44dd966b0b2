#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "store/play/game_in_play.h"
#include "store/recording.h"

namespace vedette {

/// Keeps the recording of a live game: it starts one or carries one on, and decides what is worth an entry.
class GameRecorder {
 public:
  /// Throws InputError, and changes nothing, if the file holds another game or anything but a recording.
  /// `sitting` is the JSON of this sitting's entry.
  GameRecorder(const std::filesystem::path& path, const Scenario& scenario,
               const std::string& sitting = "{}");

  /// The game as the recording left it. Call it once.
  GameInPlay take_game() { return std::move(*game_); }
  /// The time played before this sitting.
  double start_s() const { return start_s_; }
  /// What the players should know of how the game was carried on.
  const std::vector<std::string>& remarks() const { return remarks_; }

  /// When the recording was started, in seconds since 1970.
  double began_utc_s() const { return began_utc_s_; }
  std::vector<Entry> entries() { return writer_.entries(); }
  std::size_t photograph_bytes() const { return writer_.photograph_bytes(); }

  /// Dates what follows. Until it is called, entries have the time at which they are noted.
  void set_clock(double utc_s) { clock_utc_s_ = utc_s; }
  /// Call it for every frame. It notes the stands that have shifted, a few times a second at most.
  void note_poses(const std::vector<StandPose>& stands, double time_s);
  void note_calibration(const std::string& json, double time_s);
  void note_command(const Command& logged, double time_s);
  void note_event(const std::string& line, double time_s);
  void note(Entry entry);

  /// Writes what has been noted, and returns why it could not, if so. It is then tried again next time.
  const std::string& flush();
  /// As `flush`, with the latest poses however recent the last were.
  const std::string& finish();

 private:
  void carry_on(const std::vector<Entry>& entries, const Scenario& scenario);
  void write_poses();

  RecordingWriter writer_;
  std::optional<GameInPlay> game_;
  double start_s_ = 0;
  std::vector<std::string> remarks_;
  std::vector<StandPose> logged_;
  std::optional<PoseFrame> latest_;
  double next_poses_s_ = 0;
  std::string calibration_;
  double began_utc_s_ = 0;
  std::optional<double> clock_utc_s_;
};

}  // namespace vedette
