#pragma once

#include <optional>
#include <vector>

#include "model/game.h"
#include "model/poses.h"
#include "model/stand_move.h"

namespace vedette {

/// A stand that has been off the table for this long is not in a player's hand.
inline constexpr double kTakenAwayS = 20;

/// One stand as the move detector follows it.
struct StandWatch {
  Stand stand;
  StandState state = StandState::kLost;
  double state_since_s = 0;
  std::optional<StandPose> rest;  ///< Where its unit's last move left it.
  std::optional<StandPose> last;  ///< Where it last stopped, or is now.
  /// Where it was last seen in the air, if it has not been seen on the ground since.
  std::optional<StandPose> aloft;
  bool is_lifted = false;  ///< In this frame.
  double lifted_s = 0;     ///< When it last was.
  bool is_down = false;    ///< It stayed at `last`.
  double arrived_s = 0;    ///< At `last`.
  double in_place_s = 0;   ///< When it was last seen at `rest`.
  double on_table_s = 0;   ///< When it was last not lost.
  double nudge_mm = kLargestNudgeMm;
  bool is_out = false;    ///< Of its unit.
  bool is_aside = false;  ///< It was out when its unit was last at rest.

  // Since it left `rest`.
  std::vector<Vec2> trail;
  std::vector<Vec2> stops;
  bool was_lifted = false;
  bool was_away = false;

  /// Returns whether it has come, gone or stirred.
  bool see(const StandPose& pose, double time_s, bool at_once);
  /// Call it after `see`, in a frame that shows it in the air.
  void see_lifted(const StandPose& pose, double time_s);

  /// Where it was last seen before it was hidden may have been in mid-air.
  bool is_placed() const {
    return rest && (state == StandState::kSeen || (state == StandState::kHeld && is_down));
  }
  double moved_mm() const { return is_placed() ? travel_mm(stand, rest->pose, last->pose) : 0; }
  bool has_moved() const { return moved_mm() > nudge_mm; }

  void settle();
  std::vector<Vec2> way(bool slid) const;
};

}  // namespace vedette
