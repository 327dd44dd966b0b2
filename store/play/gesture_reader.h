#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/json_text.h"
#include "overlay/players/lift_watch.h"
#include "overlay/players/token_watch.h"
#include "store/play/game_in_play.h"

namespace vedette {

/// Makes out what the players want from what they do on the table: the units that they lift, and the tokens
/// that they put down.
class GestureReader {
 public:
  explicit GestureReader(const Game& game) : hands_(game), tokens_(game) {}

  /// Call it for each frame, once the game has the frame's stands. It brings the game's attention up to date,
  /// and returns the commands that the players gave, as JSON with no "id". Unless `playing`, the turn token
  /// only starts play.
  std::vector<JsonObject> see(GameInPlay& game, const PoseFrame& poses, bool playing);
  void settle(const Move& move) { hands_.settle(move); }

 private:
  /// A pointer that has selected a unit, and still lies by it.
  struct Selection {
    int marker = 0;
    std::size_t unit = 0;
    bool has_declared = false;
  };

  void follow_hands(GameInPlay& game, const PoseFrame& poses);
  void follow_pointers(GameInPlay& game, const std::vector<LaidPointer>& pointers);
  void point_at_unit(GameInPlay& game, const LaidPointer& pointer);
  /// Says whether the pointers lie as they do to place a unit.
  bool place_by_pointers(GameInPlay& game, const std::vector<LaidPointer>& pointers);
  std::optional<std::size_t> unit_to_place(GameInPlay& game) const;
  std::string pointer_prompt(GameInPlay& game, std::size_t pointers) const;
  void follow_layout(GameInPlay& game, const PoseFrame& poses, bool turn_token);
  void let_attention_fade(GameInPlay& game, double time_s);

  LiftWatch hands_;
  TokenWatch tokens_;
  std::vector<JsonObject> commands_;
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
