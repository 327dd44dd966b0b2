#include "battle/table/table_edges.h"

#include "model/stand_list.h"

namespace vedette {

std::map<std::string, double> likely_seats_deg(const Game& game, std::span<const StandPose> stands) {
  const Vec2 half{game.table.width_mm / 2, game.table.depth_mm / 2};
  std::map<std::string, Vec2> looks;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) {
      const StandPose* now = find_stand(stands, stand.marker);
      if (now == nullptr || now->state == StandState::kLost) continue;
      const Vec2 inward = half - now->pose.position_mm;
      looks[unit.side] =
          looks[unit.side] + direction(now->pose.heading_deg) + Vec2{inward.x / half.x, inward.y / half.y};
    }
  }
  // Players sit along the long edges unless their armies plainly come from the ends.
  const double for_the_long_edges = std::pow(half.x / half.y, 2);
  std::map<std::string, double> seats_deg;
  for (const auto& [side, look] : looks) {
    seats_deg[side] =
        wrap_heading_deg(90 * std::round(heading_of({look.x, look.y * for_the_long_edges}) / 90));
  }
  return seats_deg;
}

}  // namespace vedette
