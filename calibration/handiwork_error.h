#pragma once

// The errors of a stand's pose that no camera can see.

#include "model/game.h"

namespace vedette {

/// Bases, and the flock under a marker, are not quite as thick as was typed.
inline constexpr double kBaseSigmaMm = 1;

/// A marker is not glued quite where the game file says. These are standard deviations.
struct GluingError {
  double mm = 0;
  double deg = 0;
};

/// It is less once `calibrate markers` has learnt how the marker lies.
inline GluingError gluing_error(const Stand& stand) {
  constexpr GluingError kByEye{0.35, 1};
  constexpr GluingError kLearnt{0.15, 0.25};
  return stand.marker_turn_deg == 0 ? kByEye : kLearnt;
}

}  // namespace vedette
