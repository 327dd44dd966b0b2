#pragma once

#include <optional>

#include "vision/detect.h"
#include "vision/detection/codebook.h"
#include "vision/detection/quad.h"
#include "vision/fit/pyramid.h"

namespace vedette {

/// The marker at a rough outline, if the grey levels there are those of one code and of no other.
std::optional<DetectedMarker> read_marker(const FramePyramid& pyramid, const Quad& outline,
                                          const Codebook& codebook);

}  // namespace vedette
