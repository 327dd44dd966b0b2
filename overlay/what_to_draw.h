#pragma once

#include <span>

#include "model/poses.h"
#include "rules/measurer.h"
#include "wire/drawing.h"

namespace vedette {

/// The table, its terrain, and the units that are on it, hidden ones too. Enough for a map.
Drawing map_drawing(const Scenario& scenario, const GameState& state, std::span<const StandPose> stands);

/// The stands that both players may know of.
std::vector<StandPose> public_stands(const Game& game, const GameState& state,
                                     std::span<const StandPose> stands);
/// Whether both players may know of a pair.
bool is_public(const Pair& pair, const GameState& state);

/// What both players may see: the map, with each unit's arc, bands, charge reach and threats. `measurer` must
/// be up to date. The focus is `busy_unit` if that is on the table, or else the unit with the best shot.
Drawing play_drawing(const Scenario& scenario, const GameState& state, std::span<const StandPose> stands,
                     const Measurer& measurer, const std::string& busy_unit);

}  // namespace vedette
