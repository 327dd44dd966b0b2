#include "model/game.h"

#include <algorithm>

#include "model/height_map.h"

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

const std::vector<std::string>& token_kind_names() {
  static const std::vector<std::string> names{"pointer", "next_turn"};
  return names;
}

bool is_open_to(const Game& game, const Zone& zone, const std::string& side) {
  return zone.side.empty() || are_friends(game, zone.side, side);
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

std::vector<Vec2> outline_mm(const Stand& stand, const Pose& pose) {
  if (!stand.round) {
    const std::array<Vec2, 4> corners = corners_mm(stand, pose);
    return {corners.begin(), corners.end()};
  }
  constexpr int kStepsPerQuarter = 16;
  const double radius_mm = std::min(stand.width_mm, stand.depth_mm) / 2;
  const Stand core{.width_mm = stand.width_mm - 2 * radius_mm, .depth_mm = stand.depth_mm - 2 * radius_mm};
  std::vector<Vec2> outline;
  double quarter_deg = pose.heading_deg;
  for (const Vec2 corner : corners_mm(core, pose)) {
    for (int step = 0; step <= kStepsPerQuarter; ++step) {
      const Vec2 point = corner + direction(quarter_deg + 90.0 * step / kStepsPerQuarter) * radius_mm;
      if (outline.empty() || std::min(distance(point, outline.back()), distance(point, outline[0])) > 1e-6)
        outline.push_back(point);
    }
    quarter_deg += 90;
  }
  return outline;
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

double ground_height_mm(const Game& game, Vec2 point_mm) {
  return game.ground ? game.ground->height_mm(point_mm) : ground_height_mm(game.terrain, point_mm);
}

std::vector<TableMarker> markers_as_found(const Table& table, std::span<const TableMarker> found) {
  std::vector<TableMarker> markers;
  for (const TableMarker& marker : table.markers) {
    const auto seen = std::ranges::find(found, marker.id, &TableMarker::id);
    if (seen != found.end()) markers.emplace_back(marker).pose = seen->pose;
  }
  return markers;
}

}  // namespace vedette
