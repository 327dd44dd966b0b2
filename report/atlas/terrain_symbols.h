#pragma once

#include "report/atlas/artwork.h"
#include "report/atlas/sheet_layout.h"

namespace vedette {

/// The paper, the terrain and the zones, without their names.
Artwork draw_terrain(const Game& game, const SheetLayout& sheet);

}  // namespace vedette
