#pragma once

#include <span>

#include "battle/view/view.h"
#include "model/drawing.h"
#include "model/poses.h"
#include "rules/measuring/measurer.h"

namespace vedette {

/// The black squares of those `found` table markers to which the game file gives no place.
std::vector<Outline> surveyed_outlines(const Table& table, std::span<const TableMarker> found);

/// The table, its terrain, and the units that are on it. Enough for a map.
Drawing map_drawing(const Scenario& scenario, const GameState& state, std::span<const StandPose> stands);

/// The map, with each unit's arc, bands, charge reach and threats. `measurer` must be up to date with the
/// view. The focus is `focus`, or the attention's, if that is on the table; or else the unit with the best
/// shot.
Drawing play_drawing(const Measurer& measurer, const View& view, const std::string& focus);

/// As much of a unit's prospect as a seat may see.
Prospect prospect_for(Prospect prospect, std::size_t unit, const View& view);

}  // namespace vedette
