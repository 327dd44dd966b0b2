#include "vision/fit/stand_sighting.h"

#include <algorithm>
#include <limits>

#include "model/polyline.h"

namespace vedette {
namespace {

/// How far a point is from lying on `hill`, or on the cloth if that is null, with no higher hill over it.
double misplacement_mm(const std::vector<Terrain>& terrain, const Terrain* hill, Vec2 point_mm) {
  double off_mm = hill == nullptr || encloses(hill->points_mm, point_mm)
                      ? 0
                      : distance_to_line(point_mm, hill->points_mm, true);
  for (const Terrain& piece : terrain) {
    if (is_raised(piece) && (hill == nullptr || piece.height_mm > hill->height_mm) &&
        encloses(piece.points_mm, point_mm)) {
      off_mm = std::max(off_mm, distance_to_line(point_mm, piece.points_mm, true));
    }
  }
  return off_mm;
}

}  // namespace

std::optional<Sighting> sight_stand(const Camera& camera, const std::vector<Terrain>& terrain,
                                    const Stand& stand, const MarkerFit& fit, int cells, double print_scale) {
  constexpr double kOutlineSigmaMm = 3;
  constexpr double kPrintSigma = 0.004;
  const std::optional<LevelSquare> on_cloth = square_of(camera, fit.warp, stand.marker_height_mm);
  if (!on_cloth) return std::nullopt;
  const Vec3 eye_mm = camera.position_mm();
  const double heading_deg = wrap_heading_deg(on_cloth->pose.heading_deg - stand.marker_turn_deg);
  const Vec2 to_centre_mm = Pose{{}, heading_deg}.to_table(stand.marker_offset_mm * -1);

  Sighting best;
  double least_cost = std::numeric_limits<double>::infinity();
  const auto consider = [&](const Terrain* hill) {
    // Higher up the same ray, everything shrinks towards the camera.
    const double z_mm = hill != nullptr ? hill->height_mm : 0;
    const double shrink = 1 - z_mm / (eye_mm.z - stand.marker_height_mm);
    const Vec2 centre_mm =
        in_plan(eye_mm) + (on_cloth->pose.position_mm - in_plan(eye_mm)) * shrink + to_centre_mm;
    const double scale = on_cloth->cell_mm * shrink * cells / stand.marker_mm;
    const double size_cost =
        std::pow((scale / print_scale - 1) / std::hypot(1.5 * fit.sigma_scale, kPrintSigma), 2);
    // Other things being equal the hill wins, as it would hide the cloth behind it.
    const double cost = std::pow(misplacement_mm(terrain, hill, centre_mm) / kOutlineSigmaMm, 2) +
                        std::min(size_cost, 16.0) - 0.02 * z_mm;
    if (cost >= least_cost) return;
    least_cost = cost;
    best = {.pose = {centre_mm, heading_deg}, .z_mm = z_mm, .scale = scale};
  };
  consider(nullptr);
  for (const Terrain& piece : terrain) {
    if (is_raised(piece)) consider(&piece);
  }

  // The fit takes all its residuals for noise. On a marker of few pixels most of them come from the blur's
  // exact shape, which is the same on every side and so moves nothing.
  const double noise_share = std::min(1.0, std::pow(fit.warp.cell_px() / 3.8, 0.7));
  const double marker_sigma_mm = length(fit.sigma_cells) / std::sqrt(2) * on_cloth->cell_mm;
  best.sigma_mm = noise_share *
                  std::hypot(marker_sigma_mm, fit.sigma_rad * length(stand.marker_offset_mm) / std::sqrt(2));
  best.sigma_deg = noise_share * degrees(fit.sigma_rad);
  best.sigma_scale = fit.sigma_scale;
  return best;
}

std::vector<SearchArea> stand_search_areas(const Game& game, const Camera& camera, int cells) {
  constexpr double kLikeSized = 1.13;
  constexpr double kOverhangMm = 25;
  // A raised marker looks like a larger one on the cloth, farther from the camera.
  const Vec3 eye_mm = camera.position_mm();
  const auto magnification = [&](double z_mm) { return eye_mm.z / std::max(eye_mm.z - z_mm, eye_mm.z / 2); };
  std::vector<double> heights_mm{0};
  for (const Terrain& piece : game.terrain) {
    if (is_raised(piece)) heights_mm.push_back(piece.height_mm);
  }
  std::vector<double> sizes_mm;
  double most = 1;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) {
      for (const double ground_mm : heights_mm) {
        sizes_mm.push_back(stand.marker_mm * magnification(ground_mm + stand.marker_height_mm));
        most = std::max(most, sizes_mm.back() / stand.marker_mm);
      }
    }
  }
  std::sort(sizes_mm.begin(), sizes_mm.end());

  const Vec2 near_mm{-kOverhangMm, -kOverhangMm};
  const Vec2 far_mm = Vec2{game.table.width_mm, game.table.depth_mm} - near_mm;
  const Vec2 near_seen_mm = in_plan(eye_mm) + (near_mm - in_plan(eye_mm)) * most;
  const Vec2 far_seen_mm = in_plan(eye_mm) + (far_mm - in_plan(eye_mm)) * most;
  std::vector<SearchArea> areas;
  for (auto first = sizes_mm.begin(); first != sizes_mm.end();) {
    const auto end = std::upper_bound(first, sizes_mm.end(), *first * kLikeSized);
    areas.push_back({.from_mm = {std::min(near_mm.x, near_seen_mm.x), std::min(near_mm.y, near_seen_mm.y)},
                     .to_mm = {std::max(far_mm.x, far_seen_mm.x), std::max(far_mm.y, far_seen_mm.y)},
                     .marker_mm = (2 * *first + *(end - 1)) / 3,
                     .cells = cells});
    first = end;
  }
  return areas;
}

}  // namespace vedette
