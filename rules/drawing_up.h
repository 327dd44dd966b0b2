#pragma once

// Where the stands that have no marker are, given those that have one.

#include <span>
#include <string_view>
#include <vector>

#include "rules/counted_stands.h"

namespace vedette {

/// The stands of `roll`, which are a unit's in the order of its list, drawn up from the `guides`: those among
/// them whose places are known. Between two guides there are as many as there is room for, in a line or a
/// column as the guides lie. Beyond the last they go on edge to edge; with only one guide, by `formation`.
/// A marked stand that is no guide keeps its place in the row, and is left out.
std::vector<CountedStand> draw_up(std::span<const Stand> roll, std::span<const CountedStand> guides,
                                  std::string_view formation, double share_of_figures = 1);

/// The unit vector, as [right, forward], along which a row of stands runs from one guide to a later one.
Vec2 row_direction(const CountedStand& first, const CountedStand& last);

}  // namespace vedette
