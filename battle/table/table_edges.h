#pragma once

// Where the players sit, so that labels can face them.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// The way that each side's players look across the table, judged from where its stands are and which way
/// they face. A side with no stand here is left out.
std::map<std::string, double> likely_seats_deg(const Game& game, std::span<const StandPose> stands);

}  // namespace vedette
