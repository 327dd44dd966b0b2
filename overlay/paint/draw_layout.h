#pragma once

// What players lay a table out by.

#include "overlay/paint/lighting.h"

namespace vedette {

/// The outlines of the terrain and the zones, on the bare cloth.
void draw_terrain_outlines(const Lighting& light);
void label_terrain_outlines(const Lighting& light);

/// An empty place is dashed, with an arrow the way that the stand faces. A filled one is solid and green,
/// with a tick.
void draw_layout_places(const Lighting& light);
void label_layout_places(const Lighting& light);

}  // namespace vedette
