#pragma once

#include <opencv2/core/mat.hpp>

#include "calibration/table_calibration.h"
#include "model/game.h"

namespace vedette {

/// A copy of a grey picture, of the same size, in which all is one flat grey but the table with a narrow
/// margin, what may stand on it, and its markers. That grey is the table's own mean, so the picture is as
/// bright as it was.
cv::Mat cropped_to_table(const cv::Mat& grey, const TableCalibration& calibration, const Game& game);

}  // namespace vedette
