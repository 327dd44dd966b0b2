#include "record/play/casualty_watch.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/error.h"
#include "model/stand_list.h"
#include "model/stand_move.h"

namespace vedette {

CasualtyWatch::CasualtyWatch(Game game) : game_(std::move(game)) {
  for (std::size_t unit = 0; unit < game_.units.size(); ++unit) {
    for (const Stand& stand : game_.units[unit].stands) places_[stand.marker].unit = unit;
  }
}

void CasualtyWatch::see(const PoseFrame& poses, const GameState& state, std::vector<Move>& moves) {
  std::vector<Move> counted;
  for (const StandPose& stand : poses.stands) {
    const auto found = places_.find(stand.marker);
    if (found == places_.end()) continue;
    Whereabouts& place = found->second;
    if (stand.state != StandState::kSeen ||
        distance(place.position_mm, stand.pose.position_mm) > kLargestNudgeMm / 2) {
      place = {place.unit, stand.pose.position_mm, poses.time_s, true, place.was_in_play};
    }
    const bool is_down = stand.state == StandState::kSeen &&
                         (poses.is_photograph || poses.time_s - place.since_s >= kPutDownS);
    if (!is_down || !std::exchange(place.is_new, false)) continue;

    const Unit& unit = game_.units[place.unit];
    const bool lies_fallen = is_in_casualty_zone(game_, unit, stand.pose.position_mm);
    place.was_in_play = place.was_in_play || !lies_fallen;
    if (!place.was_in_play || lies_fallen == state.units[place.unit].fallen_stands.contains(stand.marker))
      continue;
    counted.push_back({unit.id, poses.time_s, poses.time_s, 0, {stand}, {stand}});
    if (!lies_fallen) put_stands(returned_, {&stand, 1});
  }

  for (Move& move : moves) {
    const bool is_a_move = restart_move(move, game_, returned_);
    std::erase_if(returned_,
                  [&](const StandPose& stand) { return find_stand(move.to, stand.marker) != nullptr; });
    if (is_a_move) counted.push_back(std::move(move));
  }
  moves = std::move(counted);
}

std::vector<CasualtyWatch::Missing> CasualtyWatch::missing(const GameState& state,
                                                           std::span<const StandPose> stands) const {
  std::vector<Missing> missing;
  for (const StandPose& stand : stands) {
    const auto found = places_.find(stand.marker);
    if (stand.state != StandState::kLost || found == places_.end()) continue;
    const std::size_t unit = found->second.unit;
    const UnitState& now = state.units[unit];
    const int model = std::ranges::find(game_.units[unit].stands, stand.marker, &Stand::marker)->model;
    if (now.status == UnitStatus::kInPlay && !now.fallen_stands.contains(stand.marker) &&
        (model < 0 || model == now.model)) {
      missing.push_back({stand.marker, unit});
    }
  }
  return missing;
}

Move CasualtyWatch::confirm_loss(int marker, const GameState& state, std::span<const StandPose> stands,
                                 double time_s) {
  const auto found = places_.find(marker);
  const StandPose* stand = find_stand(stands, marker);
  if (found == places_.end() || stand == nullptr) {
    throw InputError(fmt::format(
        "No stand with marker {} has been on the table; check the number printed by it.", marker));
  }
  if (state.units[found->second.unit].fallen_stands.contains(marker)) {
    throw InputError(
        fmt::format("Stand {} is a casualty already; put it back on the table to undo that.", marker));
  }
  if (stand->state == StandState::kSeen) {
    throw InputError(fmt::format("Stand {} is still on the table; take it off first.", marker));
  }
  StandPose gone = *stand;
  gone.state = StandState::kLost;
  return {game_.units[found->second.unit].id, time_s, time_s, 0, {gone}, {gone}};
}

Event CasualtyWatch::loss_event(int marker, const GameState& state, double time_s,
                                const std::string& request) const {
  const std::size_t unit = places_.at(marker).unit;
  Event event{.time_s = time_s,
              .kind = "stand_lost",
              .unit = game_.units[unit].id,
              .text = game_.units[unit].name + " lost a stand.",
              .turn = state.turn,
              .command = request,
              .secret = state.units[unit].hidden};
  return event.with("marker", marker).with("request", request);
}

}  // namespace vedette
