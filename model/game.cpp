#include "model/game.h"

#include <algorithm>

namespace vedette {

const std::vector<std::string>& terrain_kind_names() {
  static const std::vector<std::string> names{"woods",  "building", "rough", "water",        "hill",
                                              "hedge",  "wall",     "fence", "road",         "stream",
                                              "bridge", "ford",     "town",  "fortification"};
  return names;
}

bool is_area(TerrainKind kind) {
  return kind <= TerrainKind::kHill || (kind >= TerrainKind::kBridge && kind <= TerrainKind::kTown);
}

const std::vector<std::string>& going_names() {
  static const std::vector<std::string> names{"open",     "rough", "woods",  "building", "impassable",
                                              "obstacle", "road",  "bridge", "ford"};
  return names;
}

const std::vector<std::string>& zone_kind_names() {
  static const std::vector<std::string> names{"exit", "objective", "casualty"};
  return names;
}

bool are_friends(const Game& game, const std::string& side, const std::string& other_side) {
  return side == other_side || std::any_of(game.sides.begin(), game.sides.end(), [&](const Side& alliance) {
           const auto has = [&](const std::string& name) {
             return name == alliance.name ||
                    std::count(alliance.allies.begin(), alliance.allies.end(), name) > 0;
           };
           return has(side) && has(other_side);
         });
}

std::array<Vec2, 4> corners_mm(const Stand& stand, const Pose& pose) {
  const Vec2 facing = direction(pose.heading_deg);
  const Vec2 forward = facing * (stand.depth_mm / 2);
  const Vec2 right = right_of(facing) * (stand.width_mm / 2);
  const Vec2 centre = pose.position_mm;
  return {centre + forward - right, centre - forward - right, centre - forward + right,
          centre + forward + right};
}

double ground_height_mm(const std::vector<Terrain>& terrain, Vec2 point_mm) {
  double height_mm = 0;
  for (const Terrain& piece : terrain) {
    if (piece.kind == TerrainKind::kHill && encloses(piece.points_mm, point_mm)) {
      height_mm = std::max(height_mm, piece.height_mm);
    }
  }
  return height_mm;
}

}  // namespace vedette
