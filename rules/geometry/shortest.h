#pragma once

// The shortest segment between two things. Where a run of segments is equally the shortest, as between
// parallel lines, it is the middle one. Boost.Geometry 1.74 gives the distance but not the segment.

#include <array>
#include <optional>

#include "rules/geometry/footprint.h"

namespace vedette {

/// From `a` to `b`. It has no length if they touch or overlap.
Segment shortest_between(const Footprint& a, const Footprint& b);
/// Whether that segment is within a limit. It is sought only if their circles leave a doubt.
bool are_within(const Footprint& a, const Footprint& b, double limit_mm);

/// The outermost, to the left and to the right, of the segments within `tolerance_mm` of being the shortest.
/// Between lines that are almost parallel, a slight turn takes the shortest from one of these to the other.
std::array<Segment, 2> nearly_shortest(const Footprint& a, const Footprint& b, const Segment& shortest,
                                       double tolerance_mm);

/// From one outline to another, unless they touch, overlap or are more than `limit_mm` apart. `across` is a
/// unit vector roughly from `a` to `b`; it only saves time.
std::optional<Segment> shortest_between(const Shape& a, const Shape& b, Vec2 across, double limit_mm);

/// As for footprints, between outlines that are apart.
std::array<Segment, 2> nearly_shortest(const Shape& a, const Shape& b, const Segment& shortest,
                                       double tolerance_mm);

}  // namespace vedette
