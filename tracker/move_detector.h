#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// Turns the tracker's poses into moves of whole units. A unit moved stand by stand makes one move; a nudge,
/// or a unit put back where it was, makes none.
class MoveDetector {
 public:
  explicit MoveDetector(const Game& game);

  /// The moves that this frame shows to be over.
  std::vector<Move> update(const PoseFrame& poses);
  /// The moves still open when the footage ends.
  std::vector<Move> finish();

 private:
  struct StandWatch {
    Stand stand;
    std::optional<StandPose> rest;  ///< Where its unit's last move left it.
    std::optional<StandPose> last;  ///< Where it last stopped, or is now.
    double arrived_s = 0;           ///< At `last`.
    double in_place_s = 0;          ///< When it was last seen at `rest`.
    StandState state = StandState::kLost;

    void see(const StandPose& pose, double time_s, bool at_once);
    double displacement_mm() const;
  };
  struct UnitWatch {
    std::string id;
    std::vector<StandWatch> stands;

    bool is_over(double time_s) const;
    std::optional<Move> close();
  };

  std::vector<UnitWatch> units_;
  std::unordered_map<int, std::pair<std::size_t, std::size_t>> place_of_marker_;
  bool started_ = false;
};

}  // namespace vedette
