#pragma once

// Shots, charges and enfilades, and the lines that decided close calls.

#include "overlay/paint/lighting.h"

namespace vedette {

/// The threats of `focus`, which may be null, and the enfilades on it. With `others`, also every other
/// enfilade and each other unit's best shot. The weightiest come first.
std::vector<const Threat*> threats_to_show(const Drawing& drawing, const DrawnUnit* focus, bool others);

void draw_threats(const Lighting& light, std::span<const Threat* const> threats, const DrawnUnit* focus);
void label_threats(const Lighting& light, std::span<const Threat* const> threats, const DrawnUnit* focus);

void draw_close_calls(const Lighting& light, const DrawnUnit& unit);
void label_close_calls(const Lighting& light, const DrawnUnit& unit);

}  // namespace vedette
