#include "report/story/unit_shape.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "model/polyline.h"
#include "model/stand_list.h"
#include "rules/book/rule_set.h"
#include "rules/geometry/polygons.h"

namespace vedette {

std::vector<Vec2> UnitShape::hull_mm() const {
  std::vector<Vec2> corners;
  for (const CountedStand& each : stands) {
    for (const Vec2 corner : outline_mm(each.stand, each.at.pose)) corners.push_back(corner);
  }
  return convex_hull(corners);
}

UnitShape shape_of(const Scenario& scenario, std::size_t unit, const UnitState& state,
                   std::span<const StandPose> stands) {
  UnitShape shape{.unit = unit,
                  .stands = counted_stands(scenario.game(), unit, state, stands),
                  .type = state.type,
                  .formation = state.formation,
                  .is_shaken = state.morale != opening_morale(scenario)};
  for (const Stand& stand : scenario.game().units[unit].stands) {
    if (const StandPose* at = find_stand(stands, stand.marker)) shape.poses.push_back(*at);
  }
  Vec2 forward;
  for (const CountedStand& each : shape.stands) {
    shape.centre_mm = shape.centre_mm + each.at.pose.position_mm / static_cast<double>(shape.stands.size());
    forward = forward + direction(each.at.pose.heading_deg);
  }
  shape.heading_deg = heading_of(forward);
  return shape;
}

UnitShape shape_between(const UnitShape& from, const UnitShape& to, double share) {
  UnitShape shape = to;
  shape.centre_mm = from.centre_mm + (to.centre_mm - from.centre_mm) * share;
  shape.heading_deg = from.heading_deg + turn_deg(from.heading_deg, to.heading_deg) * share;
  for (CountedStand& each : shape.stands) {
    const auto earlier = std::ranges::find(from.stands, each.at.marker,
                                           [](const CountedStand& stand) { return stand.at.marker; });
    Pose& pose = each.at.pose;
    const Pose start = earlier != from.stands.end()
                           ? earlier->at.pose
                           : Pose{pose.position_mm + from.centre_mm - to.centre_mm, pose.heading_deg};
    pose = {start.position_mm + (pose.position_mm - start.position_mm) * share,
            start.heading_deg + turn_deg(start.heading_deg, pose.heading_deg) * share};
  }
  return shape;
}

std::vector<Vec2> path_between(const UnitShape& from, const UnitShape& to, std::vector<Vec2> marked_path_mm) {
  std::vector<Vec2> path_mm = std::move(marked_path_mm);
  if (path_mm.size() < 2 || from.empty() || std::ranges::none_of(to.stands, &CountedStand::is_drawn_up))
    return path_mm;
  const Vec2 at_start = from.centre_mm - path_mm.front();
  const Vec2 at_end = to.centre_mm - path_mm.back();
  for (std::size_t i = 0; i < path_mm.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(path_mm.size() - 1);
    path_mm[i] = path_mm[i] + at_start + (at_end - at_start) * share;
  }
  return path_mm;
}

double gap_mm(const UnitShape& one, const UnitShape& other) {
  const std::array hulls{one.hull_mm(), other.hull_mm()};
  double nearest_mm = std::numeric_limits<double>::infinity();
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Vec2 corner : hulls[side])
      nearest_mm = std::min(nearest_mm, distance_to_line(corner, hulls[1 - side], true));
  }
  return nearest_mm;
}

}  // namespace vedette
