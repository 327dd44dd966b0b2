#pragma once

#include <memory>
#include <span>

#include "calibration/table_calibration.h"
#include "vision/frame.h"

namespace vedette {

/// A frame, and where its camera was.
struct CameraPicture {
  Frame frame;
  std::shared_ptr<const TableCalibration> calibration;  ///< Null while the table has not been found.

  /// In BGR, and flipped if the camera mirrors, so that the calibration's camera describes it.
  cv::Mat colour() const;
};

/// The table as if from straight above, with its near edge at the bottom, in BGR. Each part comes from the
/// camera that sees it largest, and what none sees is black.
cv::Mat straightened(std::span<const CameraPicture> pictures, const Table& table, int width_px);

}  // namespace vedette
