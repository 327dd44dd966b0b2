#pragma once

#include <vector>

#include "vision/detection/quad.h"
#include "vision/fit/pyramid.h"

namespace vedette {

/// Rough outlines of everything that might be a marker's black square, the likeliest first. Most are not
/// markers, and most markers are there several times. See `DetectOptions` for `smallest_side_px`.
std::vector<Quad> find_outlines(const FramePyramid& pyramid, double smallest_side_px);

/// Whether a square in this picture could have this shape.
bool could_be_square(const Quad& quad, cv::Size picture);

}  // namespace vedette
