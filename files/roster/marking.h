#pragma once

// Which stands have markers, and which of them an earlier import has printed.

#include <string>
#include <vector>

#include "files/roster/units.h"

namespace vedette {

/// Gives the stands of `units` the markers that they have in `earlier`. Of the rest, those that are to have
/// none under `marking` are no longer `marked`.
void keep_markers(std::vector<RosterUnit>& units, const Game& earlier, Marking marking,
                  std::vector<std::string>& remarks);

inline constexpr double kGluingErrorMm = 4;

}  // namespace vedette
