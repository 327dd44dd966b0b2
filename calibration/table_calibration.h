#pragma once

#include "model/camera.h"

namespace vedette {

/// Where the camera is over the table, and how well that is known.
struct TableCalibration {
  Camera camera;
};

}  // namespace vedette
