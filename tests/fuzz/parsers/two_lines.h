#pragma once

#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette::test {

/// A game's stands in two lines that face each other within musket shot, with the first side's nearer.
inline std::vector<StandPose> in_two_lines(const Game& game) {
  std::vector<StandPose> stands;
  std::array<double, 2> ends_mm{40, 40};
  for (const Unit& unit : game.units) {
    const bool is_far = unit.side != game.units.front().side;
    for (const Stand& stand : unit.stands) {
      ends_mm[is_far ? 1 : 0] += stand.width_mm;
      stands.push_back({stand.marker, is_far ? Pose{{ends_mm[1], 500}, 270} : Pose{{ends_mm[0], 300}, 90}});
    }
  }
  return stands;
}

}  // namespace vedette::test
