#pragma once

#include <string>
#include <vector>

#include "calibration/lens/lens_board.h"
#include "model/camera.h"

namespace vedette {

struct LensCalibration {
  Lens lens;
  Vec2 focal_sigma_px;   ///< One standard deviation of fx and fy.
  Vec2 centre_sigma_px;  ///< And of cx and cy.
  int views = 0;         ///< How many were used.
  /// Sentences for the user: photographs that were left out, and why the result is loose, if it is.
  std::vector<std::string> warnings;
};

/// Solves a lens from views of a flat board. Throws InputError, with the reason, if the result could not be
/// trusted: too few views, views that are nearly the same, or corners that no lens explains.
LensCalibration calibrate_lens(const BoardViews& found);

}  // namespace vedette
