#include "sim/random_hills.h"

#include <algorithm>

namespace vedette {
namespace {

bool lifts_a_marker(const RoundedHill& hill, const Table& table) {
  const HillSurface surface(hill);
  return std::ranges::any_of(table.markers, [&](const TableMarker& marker) {
    const Stand paper{.width_mm = 1.4 * marker.size_mm, .depth_mm = 1.4 * marker.size_mm};
    return std::ranges::any_of(corners_mm(paper, marker.pose),
                               [&](Vec2 corner_mm) { return surface.height_mm(corner_mm) > 0; });
  });
}

}  // namespace

RoundedHill random_hill(std::string name, Vec2 centre_mm, const Table& table, cv::RNG& random) {
  constexpr double kSteepest = 0.6;
  RoundedHill hill{
      .name = std::move(name),
      .pose = {centre_mm, random.uniform(65.0, 115.0)},
      .radii_mm = {table.width_mm * random.uniform(0.11, 0.18), table.depth_mm * random.uniform(0.14, 0.21)},
      .height_mm = random.uniform(20.0, 70.0),
      .profile = static_cast<HillProfile>(random.uniform(0, 4)),
      .lopsided = {random.uniform(-0.12, 0.12), random.uniform(-0.12, 0.12)}};
  for (int tries = 0; tries < 20 && lifts_a_marker(hill, table); ++tries)
    hill.radii_mm = hill.radii_mm * 0.95;
  hill.height_mm *= std::min(1.0, kSteepest / HillSurface(hill).steepest());
  return hill;
}

Terrain drawn_by_a_player(const RoundedHill& hill, cv::RNG& random) {
  Terrain drawing{hill.name, TerrainKind::kHill, {}, std::round(hill.height_mm * random.uniform(0.85, 1.15))};
  // Under a cloth the foot is hard to see, and is mostly drawn too small.
  const double size = random.uniform(0.85, 1.03);
  const Vec2 shift{random.uniform(-0.05, 0.05), random.uniform(-0.05, 0.05)};
  const int corners = random.uniform(8, 14);
  for (int corner = 0; corner < corners; ++corner) {
    const Vec2 out = shift + direction(360.0 * corner / corners) * (size * random.uniform(0.96, 1.04));
    const Vec2 point_mm = hill.pose.to_table({out.x * hill.radii_mm.x, out.y * hill.radii_mm.y});
    drawing.points_mm.push_back({std::round(point_mm.x), std::round(point_mm.y)});
  }
  return drawing;
}

}  // namespace vedette
