#include "model/projector.h"

#include <algorithm>

#include "model/camera.h"

namespace vedette {

Vec2 Projector::share_at(Vec3 point_mm) const {
  constexpr double kPastTheCorners = 1.5;
  const double onward = position_mm.z / std::max(position_mm.z - point_mm.z, 1.0);
  const Vec3 on_cloth = at_height(in_plan(position_mm + (point_mm - position_mm) * onward), 1);
  // Far outside the picture a point can pass the horizon, or the distortion fold back, and it would return.
  const auto& [across, down, depth] = picture_from_cloth;
  const Vec2 ideal = Vec2{dot(across, on_cloth), dot(down, on_cloth)} / std::max(dot(depth, on_cloth), 1e-2);
  const Vec2 near = ideal / std::max(1.0, length(ideal) / kPastTheCorners);
  const Lens lens{
      .fx = 1, .fy = 1, .distortion = {distortion[0], distortion[1], distortion[2], distortion[3]}};
  const Vec2 bent = lens.to_pixel(near) + (ideal - near);
  return {0.5 + bent.x / 2, 0.5 + bent.y / 2 * picture_px.x / picture_px.y};
}

bool Projector::lights(Vec3 point_mm) const {
  const Vec2 share = share_at(point_mm);
  return share.x >= 0 && share.x <= 1 && share.y >= 0 && share.y <= 1;
}

}  // namespace vedette
