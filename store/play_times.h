#pragma once

// Which parts of a recording are the game itself, and how the table stood when it stopped.

#include <span>
#include <vector>

#include "model/game.h"
#include "model/game_stage.h"
#include "model/poses.h"
#include "store/recording.h"

namespace vedette {

/// Brings `stands` up to date with an entry, if it is of poses.
void apply_poses(const Entry& entry, std::vector<StandPose>& stands);

/// The last stage that was recorded; playing, if none was.
StageChange last_stage(std::span<const Entry> entries);

/// For each entry, whether it was made in play, and not while deploying, pausing or packing up.
std::vector<bool> made_in_play(std::span<const Entry> entries);

/// The place of the last entry that tells of play; or, if it never began, of the last of all.
std::size_t last_of_play(std::span<const Entry> entries, const std::vector<bool>& in_play);

/// Where the stands stood when play last stopped; or, if it never began, when they were last seen.
std::vector<StandPose> last_position(std::span<const Entry> entries);

/// When each entry was made, in seconds since 1970. Where the computer's clock was set during a sitting, its
/// new time is taken to be right, and the earlier times of that sitting are put right to match.
std::vector<double> times_of_day_s(std::span<const Entry> entries);

/// The moves that the poses show to have been under way, or not yet reported, when the program was killed.
std::vector<Move> unfinished_moves(std::span<const Entry> entries, const Game& game);

}  // namespace vedette
