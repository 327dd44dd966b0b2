#pragma once

#include <optional>
#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// A pointer that lies on the table. Its position is its tip.
struct LaidPointer {
  int marker = 0;
  Pose tip;
  bool at_rest = false;
  bool just_put_down = false;  ///< It came to rest here in this frame.
};

/// What the tokens say in one frame.
struct TokenNews {
  std::vector<LaidPointer> pointers;  ///< In the order in which they last came to rest.
  bool next_turn = false;
};

/// Tells a token that is put down from one that is carried over the table, nudged, or hidden for a while.
class TokenWatch {
 public:
  explicit TokenWatch(const Game& game);

  TokenNews see(const PoseFrame& poses);

 private:
  struct Card {
    Token token;
    Pose pose;
    std::optional<Pose> anchor;  ///< Where it was when it last stirred.
    std::optional<Pose> lying;   ///< Where it was put down, until it is taken up.
    double stirred_s = 0;
    double seen_s = 0;
    double put_down_s = 0;
    std::optional<double> gone_s;

    /// Says whether it has just been put down.
    bool see(const StandPose& now, double time_s, bool at_once);
    void miss(double time_s, bool surely_taken);
  };

  Vec2 table_mm_;
  std::vector<Card> cards_;
  std::optional<double> first_s_;
  std::optional<double> turned_s_;
};

}  // namespace vedette
