#include "sim/big_table.h"

#include <algorithm>
#include <set>

#include <opencv2/core.hpp>

namespace vedette {
namespace {

constexpr double kMarkersInsetMm = 40;
constexpr double kReachMm = 45;  // Of a table marker's paper.

std::set<int> ids_in(const Scene& scene) {
  std::set<int> ids;
  for (const Placement& stand : scene.stands) ids.insert(stand.marker);
  for (const TableMarker& stray : scene.strays) ids.insert(stray.id);
  return ids;
}

bool is_level(const Scene& scene, Vec2 point_mm) {
  for (int heading_deg = 0; heading_deg < 360; heading_deg += 45) {
    if (ground_height_mm(scene.game.terrain, point_mm + direction(heading_deg) * kReachMm) > 0) return false;
  }
  return true;
}

/// Each lies on the grid, or along a line of it if a hill is in the way. Stands make room.
void lay_markers(Scene& scene, int columns, int rows) {
  Table& table = scene.game.table;
  const std::set<int> used = ids_in(scene);
  table.markers.clear();
  int id = 0;
  for (int row = 0; row <= 2 * rows; ++row) {
    for (int column = 0; column <= 2 * columns; ++column) {
      if (row % 2 == 1 && column % 2 == 1) continue;
      const Vec2 wanted_mm{kMarkersInsetMm + (table.width_mm - 2 * kMarkersInsetMm) * column / (2 * columns),
                           kMarkersInsetMm + (table.depth_mm - 2 * kMarkersInsetMm) * row / (2 * rows)};
      const Vec2 along = column % 2 == 1 ? Vec2{1, 0} : Vec2{0, row % 2 == 1 ? 1.0 : 0.0};
      for (const double aside_mm : {0, 40, -40, 80, -80, 120, -120}) {
        if (!is_level(scene, wanted_mm + along * aside_mm)) continue;
        while (used.contains(id)) ++id;
        table.markers.push_back({id++, 50, {wanted_mm + along * aside_mm, 90}, 0.25});
        std::erase_if(scene.stands, [&](const Placement& stand) {
          return distance(stand.pose.position_mm, table.markers.back().pose.position_mm) < 2 * kReachMm;
        });
        break;
      }
    }
  }
}

}  // namespace

Scene BigTable::through(std::size_t camera) const {
  Scene seen = scene;
  seen.camera = cameras[camera];
  return seen;
}

BigTable big_table(const RandomSceneOptions& options, int columns, int rows) {
  BigTable table{random_scene(options)};
  lay_markers(table.scene, columns, rows);
  cv::RNG random(options.seed + 1);
  const Vec2 part_mm{options.table_width_mm / columns, options.table_depth_mm / rows};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      Lens lens = table.scene.camera.lens;
      lens.fx = lens.fy = lens.fx * random.uniform(0.98, 1.02);
      lens.distortion[0] *= random.uniform(0.8, 1.2);
      const Vec2 view_mm = part_mm + Vec2{220, 220};
      const double height_mm = lens.fx * std::max(view_mm.x / lens.width, view_mm.y / lens.height);
      const Vec2 centre_mm{part_mm.x * (column + 0.5), part_mm.y * (row + 0.5)};
      const Vec2 under_mm = centre_mm + direction(random.uniform(0.0, 360.0)) * (0.05 * height_mm);
      table.cameras.push_back(camera_looking_at(lens, at_height(under_mm, height_mm), at_height(centre_mm, 0),
                                                180.0 * row + random.uniform(-1.0, 1.0)));
    }
  }
  table.scene.camera = table.cameras.front();
  return table;
}

}  // namespace vedette
