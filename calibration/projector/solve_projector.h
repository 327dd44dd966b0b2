#pragma once

#include <vector>

#include "calibration/projector/calibrate_projector.h"
#include "calibration/projector/dot_code.h"

namespace vedette {

/// What the camera saw of a projector's patterns.
struct DotsSeen {
  Vec2 picture_px;                            ///< The projector's.
  std::array<std::vector<Vec2>, 4> grids_px;  ///< The dots of each grid, in the camera's picture.
  std::vector<Blinks> blinks;                 ///< Of each dot of the first grid.
};

/// The projector and how far to trust it, or why there is none.
ProjectorSummary solve_projector(const DotsSeen& seen, const Game& game, const TableCalibration& camera,
                                 const ProjectorHints& hints);

}  // namespace vedette
