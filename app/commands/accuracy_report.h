#pragma once

#include <filesystem>
#include <span>

#include "calibration/table_calibration.h"
#include "model/game.h"

namespace vedette {

/// Prints the expected error and the advice, and writes their picture beside the calibration file:
/// table-error.png for table.json.
void report_accuracy(const Game& game, std::span<const TableCalibration> cameras,
                     const std::filesystem::path& calibration_file);

}  // namespace vedette
