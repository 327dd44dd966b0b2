#include "vision/fit/sighting.h"

#include <algorithm>

namespace vedette {
namespace {

/// A square as it looks from along the ray: an ellipse would have these axes.
struct Foreshortening {
  Vec3 to_eye;
  Vec3 shortest;  ///< A unit vector across the ray.
  double longest_mm = 0;
  double shortest_mm = 0;
};

Foreshortening foreshortening_of(const Sighting& sighting) {
  const Vec3 ray = sighting.eye_mm - at_height(sighting.centre_mm, 0);
  const Vec3 to_eye = ray * (1 / length(ray));
  const Vec3 x = Vec3{to_eye.z, 0, -to_eye.x} * (1 / std::hypot(to_eye.z, to_eye.x));
  const Vec3 y = cross(to_eye, x);
  const auto seen = [&](Vec2 side_mm) { return Vec2{dot(side_mm, in_plan(x)), dot(side_mm, in_plan(y))}; };
  const Vec2 a = seen(sighting.across_mm);
  const Vec2 b = seen(sighting.down_mm);
  const double mean = (dot(a, a) + dot(b, b)) / 2;
  const Vec2 swell{(a.x * a.x + b.x * b.x - a.y * a.y - b.y * b.y) / 2, a.x * a.y + b.x * b.y};
  const Vec2 shortest = right_of(direction(heading_of(swell) / 2));
  return {to_eye, x * shortest.x + y * shortest.y, std::sqrt(mean + length(swell)),
          std::sqrt(std::max(0.0, mean - length(swell)))};
}

}  // namespace

Pose Sighting::pose_on_cloth(const Stand& stand) const {
  const double heading_deg = wrap_heading_deg(heading_of(forward_mm()) - stand.marker_turn_deg);
  const Pose marker{centre_mm - slant() * stand.marker_height_mm, heading_deg};
  return {marker.to_table(stand.marker_offset_mm * -1), heading_deg};
}

double Sighting::side_mm() const { return foreshortening_of(*this).longest_mm; }

std::array<Vec2, 2> Sighting::slopes() const {
  const Foreshortening seen = foreshortening_of(*this);
  const double cosine = seen.shortest_mm / seen.longest_mm;
  const double sine = std::copysign(std::sqrt(1 - cosine * cosine), seen.shortest.z);
  const auto slope = [&](double aside) {
    const Vec3 normal = seen.to_eye * cosine + seen.shortest * aside;
    return in_plan(normal) / -std::max(normal.z, 0.01);
  };
  return {slope(sine), slope(-sine)};
}

std::optional<Sighting> sighting_of(const Camera& camera, const MarkerFit& fit, int cells) {
  const std::optional<Vec2> centre_mm = camera.on_plane(fit.warp.centre_px, 0);
  if (!centre_mm) return std::nullopt;
  const Warp millimetres = warp_of(camera, {at_height(*centre_mm, 0), {1, 0, 0}, {0, 1, 0}});
  // The fit takes all its residuals for noise. On a marker of few pixels most of them come from the blur's
  // exact shape, which is the same on every side and so moves nothing.
  const double noise_share = std::min(1.0, std::pow(fit.warp.cell_px() / 3.8, 0.7));
  // Samples that lost their weight are not counted as noise, but have still drawn the fit aside.
  constexpr double kInFullView = 0.84;
  const double spoiling = std::pow(std::clamp(kInFullView / fit.in_view, 1.0, 2.0), 3);
  ShapeCovariance covariance = fit.covariance * (noise_share * noise_share * spoiling);
  // The fit blurs along the marker's sides. Seen at a slant, the real blur runs askew to them and warps the
  // shape.
  constexpr double kErrorPerSkewBlur = 0.2;
  const Warp& warp = fit.warp;
  const double skew_blur =
      std::pow(fit.look.blur_px, 2) * dot(warp.across_px, warp.down_px) / std::pow(warp.cell_px(), 4);
  for (const ShapeTerm term : {kSize, kOblong, kSkew})
    covariance(term, term) += std::pow(kErrorPerSkewBlur * skew_blur, 2);
  return Sighting{camera.position_mm(), *centre_mm, millimetres.to_cells(warp.across_px) * cells,
                  millimetres.to_cells(warp.down_px) * cells, covariance};
}

}  // namespace vedette
