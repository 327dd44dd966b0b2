#pragma once

#include <span>

#include "model/geometry.h"

namespace vedette {

/// From a point to the nearest point of a line; with `closed`, of an outline. Infinite if it has no leg.
double distance_to_line(Vec2 point, std::span<const Vec2> line, bool closed);

}  // namespace vedette
