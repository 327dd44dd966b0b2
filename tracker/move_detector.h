#pragma once

#include <memory>
#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// Turns the tracker's poses into moves of whole units. A unit moved stand by stand makes one move. A nudge
/// makes none, and nor does a unit put back where it was, or a stand that goes to or from the casualties.
class MoveDetector {
 public:
  explicit MoveDetector(const Game& game);
  ~MoveDetector();
  MoveDetector(MoveDetector&& other) noexcept;
  MoveDetector& operator=(MoveDetector&& other) noexcept;

  /// The moves that this frame shows to be over.
  std::vector<Move> update(const PoseFrame& poses);
  /// The moves still open when the footage ends.
  std::vector<Move> finish();

 private:
  struct Watches;
  std::unique_ptr<Watches> watches_;
};

}  // namespace vedette
