#pragma once

#include <span>
#include <vector>

#include "model/geometry.h"

namespace vedette {

/// The way that a unit's centre went, in as few points as show it, given the way that each of its stands
/// went. Each of those has at least its two ends. The stands need not have gone at the same time.
std::vector<Vec2> path_of_centre(std::span<const std::vector<Vec2>> ways);

}  // namespace vedette
