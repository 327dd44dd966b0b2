#pragma once

#include <opencv2/core.hpp>

#include "model/game.h"
#include "sim/rounded_hill.h"

namespace vedette {

/// A hill of any profile near `centre_mm`, about a third of the table across and clear of its markers. It is
/// 20 to 70 mm high, or lower where a small table would make it too steep for a stand.
RoundedHill random_hill(std::string name, Vec2 centre_mm, const Table& table, cv::RNG& random);

/// The hill as a player would put it in the game file: its foot and its summit's height, both a little wrong.
Terrain drawn_by_a_player(const RoundedHill& hill, cv::RNG& random);

}  // namespace vedette
