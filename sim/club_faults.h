#pragma once

// What a club does to a table that has been laid. Each is chosen by the scene's seed, whatever else is done.

#include "sim/scene.h"

namespace vedette {

/// Ink that bleeds on dull paper, rims cut unevenly, markers tipped by up to 5 degrees and glued up to 1.2
/// crooked, bases 2 to 5 mm thick where the file says 3, and a second rank in most units of foot.
void make_at_home(Scene& scene);

/// Noise reduction, tone mapping, strong sharpening and heavy compression.
void film_with_a_phone(Scene& scene);

/// Six panes of a window, at five times the room's light. Paper in the sun is over-exposed.
void let_in_the_sun(Scene& scene);

/// A shadow's hard edge across every sixth stand's marker.
void cast_hard_shadows(Scene& scene);

/// A lamp's reflection on every sixth stand's marker, stronger on one side.
void add_glare(Scene& scene);

}  // namespace vedette
