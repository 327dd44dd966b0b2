#include "vision/fit/warp.h"

namespace vedette {
namespace {

/// `pixel(u, v)` gives where each point of the square is seen.
template <typename Pixel>
Warp warp_along(const Pixel& pixel) {
  const Vec2 centre = pixel(0, 0);
  const Vec2 right = pixel(1, 0);
  const Vec2 left = pixel(-1, 0);
  const Vec2 back = pixel(0, 1);
  const Vec2 front = pixel(0, -1);
  return {centre,
          (right - left) / 2,
          (back - front) / 2,
          (right + left) / 2 - centre,
          pixel(1, 1) - right - back + centre,
          (back + front) / 2 - centre};
}

}  // namespace

Warp Warp::turned(int quarter_turns) const {
  Warp warp = *this;
  for (int turn = 0; turn < quarter_turns; ++turn) {
    warp = {centre_px, warp.down_px, warp.across_px * -1, warp.vv_px, warp.uv_px * -1, warp.uu_px};
  }
  return warp;
}

Warp Warp::at_level(int level) const {
  const double shrink = 1.0 / (1 << level);
  const Vec2 half{0.5, 0.5};
  return {(centre_px + half) * shrink - half,
          across_px * shrink,
          down_px * shrink,
          uu_px * shrink,
          uv_px * shrink,
          vv_px * shrink};
}

Warp warp_of(const Camera& camera, const SquareInSpace& square) {
  return warp_along([&](double u, double v) {
    return camera.project(square.centre_mm + square.across_mm * u + square.down_mm * v);
  });
}

Warp warp_through(const Quad& corners_px, int cells) {
  const SquareView view(corners_px);
  return warp_along([&](double u, double v) { return view.at(Vec2{0.5, 0.5} + Vec2{u, v} / cells); });
}

Warp warp_of(const Camera& camera, const Pose& pose, double z_mm, double cell_mm) {
  const Vec2 forward = direction(pose.heading_deg) * cell_mm;
  return warp_of(camera, {at_height(pose.position_mm, z_mm), at_height(right_of(forward), 0),
                          at_height(forward * -1, 0)});
}

Vec2 lean_px(const Camera& camera, Vec3 foot_mm) {
  constexpr double kFigureHeightMm = 30;
  return camera.project(foot_mm + Vec3{0, 0, kFigureHeightMm}) - camera.project(foot_mm);
}

std::optional<LevelSquare> square_of(const Camera& camera, const Warp& warp, double z_mm) {
  const std::optional<Vec2> centre_mm = camera.on_plane(warp.centre_px, z_mm);
  if (!centre_mm) return std::nullopt;
  // With a heading of 90 degrees and cells of 1 mm, u is the table's x and v is minus its y.
  const Warp table = warp_of(camera, {*centre_mm, 90}, z_mm, 1);
  const Vec2 across = table.to_cells(warp.across_px);
  const Vec2 down = table.to_cells(warp.down_px);
  const Vec2 forward_mm = Vec2{across.y - down.x, across.x + down.y} / 2;
  return LevelSquare{{*centre_mm, heading_of(forward_mm)}, length(forward_mm)};
}

}  // namespace vedette
