#pragma once

#include "record/atlas/artwork.h"
#include "record/atlas/sheet_layout.h"

namespace vedette {

/// The paper, the terrain and the zones, without their names.
Artwork draw_terrain(const Game& game, const SheetLayout& sheet);

}  // namespace vedette
