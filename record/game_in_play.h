#pragma once

#include <string>
#include <vector>

#include "record/recording.h"
#include "rules/measurer.h"
#include "rules/referee.h"
#include "wire/drawing.h"

namespace vedette {

/// A game at one moment, live or played back: where the stands are, and what the referee knows.
class GameInPlay {
 public:
  explicit GameInPlay(Scenario scenario);

  const Scenario& scenario() const { return scenario_; }
  const GameState& state() const { return referee_.state(); }
  const std::vector<StandPose>& stands() const { return stands_; }
  std::size_t commands_so_far() const { return referee_.log().size(); }

  void place(std::vector<StandPose> stands) { stands_ = std::move(stands); }
  /// Throws InputError, and then nothing changes.
  Referee::Receipt submit(const Command& command);
  /// Takes in the next entry of a recording. Returns false for a command that the rules no longer accept,
  /// which is then passed over.
  bool play_back(const Entry& entry);

  /// What both players may see.
  Drawing drawing();
  /// The members of a state message that tell of the game: "game", "stands", "pairs" and "play".
  std::string public_json();

 private:
  void attend_to(const Command& command);

  Scenario scenario_;
  Referee referee_;
  Measurer measurer_;
  std::vector<StandPose> stands_;
  std::string busy_unit_;
};

/// An event as it is recorded, published and printed.
std::string event_line(const Event& event);

/// The "poses" entry that brings `logged` up to date with `stands`, or nothing if no stand has come, gone or
/// shifted. `logged` is updated to match.
std::optional<std::string> log_poses(std::vector<StandPose>& logged, const std::vector<StandPose>& stands);

}  // namespace vedette
