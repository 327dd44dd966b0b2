#pragma once

// Plain figures as lists of points, in whatever unit they are given.

#include <span>
#include <vector>

#include "model/geometry.h"

namespace vedette {

/// The corners of an upright rectangle.
std::vector<Vec2> rectangle(Vec2 corner, Vec2 size);

/// Points along a circle, from one heading counter-clockwise to another.
std::vector<Vec2> arc_points(Vec2 centre, double radius, double from_deg = 0, double to_deg = 360);

/// The triangle of an arrow's head, pointing away from `from`.
std::vector<Vec2> arrowhead(Vec2 from, Vec2 tip, double size);

/// The mean of some points.
Vec2 centre_of(std::span<const Vec2> points);

/// Positive if the outline runs counter-clockwise.
double signed_area(std::span<const Vec2> outline);

/// A convex, counter-clockwise outline with all that is within `margin_mm` of it.
std::vector<Vec2> grown(std::span<const Vec2> outline, double margin_mm);

/// Each corner pushed straight out from the centre, so that a square gains `margin_mm` all round.
std::vector<Vec2> spread_out(std::span<const Vec2> corners, double margin_mm);

}  // namespace vedette
