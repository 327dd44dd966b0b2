#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "battle/table/attention.h"
#include "battle/table/token_watch.h"
#include "model/request.h"
#include "rules/measuring/measurer.h"

namespace vedette {

/// The game as everyone knows it, for the gestures to be read against.
struct OpenGame {
  const Scenario& scenario;
  const GameState& state;  ///< Nothing may come of its hidden units.
  std::span<const StandPose> stands;
  bool ranges = true;
  bool is_playing = true;  ///< If not, the turn token only starts play.
  Attention& attention;
  std::function<const Measurer&()> measurer;  ///< It is slow, and only pointers need it.
};

/// Makes out what the players want from what they do on the table: the units that they lift, and the tokens
/// that they put down.
class GestureReader {
 public:
  explicit GestureReader(const Game& game) : tokens_(game) {}

  /// Call it for each frame, once the game has the frame's stands. It brings the attention up to date, and
  /// returns what the players asked for, with no ids.
  std::vector<Request> see(const OpenGame& game, const PoseFrame& poses, std::vector<UnitInHand> hands);

 private:
  /// A pointer that has selected a unit, and still lies by it.
  struct Selection {
    int marker = 0;
    std::size_t unit = 0;
    bool has_declared = false;
  };

  void follow_pointers(const OpenGame& game, const std::vector<LaidPointer>& pointers);
  void point_at_unit(const OpenGame& game, const LaidPointer& pointer);
  /// Says whether the pointers lie as they do to place a unit.
  bool place_by_pointers(const OpenGame& game, const std::vector<LaidPointer>& pointers);
  std::optional<std::size_t> unit_to_place(const OpenGame& game) const;
  std::string pointer_prompt(const OpenGame& game, std::size_t pointers) const;
  void follow_layout(const OpenGame& game, const PoseFrame& poses, bool turn_token);
  void let_attention_fade(const OpenGame& game, double time_s);

  TokenWatch tokens_;
  std::vector<Request> requests_;
  std::optional<Selection> selection_;
  bool tape_by_pointers_ = false;
  bool just_placed_ = false;  ///< The pointers still lie where they placed a unit.
  /// A unit whose markers cannot be read, and that a pointer has selected.
  std::optional<std::size_t> unread_;
  double pointed_s_ = 0;  ///< When a pointer was last on the table.
  int askings_ = 0;
  double asked_s_ = 0;
  std::optional<double> all_in_place_s_;
};

}  // namespace vedette
