#include "model/game.h"

#include <algorithm>

namespace vedette {

const std::vector<std::string>& terrain_kind_names() {
  static const std::vector<std::string> names{"woods", "building", "rough", "water", "hill",
                                              "hedge", "wall",     "fence", "road",  "stream"};
  return names;
}

bool is_area(TerrainKind kind) { return kind <= TerrainKind::kHill; }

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
