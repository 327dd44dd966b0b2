#include "rules/strays_in_play.h"

#include <limits>
#include <unordered_map>

#include "model/stand_list.h"
#include "rules/counted_stands.h"

namespace vedette {

StrayVerdict strays_of(const Game& game, std::size_t unit, const UnitState& state,
                       std::span<const StandPose> tracked, const EarlierStands* earlier) {
  if (state.counts_strays) return {};
  const Unit& listed = game.units[unit];
  std::vector<StandPose> poses;
  poses.reserve(listed.stands.size());
  for (const Stand& stand : listed.stands) {
    if (state.fallen_stands.contains(stand.marker)) continue;
    const PlacedStand* placed = state.placing_of(stand.marker);
    if (placed != nullptr && !is_read(game, stand.marker, tracked)) {
      poses.push_back({stand.marker, placed->pose});
    } else if (const StandPose* at = find_stand(tracked, stand.marker)) {
      poses.push_back(*at);
    }
  }
  return find_strays(game, listed, poses, state.strays, earlier);
}

bool have_strays_changed(const Game& game, std::size_t unit, const UnitState& state,
                         std::span<const StandPose> tracked, std::span<const StandPose> earlier) {
  if (state.counts_strays) {
    UnitState afresh = state;
    afresh.counts_strays = false;
    const EarlierStands past{earlier};
    return !strays_of(game, unit, afresh, tracked, &past).out.empty();
  }
  if (strays_of(game, unit, state, tracked).strays != state.strays) return true;
  if (earlier.empty()) return false;
  // No stray settles by this, since time alone is no reason for a notice.
  const EarlierStands past{earlier, -std::numeric_limits<double>::infinity()};
  return !are_same_stands(strays_of(game, unit, state, tracked, &past).strays, state.strays);
}

std::vector<std::vector<StandPose>> poses_by_unit(const Game& game, std::span<const StandPose> tracked) {
  std::unordered_map<int, std::size_t> unit_of_marker(tracked.size());
  for (std::size_t unit = 0; unit < game.units.size(); ++unit) {
    for (const Stand& stand : game.units[unit].stands) unit_of_marker[stand.marker] = unit;
  }
  std::vector<std::vector<StandPose>> poses(game.units.size());
  for (const StandPose& stand : tracked) {
    if (const auto unit = unit_of_marker.find(stand.marker); unit != unit_of_marker.end())
      poses[unit->second].push_back(stand);
  }
  return poses;
}

}  // namespace vedette
