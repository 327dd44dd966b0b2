#pragma once

#include <span>
#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// How a marker really lies on its stand.
struct Gluing {
  Stand stand;  ///< With the `marker_turn_deg` and `marker_offset_mm` that were found.
  double sigma_deg = 0;
};

/// Finds the rows of stands whose fronts are against a straight edge, and from each row's line how its
/// markers are glued. It takes their errors to cancel along the row, so a row must be about five stands long,
/// and longer is better. The offset to the right is found only for stands that touch side by side.
std::vector<Gluing> learn_gluing(const Game& game, std::span<const StandPose> poses);

}  // namespace vedette
