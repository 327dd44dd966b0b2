#pragma once

#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// Turns the tracker's poses into moves of whole units.
class MoveDetector {
 public:
  explicit MoveDetector(const Game& game);

  /// The moves that this frame shows to be over.
  std::vector<Move> update(const PoseFrame& poses);
  /// The moves still open when the footage ends.
  std::vector<Move> finish();
};

}  // namespace vedette
