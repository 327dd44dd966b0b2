#pragma once

#include <span>

#include "calibration/projector/projector_fit.h"

namespace vedette {

/// How near to its place a projected line should land.
inline constexpr double kPromisedMm = 2;

/// Says how well a projector that was fitted to these landings will do, and what would make it better.
ProjectorSummary judge_projector(const ProjectorFit& fit, std::span<const Landing> landings, const Game& game,
                                 const TableCalibration& camera);

}  // namespace vedette
