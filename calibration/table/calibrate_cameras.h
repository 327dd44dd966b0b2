#pragma once

#include <span>

#include "calibration/table/calibrate_table.h"

namespace vedette {

/// As `calibrate_table`, for one picture from each camera of a table, all in the one frame. If the table
/// markers cannot be surveyed, no camera is calibrated.
std::vector<TableSummary> calibrate_cameras(std::span<const cv::Mat> greys, Game game,
                                            const Dictionary& dictionary,
                                            std::span<const TableOptions> options);

}  // namespace vedette
