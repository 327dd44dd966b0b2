#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "calibration/table_calibration.h"
#include "model/poses.h"
#include "vision/frame.h"

namespace vedette {

/// How pictures were searched.
enum class Watching {
  kGuide,     ///< Each from nothing.
  kGame,      ///< By cameras that follow the stands.
  kHandHeld,  ///< As photographs from anywhere.
};

/// One camera's part in a moment.
struct MomentPicture {
  std::string camera;
  Frame frame;                             ///< Its grey is empty if the picture has been left out.
  std::optional<Lens> lens;                ///< If the players gave one,
  std::optional<double> camera_height_mm;  ///< and likewise.
  /// The last that was known, or null. Its lens may be of a smaller size than a photograph.
  std::shared_ptr<const TableCalibration> calibration;
  bool sees_table = false;  ///< The calibration is true of this very picture.
};

/// What the cameras showed at one time, and what Vedette made of it.
struct TableMoment {
  double utc_s = 0;
  std::vector<MomentPicture> pictures;
  std::vector<StandPose> stands;
  std::string problem;
  bool may_show_code = false;  ///< A projector had the players' QR code on the table.
};

}  // namespace vedette
