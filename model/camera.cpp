#include "model/camera.h"

namespace vedette {
namespace {

Vec2 distort(const std::array<double, 5>& distortion, Vec2 p) {
  const auto [k1, k2, p1, p2, k3] = distortion;
  const double r2 = dot(p, p);
  const double radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
  return {p.x * radial + 2 * p1 * p.x * p.y + p2 * (r2 + 2 * p.x * p.x),
          p.y * radial + p1 * (r2 + 2 * p.y * p.y) + 2 * p2 * p.x * p.y};
}

Vec3 normalised(Vec3 v) { return v * (1 / length(v)); }

}  // namespace

Vec2 Lens::to_pixel(Vec2 ideal) const {
  const Vec2 bent = distort(distortion, ideal);
  return {fx * bent.x + cx, fy * bent.y + cy};
}

std::optional<Vec2> Lens::to_ideal(Vec2 pixel) const {
  constexpr double kStep = 1e-6;
  const Vec2 bent{(pixel.x - cx) / fx, (pixel.y - cy) / fy};
  Vec2 ideal = bent;
  for (int iteration = 0; iteration < 20; ++iteration) {  // Newton's method.
    const Vec2 here = distort(distortion, ideal);
    const Vec2 miss = bent - here;
    if (dot(miss, miss) < 1e-20) return ideal;
    const Vec2 by_x = (distort(distortion, ideal + Vec2{kStep, 0}) - here) / kStep;
    const Vec2 by_y = (distort(distortion, ideal + Vec2{0, kStep}) - here) / kStep;
    const double determinant = cross(by_x, by_y);
    if (determinant <= 0) return std::nullopt;
    ideal = ideal + Vec2{cross(miss, by_y), cross(by_x, miss)} / determinant;
  }
  return std::nullopt;
}

Vec2 Camera::project(Vec3 point_mm) const {
  const Vec3 ahead = camera_from_table * point_mm;
  return lens.to_pixel(in_plan(ahead) / ahead.z);
}

std::optional<Vec2> Camera::project_if_in_view(Vec3 point_mm) const {
  const Vec3 ahead = camera_from_table * point_mm;
  if (ahead.z <= 0) return std::nullopt;
  const Vec2 ideal = in_plan(ahead) / ahead.z;
  const Vec2 pixel = lens.to_pixel(ideal);
  if (pixel.x < 0 || pixel.y < 0 || pixel.x > lens.width - 1 || pixel.y > lens.height - 1)
    return std::nullopt;
  // Barrel distortion folds points far outside the view back into the picture.
  const std::optional<Vec2> back = lens.to_ideal(pixel);
  if (!back || distance(*back, ideal) > 1e-6) return std::nullopt;
  return pixel;
}

std::optional<Vec2> Camera::on_plane(Vec2 pixel, double z_mm) const {
  const std::optional<Vec2> ideal = lens.to_ideal(pixel);
  if (!ideal) return std::nullopt;
  const Vec3 ray = camera_from_table.unrotate(at_height(*ideal, 1));
  const Vec3 eye = position_mm();
  const double along = (z_mm - eye.z) / ray.z;
  if (!std::isfinite(along) || along <= 0) return std::nullopt;
  return in_plan(eye + ray * along);
}

Camera camera_looking_at(const Lens& lens, Vec3 position_mm, Vec3 target_mm, double roll_deg) {
  const Vec3 ahead = normalised(target_mm - position_mm);
  const Vec3 right = normalised(cross(ahead, Vec3{0, 1, 0}));
  const Vec3 down = cross(ahead, right);
  const Vec2 roll = direction(roll_deg);
  Rigid3 camera_from_table{{right * roll.x + down * roll.y, down * roll.x - right * roll.y, ahead}, {}};
  camera_from_table.translation_mm = camera_from_table.rotate(position_mm) * -1;
  return {lens, camera_from_table};
}

}  // namespace vedette
