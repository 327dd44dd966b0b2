#pragma once

#include <filesystem>
#include <string>

#include "calibration/table_calibration.h"
#include "model/json_node.h"

namespace vedette {

/// The text of a "vedette-table/1" file.
std::string calibration_text(const TableCalibration& calibration);
TableCalibration read_calibration(const JsonNode& root);
TableCalibration load_calibration(const std::filesystem::path& path);

}  // namespace vedette
