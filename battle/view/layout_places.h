#pragma once

#include <span>
#include <vector>

#include "model/drawing.h"
#include "rules/game_state.h"

namespace vedette {

/// Where each stand of `layout` belongs, and whether one is there. Stands of one unit that are alike may
/// change places. Units that are out of the game have no places.
std::vector<LayoutPlace> layout_places_of(const Scenario& scenario, const GameState& state,
                                          std::span<const StandPose> layout,
                                          std::span<const StandPose> stands);

}  // namespace vedette
