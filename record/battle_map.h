#pragma once

#include "overlay/canvas.h"
#include "record/story.h"

namespace vedette {

/// The size of a map of this game's table, with its border and scale bar, in a canvas's units.
Vec2 battle_map_size(const Game& game);

/// Draws a position as an atlas would, with the moves and volleys of `turn` that led to it.
void draw_battle_map(Canvas& canvas, const Scenario& scenario, const Snapshot& position,
                     const Turn& turn = {});

}  // namespace vedette
