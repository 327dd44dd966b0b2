#pragma once

#include "files/test_cards.h"
#include "sim/true_ground.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {

using Crosses = std::array<Vec3, kTestCardCount>;

/// Lays the game's test cards in a scene, each at an angle of its own, as printed at `print_scale`. Returns
/// where their crosses truly are.
inline Crosses lay_test_cards(Scene& scene, const std::array<Vec2, kTestCardCount>& places_mm,
                              double print_scale = 1) {
  const TestCards cards = test_cards_of(scene.game, load_dictionary);
  Crosses crosses_mm;
  for (std::size_t card = 0; card < places_mm.size(); ++card) {
    const Pose cross{places_mm.at(card), 80 + 67.0 * static_cast<double>(card)};
    for (const int side : {0, 1}) {
      const Vec2 centre_mm = cross.to_table({(2 * side - 1) * cards.reach_mm() * print_scale, 0});
      scene.strays.push_back(
          {cards.markers.at(card).at(side), cards.marker_mm * print_scale, {centre_mm, cross.heading_deg}});
    }
    crosses_mm.at(card) = at_height(cross.position_mm, TrueGround(scene).height_mm(cross.position_mm));
  }
  return crosses_mm;
}

}  // namespace vedette::test
