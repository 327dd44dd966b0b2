#pragma once

// Which of a pose's errors count in a measurement.

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// The part of a stand's sigma that no stand about it shares. Between two stands only this counts, with
/// `sigma_scale` times the length between them.
double own_sigma_mm(const StandPose& at);

/// Likewise for a corner of its base, which an error of heading moves too.
double own_corner_sigma_mm(const Stand& stand, const StandPose& at);

/// Whether lengths are only "about" so long, as when nobody has checked how the printer scaled the markers.
inline bool is_rough_scale(double sigma_scale) { return sigma_scale >= 0.01; }

/// Whether each sigma of one pose is within `share` of the other's, or differs by too little to matter.
bool are_as_sure(const StandPose& one, const StandPose& other, double share);

}  // namespace vedette
