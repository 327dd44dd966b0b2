#pragma once

// Measuring moves, for the detector that finds them and for whatever corrects them afterwards.

#include <span>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// A stand that has gone no farther than this has been nudged, and not moved.
inline constexpr double kLargestNudgeMm = 6;
/// A stand that stays within this of one place is still.
inline constexpr double kStillWithinMm = 1.5;
/// A stand that has been still for this long has been put down.
inline constexpr double kPutDownS = 1;

/// How far the point of a stand's edge went that went farthest.
double travel_mm(const Stand& stand, const Pose& from, const Pose& to);

/// The farthest that a stand may seem to go between two poses without having been moved: a nudge, or on a
/// slope what the poses may be out by.
double largest_nudge_mm(const Stand& stand, const StandPose& from, const StandPose& to);

/// The middle of some stands.
Vec2 centre_of_stands(std::span<const StandPose> stands);

/// Makes those stands of a move that are among `starts` set out from there, and measures it again. Returns
/// whether it is still more than a nudge.
bool restart_move(Move& move, const Game& game, std::span<const StandPose> starts);

/// Takes these markers' stands out of a move, and measures it again if it had any. Returns false if that
/// leaves no more than a nudge.
bool strike_from_move(Move& move, const Game& game, std::span<const int> markers);

/// Whether a stand of this unit that lies here is among the casualties.
bool is_in_casualty_zone(const Game& game, const Unit& unit, Vec2 point_mm);

}  // namespace vedette
