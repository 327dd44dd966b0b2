#pragma once

#include <span>

#include "calibration/table_calibration.h"
#include "model/error_map.h"
#include "model/game.h"

namespace vedette {

/// How well these cameras will place this game's stands, and what would improve it.
ErrorMap expected_error(const Game& game, std::span<const TableCalibration> cameras);

}  // namespace vedette
