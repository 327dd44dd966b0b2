#pragma once

// The ground that a unit can shoot at, charge or move over, as outlines to draw.

#include <span>
#include <vector>

#include "rules/measuring/gaps.h"
#include "rules/measuring/ground.h"

namespace vedette {

/// The ground in a unit's arc and range that it has a line of fire to, and some beyond both, as an outline
/// round its measuring point. It is empty if nothing is in the way.
std::vector<Vec2> ground_in_sight(const Field& field, const Gaps& gaps, std::size_t unit);

/// For each of `reaches_mm`, which are over open ground and straight ahead, the outline of all that such a
/// charge would come to, with what the wheel and the terrain cost. Other units stop it.
std::vector<std::vector<Vec2>> ground_in_charge(const Field& field, std::size_t unit,
                                                std::span<const double> reaches_mm);

/// The outline of all that a unit could cover by a straight move of `move_mm` from `hull`, with what the
/// terrain costs. `hull` is convex and counter-clockwise.
std::vector<Vec2> ground_in_move(const Field& field, std::size_t unit, std::span<const Vec2> hull,
                                 Vec2 centre, double move_mm);

/// Whether one road is touched by both outlines.
bool share_a_road(const Field& field, std::span<const Vec2> outline, std::span<const Vec2> other);

/// A line through as few of `points` as keep it within `tolerance_mm` of them all.
std::vector<Vec2> thinned(std::span<const Vec2> points, double tolerance_mm);

}  // namespace vedette
