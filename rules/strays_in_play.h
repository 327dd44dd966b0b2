#pragma once

// The strays of a game's units, with what its state knows of them.

#include <span>
#include <vector>

#include "model/strays.h"
#include "rules/game_state.h"

namespace vedette {

/// Which of a unit's stands are out of it. Its casualties are not judged, and a stand that was placed by hand
/// is taken to be there. `tracked` may hold other units' stands too.
StrayVerdict strays_of(const Game& game, std::size_t unit, const UnitState& state,
                       std::span<const StandPose> tracked, const EarlierStands* earlier = nullptr);

/// Whether a command would now find other strays in a unit than its state has. `earlier` is where its stands
/// were at the last command, if that is known.
bool have_strays_changed(const Game& game, std::size_t unit, const UnitState& state,
                         std::span<const StandPose> tracked, std::span<const StandPose> earlier);

/// The poses of each unit's stands, in the order of the game's units.
std::vector<std::vector<StandPose>> poses_by_unit(const Game& game, std::span<const StandPose> tracked);

}  // namespace vedette
