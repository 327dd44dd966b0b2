#pragma once

#include <span>

#include "model/poses.h"
#include "overlay/players/attention.h"
#include "overlay/players/viewpoint.h"
#include "rules/measuring/measurer.h"
#include "wire/drawing.h"

namespace vedette {

/// The black squares of those `found` table markers to which the game file gives no place.
std::vector<Outline> surveyed_outlines(const Table& table, std::span<const TableMarker> found);

/// The table, its terrain, and the units that are on it, hidden ones too. Enough for a map.
Drawing map_drawing(const Scenario& scenario, const GameState& state, std::span<const StandPose> stands);

/// What one viewpoint may see: the map, with each unit's arc, bands, charge reach and threats. `measurer`
/// must be up to date. The focus is the attention's if that is on the table, or else the unit with the best
/// shot.
Drawing play_drawing(const Measurer& measurer, std::span<const StandPose> stands, const Clearance& clearance,
                     const Attention& attention);

/// As much of a unit's prospect as one viewpoint may see.
Prospect prospect_for(Prospect prospect, std::size_t unit, const Clearance& clearance,
                      const Scenario& scenario);

}  // namespace vedette
