#pragma once

#include "model/camera.h"

namespace vedette {

/// How a camera moves on a mount that is not rigid. From 1.5 m up, 0.1 degrees is 2.6 mm on the table.
struct CameraDrift {
  double sway_deg = 0;  ///< The farthest that it nods, and that it shakes its head.
  double sway_mm = 0;   ///< The farthest that it swings to the side, and up and down the picture.
  double sway_period_s = 1.3;
  double sag_deg_per_s = 0;  ///< It turns towards the bottom of its picture,
  double sag_mm_per_s = 0;   ///< and sinks.
};

/// Where a camera has got to after `time_s`. A film gives this to its scene before each shot.
Camera drifted(const Camera& at_rest, const CameraDrift& drift, double time_s);

}  // namespace vedette
