#pragma once

#include <memory>
#include <string>
#include <vector>

#include "battle/table/attention.h"
#include "model/game.h"
#include "model/poses.h"
#include "model/strays.h"

namespace vedette {

/// Turns the tracker's poses into moves of whole units. A unit moved stand by stand makes one move. A nudge
/// makes none, and nor does a unit put back where it was, a pose that changes within its sigma, or a stand
/// that goes out of its unit or comes back to it.
class MoveDetector {
 public:
  explicit MoveDetector(const Game& game);
  ~MoveDetector();
  MoveDetector(MoveDetector&& other) noexcept;
  MoveDetector& operator=(MoveDetector&& other) noexcept;

  /// The moves that this frame shows to be over.
  std::vector<Move> update(const PoseFrame& poses);
  /// Closes the moves that are still open, as when the footage or a turn ends; only that unit's, if one is
  /// named.
  std::vector<Move> finish(const std::string& unit_id = "");
  /// The units whose moves are open, for the overlay: the one that was taken up last first. Of those that
  /// are `is_open`, so that no hidden one has a say, it adds one that a hand has just come over.
  std::vector<UnitInHand> in_hand(const std::vector<bool>& is_open) const;
  /// Takes the game's word for which of a unit's stands are strays, as when a player has said where the unit
  /// is, or a game is carried on. If that is news, the unit's next move starts from where its stands now lie.
  void take_strays(const std::string& unit_id, const Strays& strays);

 private:
  struct Watches;
  std::unique_ptr<Watches> watches_;
};

}  // namespace vedette
