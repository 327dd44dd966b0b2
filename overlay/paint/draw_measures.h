#pragma once

// Moves as they are made, and the pointers' tape.

#include "overlay/paint/lighting.h"

namespace vedette {

void draw_measures(const Lighting& light);
/// The lengths, which players must not miss.
void label_measures(const Lighting& light);
/// The rings and the limits of moves.
void label_rings(const Lighting& light);

}  // namespace vedette
