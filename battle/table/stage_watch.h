#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "model/command.h"
#include "model/game.h"
#include "model/game_stage.h"
#include "model/poses.h"

namespace vedette {

/// Follows the stages of one sitting, as the players give them or as the table shows them, and lets through
/// only the moves made in play. A move that is in doubt is held back until the doubt is settled. Times are
/// the source's.
class StageWatch {
 public:
  struct Start {
    std::size_t stands = 0;                  ///< How many belong on the table.
    bool has_begun = false;                  ///< Play began in an earlier sitting.
    StageChange recorded{.inferred = true};  ///< The last stage in the recording.
  };

  StageWatch(Game game, const Start& start);

  /// Whether play had begun before this sitting.
  bool had_begun() const { return had_begun_; }
  GameStage stage() const { return stage_; }
  /// False while a table that was set up before the camera started is waiting for its first move.
  bool is_certain() const { return stage_ == recorded_; }
  /// Whether the table as it is now may be a position of the game.
  bool is_in_play() const;

  /// Takes in a frame, strikes out of `moves` those that do not count yet, and adds those that now do.
  void see(const PoseFrame& poses, std::vector<Move>& moves);
  /// As `see`, while the table cannot be seen. A move that was waited for may still be reported then.
  void sift(std::vector<Move>& moves);
  /// As `see`, when no more frames will come.
  void finish(std::vector<Move>& moves);
  /// The players say what they are doing. Nothing is inferred against it.
  void set(GameStage stage, std::span<const StandPose> stands);
  /// The players did something that belongs to play, such as rolling dice.
  void note_play(std::span<const StandPose> stands);

  /// The changes to record since the last call.
  std::vector<StageChange> take_changes();
  /// Whether a move was struck out, since the last call, because the players had paused.
  bool take_missed_move();

 private:
  struct Break {
    double from_s = 0;
    double to_s = 0;
    std::vector<StandPose> stands;  ///< As they were when play went on.
  };

  void enter(GameStage stage, bool inferred, double since_s);
  void note_activity(double since_s);
  void end_break(std::span<const StandPose> stands);
  void count_stands(std::span<const StandPose> stands);
  void watch_deployment();
  void watch_packing();
  bool may_be_packing() const;
  bool held_moves_look_like_play() const;
  void judge(Move move);
  void release_held();

  Game game_;
  std::size_t expected_;
  bool had_begun_;
  GameStage stage_;
  GameStage recorded_;
  bool is_typed_ = false;
  std::vector<StageChange> changes_;
  std::vector<Break> breaks_;
  std::vector<Move> held_;
  std::vector<Move> passed_;
  bool missed_move_ = false;

  double now_s_ = 0;
  double active_s_ = 0;  ///< When anything last happened in play.
  std::optional<double> first_frame_s_;
  bool has_looked_ = false;  ///< It is settled whether the table was set up already.
  std::set<int> arrived_;
  std::optional<double> last_arrival_s_;
  std::size_t on_table_ = 0;
  std::map<int, double> unseen_since_s_;  ///< Never, once a stand has been counted as gone.
  std::map<int, double> departures_s_;    ///< The stands that have left one soon after another, and when.
  double last_departure_s_ = 0;
  std::size_t before_packing_ = 0;
};

/// Whether a command, other than a move, shows that the game is being played.
bool belongs_to_play(const Command& command);

}  // namespace vedette
