#pragma once

// A made-up game of 400 stands that is as busy in its last hour as in its first.

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// A 12x6 ft table, with 50 units of four stands a side in three ranks. The front ranks are within musket
/// shot.
Game soak_game();

/// A unit in a player's hand.
struct CarriedUnit {
  std::size_t unit = 0;
  std::vector<Pose> poses;  ///< Of its stands, in the air.
};

/// A move as it was really made.
struct TrueMove {
  std::string unit;
  double start_s = 0;
  double distance_mm = 0;
};

/// What the players do. In each turn every unit is lifted and put down, forwards in one turn and back in the
/// next; the front ranks fire, and some volleys are taken back and entered again; then the next turn is
/// called.
class SoakPlayers {
 public:
  static constexpr double kTurnS = 1800;

  /// It keeps the reference.
  explicit SoakPlayers(const Game& game);

  /// Call it for each frame. Returns the commands to give now, as JSON.
  std::vector<std::string> play_until(double time_s);

  /// Where each stand of a unit stands, or stood before it was lifted.
  const std::vector<Pose>& poses_of(std::size_t unit) const { return poses_[unit]; }
  const std::optional<CarriedUnit>& carried() const { return carried_; }
  const std::vector<TrueMove>& moves() const { return moves_; }

 private:
  void move_units(double time_s);
  std::vector<std::string> volley(int number);
  std::string command(const std::string& members);

  const Game& game_;
  std::mt19937 random_{8};
  std::vector<std::vector<Pose>> poses_;
  std::optional<CarriedUnit> carried_;
  std::vector<Pose> destination_;
  std::vector<TrueMove> moves_;
  int turns_over_ = 0;
  int volleys_this_turn_ = 0;
  int commands_ = 0;
};

}  // namespace vedette
