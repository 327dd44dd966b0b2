#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/command.h"
#include "model/event.h"
#include "rules/game_state.h"
#include "rules/scenario.h"

namespace vedette {

struct Step {
  GameState state;
  std::vector<Event> events;
};

/// What a command does to a game whose stands are at `table`. It is pure, seeded rolls included. Throws
/// InputError if the command cannot be carried out. "undo" needs the log, and so a Referee.
Step apply_command(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
                   const Command& command);

/// Keeps the log of a game's commands, and the state that it leads to.
class Referee {
 public:
  struct Receipt {
    bool repeated = false;  ///< The id was seen before, so nothing was done and there is nothing to record.
    Command logged;         ///< What to record, for `replay`.
    std::vector<Event> events;
  };

  explicit Referee(Scenario scenario);

  /// Applies a new command, with the stands as they now are. Throws InputError, and then nothing changes.
  Receipt submit(Command command, std::span<const StandPose> table);
  /// Applies a command that an earlier `submit` logged. Replaying all of them, in order, resumes the game.
  std::vector<Event> replay(const Command& logged);

  const GameState& state() const { return now_.state; }
  /// Where the stands were at the last command.
  const std::vector<StandPose>& table() const { return now_.table; }
  /// Every command so far, undone ones too.
  const std::vector<Command>& log() const { return log_; }

 private:
  struct Moment {
    GameState state;
    std::vector<StandPose> table;
  };

  /// The moment before some of the commands, by their places in the log, so that an undo replays only a few.
  using Checkpoints = std::map<std::size_t, Moment>;

  static void add_checkpoint_if_due(Checkpoints& checkpoints, std::size_t place, const Moment& moment);
  std::size_t command_to_undo(const Command& undo) const;
  std::vector<Event> undo(const Command& command);

  Scenario scenario_;
  Moment now_;
  std::vector<Command> log_;
  std::map<std::string, std::size_t> place_of_id_;
  std::set<std::size_t> undone_;
  Checkpoints checkpoints_;
};

}  // namespace vedette
