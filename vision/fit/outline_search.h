#pragma once

#include <span>
#include <vector>

#include "vision/fit/square_search.h"

namespace vedette {

/// Runs general detection over part of a picture, for the markers that a SquareSearch cannot find: those of
/// another size than was typed, across a shadow's edge or behind glare. It passes over those in `known`, and
/// may miss any under `smallest_px` wide.
std::vector<Square> search_outlines(const FramePyramid& pyramid, const PixelBox& box, double smallest_px,
                                    const CodeReader& reader, std::span<const MarkerFit> known);

}  // namespace vedette
