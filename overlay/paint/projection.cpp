#include "overlay/paint/projection.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/json_node.h"
#include "model/projector.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

constexpr std::string_view kFormat = "vedette-corners/1";

}  // namespace

Corners fitted_corners(Vec2 table_mm, Vec2 picture_px) {
  constexpr double kShareFilled = 0.98;
  const double px_per_mm = kShareFilled * std::min(picture_px.x / table_mm.x, picture_px.y / table_mm.y);
  const double across = table_mm.x * px_per_mm / picture_px.x / 2;
  const double down = table_mm.y * px_per_mm / picture_px.y / 2;
  return {{{0.5 - across, 0.5 + down},
           {0.5 + across, 0.5 + down},
           {0.5 + across, 0.5 - down},
           {0.5 - across, 0.5 - down}}};
}

bool could_be_a_rectangle(const Corners& corners) {
  constexpr double kLeastArea = 1e-3;
  int turning = 0;
  for (std::size_t index = 0; index < 4; ++index) {
    const Vec2 corner = corners[(index + 1) % 4];
    const double turn = cross(corner - corners[index], corners[(index + 2) % 4] - corner);
    if (std::abs(turn) > kLeastArea) turning += turn > 0 ? 1 : -1;
  }
  return std::abs(turning) == 4;
}

PixelFromTable projection_through(const Corners& corners, Vec2 table_mm, Vec2 picture_px) {
  // The unit square's (u, v) goes to (origin + u * along + v * away) / (1 + u * tilt.x + v * tilt.y).
  const Vec2 origin = corners[0];
  const Vec2 right_side = corners[1] - corners[2];
  const Vec2 far_side = corners[3] - corners[2];
  const Vec2 skew = corners[0] - corners[1] + corners[2] - corners[3];
  const Vec2 tilt = Vec2{cross(skew, far_side), cross(right_side, skew)} / cross(right_side, far_side);
  const Vec2 along = corners[1] * (1 + tilt.x) - origin;
  const Vec2 away = corners[3] * (1 + tilt.y) - origin;
  return [=](Vec3 point_mm) {
    const Vec2 square{point_mm.x / table_mm.x, point_mm.y / table_mm.y};
    // Far off the table a point can pass the horizon, and would come back from the other side.
    const double depth = std::max(1 + dot(tilt, square), 1e-2);
    const Vec2 share = (origin + along * square.x + away * square.y) / depth;
    return Vec2{share.x * picture_px.x, share.y * picture_px.y};
  };
}

PixelFromTable projection_of(const Projector& projector, Vec2 picture_px) {
  return [=](Vec3 point_mm) {
    const Vec2 share = projector.share_at(point_mm);
    return Vec2{share.x * picture_px.x, share.y * picture_px.y};
  };
}

std::optional<Corners> load_corners(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return std::nullopt;
  const JsonNode root = JsonNode::load(path, "corners file");
  root.at("format").choice(std::vector{std::string(kFormat)});
  const JsonNode& list = root.at("corners");
  Corners corners{};
  if (list.items().size() == corners.size()) {
    for (std::size_t index = 0; index < corners.size(); ++index) corners[index] = list.items()[index].point();
  }
  if (!could_be_a_rectangle(corners))
    list.fail("these are not four corners of a table; delete the file and line up again");
  return corners;
}

void save_corners(const std::filesystem::path& path, const Corners& corners) {
  std::vector<std::string> points;
  for (const Vec2 corner : corners) points.push_back(fmt::format("[{:.6f}, {:.6f}]", corner.x, corner.y));
  std::error_code ignored;  // write_file says what is wrong.
  std::filesystem::create_directories(path.parent_path(), ignored);
  write_file(path,
             fmt::format("{{\"format\": \"{}\", \"corners\": [{}]}}\n", kFormat, fmt::join(points, ", ")));
}

}  // namespace vedette
