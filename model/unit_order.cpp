#include "model/unit_order.h"

#include <algorithm>

namespace vedette {

std::vector<Stand> all_stands(const Unit& unit) {
  if (!is_partly_marked(unit)) return unit.stands.empty() ? unit.unmarked_stands : unit.stands;
  std::vector<Stand> stands = unit.stands;
  for (const Stand& stand : unit.unmarked_stands) {
    const auto place = std::clamp<std::ptrdiff_t>(-1 - stand.marker, 0, std::ssize(stands));
    stands.insert(stands.begin() + place, stand);
  }
  return stands;
}

Vec2 step_between_mm(const Pose& from, const Pose& to) {
  const Vec2 forward = direction(from.heading_deg + turn_deg(from.heading_deg, to.heading_deg) / 2);
  return as_faced(to.position_mm - from.position_mm, forward);
}

bool flank_unmarked_stands(const Unit& unit, const Stand& one, const Pose& one_at, const Stand& other,
                           const Pose& other_at) {
  constexpr double kMostTurnDeg = 30;
  constexpr double kMostSlant = 0.15;
  if (!is_partly_marked(unit) || std::abs(turn_deg(one_at.heading_deg, other_at.heading_deg)) > kMostTurnDeg)
    return false;
  const double joint_mm = is_open_order(unit.formation) ? 100 : 15;
  const Vec2 usual_mm{(one.width_mm + other.width_mm) / 2, (one.depth_mm + other.depth_mm) / 2};
  Vec2 longest_mm = usual_mm + Vec2{joint_mm, joint_mm};
  int ends_passed = 0;
  int count = 2;
  for (const Stand& stand : all_stands(unit)) {
    if (stand.marker == one.marker || stand.marker == other.marker) {
      ++ends_passed;
    } else if (ends_passed == 1 && stand.goes_with(std::max(one.model, other.model))) {
      longest_mm = longest_mm + Vec2{stand.width_mm + joint_mm, stand.depth_mm + joint_mm};
      ++count;
    }
  }
  const Vec2 step = step_between_mm(one_at, other_at);
  const Vec2 apart{std::abs(step.x), std::abs(step.y)};
  const bool in_rank = apart.x <= longest_mm.x && apart.y <= usual_mm.y / 2 + kMostSlant * apart.x;
  const bool in_file = apart.y <= longest_mm.y && apart.x <= usual_mm.x / 2 + kMostSlant * apart.y;
  const double in_block = (std::round(apart.x / usual_mm.x) + 1) * (std::round(apart.y / usual_mm.y) + 1);
  return count > 2 && (in_rank || in_file || in_block <= count);
}

}  // namespace vedette
