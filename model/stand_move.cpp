#include "model/stand_move.h"

#include <algorithm>

#include "model/pose_error.h"
#include "model/stand_list.h"

namespace vedette {
namespace {

double farthest_apart(std::span<const Vec2> before, std::span<const Vec2> after) {
  double farthest_mm = 0;
  for (std::size_t i = 0; i < before.size(); ++i)
    farthest_mm = std::max(farthest_mm, distance(before[i], after[i]));
  return farthest_mm;
}

/// Returns whether it is more than a nudge.
bool measure_again(Move& move, const Unit& unit) {
  bool has_moved = false;
  move.distance_mm = 0;
  for (const Stand& stand : unit.stands) {
    const StandPose* from = find_stand(move.from, stand.marker);
    const StandPose* to = find_stand(move.to, stand.marker);
    if (from == nullptr || to == nullptr) continue;
    const double gone_mm = travel_mm(stand, from->pose, to->pose);
    move.distance_mm = std::max(move.distance_mm, gone_mm);
    has_moved = has_moved || gone_mm > largest_nudge_mm(stand, *from, *to);
  }
  move.path_mm = {centre_of_stands(move.from), centre_of_stands(move.to)};
  return has_moved;
}

}  // namespace

double travel_mm(const Stand& stand, const Pose& from, const Pose& to) {
  if (from == to) return 0;
  return stand.round ? farthest_apart(outline_mm(stand, from), outline_mm(stand, to))
                     : farthest_apart(corners_mm(stand, from), corners_mm(stand, to));
}

double largest_nudge_mm(const Stand& stand, const StandPose& from, const StandPose& to) {
  return std::max(kLargestNudgeMm,
                  3 * length(Vec2{own_corner_sigma_mm(stand, from), own_corner_sigma_mm(stand, to)}));
}

Vec2 centre_of_stands(std::span<const StandPose> stands) {
  Vec2 centre;
  for (const StandPose& stand : stands)
    centre = centre + stand.pose.position_mm / static_cast<double>(stands.size());
  return centre;
}

bool restart_move(Move& move, const Game& game, std::span<const StandPose> starts) {
  bool restarted = false;
  for (StandPose& from : move.from) {
    const StandPose* start = find_stand(starts, from.marker);
    if (start == nullptr || start->state == StandState::kLost) continue;
    from = *start;
    restarted = true;
  }
  const auto unit = std::ranges::find(game.units, move.unit, &Unit::id);
  return !restarted || unit == game.units.end() || measure_again(move, *unit);
}

bool strike_from_move(Move& move, const Game& game, std::span<const int> markers) {
  const auto is_struck = [&](const StandPose& stand) {
    return std::ranges::count(markers, stand.marker) > 0;
  };
  std::erase_if(move.from, is_struck);
  if (std::erase_if(move.to, is_struck) == 0) return true;
  const auto unit = std::ranges::find(game.units, move.unit, &Unit::id);
  return unit == game.units.end() || measure_again(move, *unit);
}

bool is_in_casualty_zone(const Game& game, const Unit& unit, Vec2 point_mm) {
  return std::ranges::any_of(game.zones, [&](const Zone& zone) {
    return zone.kind == ZoneKind::kCasualty && is_open_to(game, zone, unit.side) &&
           encloses(zone.outline_mm, point_mm);
  });
}

}  // namespace vedette
