#pragma once

// What a patch, with its terms rendered, says of a marker cell by cell.

#include "model/dictionary.h"
#include "vision/fit/patch.h"

namespace vedette {

/// The ink of a code inside its border.
CellValues ink_of(Code code, int side);

/// The ink that each cell seems to have, going by the patch's residuals against `ink`.
CellValues shades_of(const Patch& patch, const CellValues& ink);

/// The share of the edge between the border and the rim that the picture shows.
float frame_seen(const Patch& patch, const Appearance& look);
/// The same for the edges of the code's white cells.
float code_seen(const Patch& patch, const Appearance& look, const CellValues& ink);

}  // namespace vedette
