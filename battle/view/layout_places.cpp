#include "battle/view/layout_places.h"

#include <algorithm>

#include "battle/view/move_in_hand.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"
#include "rules/counted_stands.h"

namespace vedette {
namespace {

/// Of the corner that is farthest out. It is about what a hand and a projector can do between them.
constexpr double kInPlaceMm = 4;
constexpr double kNearbyMm = 80;

bool are_alike(const Stand& one, const Stand& other) {
  return one.width_mm == other.width_mm && one.depth_mm == other.depth_mm && one.round == other.round &&
         one.model == other.model;
}

LayoutPlace layout_place_at(const Unit& unit, const Stand& stand, const Pose& pose,
                            std::span<const StandPose> stands) {
  LayoutPlace place{
      .unit = unit.id, .outline_mm = drawn_outline(stand, pose), .facing_deg = pose.heading_deg};
  for (const Stand& other : unit.stands) {
    const StandPose* now = find_stand(stands, other.marker);
    if (now == nullptr || now->state == StandState::kLost || !are_alike(stand, other)) continue;
    const double out_mm = travel_mm(stand, pose, now->pose);
    place.in_place = place.in_place || out_mm <= std::max(kInPlaceMm, 2 * own_corner_sigma_mm(other, *now));
    if (other.marker == stand.marker && out_mm < kNearbyMm) place.stand_mm = now->pose.position_mm;
  }
  if (place.in_place) place.stand_mm.reset();
  return place;
}

}  // namespace

std::vector<LayoutPlace> layout_places_of(const Scenario& scenario, const GameState& state,
                                          std::span<const StandPose> layout,
                                          std::span<const StandPose> stands) {
  std::vector<LayoutPlace> layout_places;
  for (std::size_t index = 0; index < state.units.size(); ++index) {
    const Unit& unit = scenario.game().units[index];
    if (state.units[index].status != UnitStatus::kInPlay) continue;
    const std::size_t first = layout_places.size();
    for (const Stand& stand : unit.stands) {
      const StandPose* wanted = find_stand(layout, stand.marker);
      if (wanted != nullptr && wanted->state != StandState::kLost &&
          !state.units[index].fallen_stands.contains(stand.marker))
        layout_places.push_back(layout_place_at(unit, stand, wanted->pose, stands));
    }
    if (is_partly_marked(unit)) {
      // Nothing shows where the unmarked stands are, so they are in place when the marked ones are.
      const bool in_place =
          std::ranges::all_of(std::span(layout_places).subspan(first), &LayoutPlace::in_place);
      UnitState unplaced = state.units[index];
      unplaced.placed.clear();
      unplaced.strays.clear();
      for (const CountedStand& each : counted_stands(scenario.game(), index, unplaced, layout)) {
        if (!each.is_drawn_up) continue;
        LayoutPlace& place = layout_places.emplace_back(layout_place_at(unit, each.stand, each.at.pose, {}));
        place.in_place = in_place;
      }
    }
    for (LayoutPlace& place : std::span(layout_places).subspan(first)) {
      place.label = unit.name;
      place.side = side_index(scenario.sides(), unit.side);
    }
  }
  return layout_places;
}

}  // namespace vedette
