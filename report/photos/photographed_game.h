#pragma once

#include <filesystem>
#include <string>

#include "report/photos/photo_turns.h"
#include "report/photos/photographs.h"
#include "store/game_recorder.h"

namespace vedette {

/// Plays hand-held photographs into a recording, as if the game had been watched live.
class PhotographedGame {
 public:
  /// Throws InputError.
  PhotographedGame(const std::filesystem::path& path, const Scenario& scenario, double start_utc_s);

  /// Views must come in order of time. `calibration` is the JSON of that photograph's.
  void play(const PoseFrame& poses, const std::string& calibration, int turn);
  /// Unless it goes `by_its_time`, it is of the turn in which the table was last seen.
  void add_picture(RecordedPhotograph photograph, bool by_its_time);
  /// Writes it all. Throws InputError.
  void finish();

 private:
  void set_time(double time_s);

  GameRecorder recorder_;
  Battle battle_;
  double start_utc_s_;
  double time_s_ = 0;
  int turn_ = 0;
};

}  // namespace vedette
