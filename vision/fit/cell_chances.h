#pragma once

#include "vision/fit/patch.h"

namespace vedette {

/// The chance for each cell that it is hidden, and that it is lit by a projector.
struct CellChances {
  CellValues hidden{};
  CellValues lit{};
};

/// Whatever hides or lights a cell has to cross the rim, whose true shade is known. So a cell is doubtful in
/// so far as the rim is broken near it, or in line with it along `lean_cells`, the way that figures lean.
CellChances chances_from_rim(const Patch& patch, float noise, Vec2 lean_cells);

/// Fills the patch's `hidden_chance` and `lit_chance`.
void spread_over_samples(const CellChances& chances, Patch& patch);

}  // namespace vedette
