#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "calibration/table/marker_map.h"
#include "calibration/table_calibration.h"
#include "files/json_node.h"

namespace vedette {

Json marker_map_json(const MarkerMap& map);
MarkerMap read_marker_map(std::span<const JsonNode> items);

/// The text of a "vedette-table/1" file.
std::string calibration_text(const TableCalibration& calibration);
/// The same for several cameras: the first, with the rest under "other_cameras".
std::string calibration_text(std::span<const TableCalibration> calibrations);
/// Reads the first camera.
TableCalibration read_calibration(const JsonNode& root);
/// Every camera of a file.
std::vector<TableCalibration> load_calibrations(const std::filesystem::path& path);

}  // namespace vedette
