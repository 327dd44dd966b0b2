#include "calibration/projector/solve_projector.h"

#include <fmt/format.h>

#include "calibration/ground/measured_ground.h"
#include "calibration/projector/judge_projector.h"
#include "model/statistics.h"

namespace vedette {
namespace {

constexpr double kClearanceMm = 10;

bool is_on_table(const Table& table, Vec2 point_mm) {
  return point_mm.x > 0 && point_mm.y > 0 && point_mm.x < table.width_mm && point_mm.y < table.depth_mm;
}

/// How far a ray goes along the table for each millimetre that it comes down.
Vec2 slant_from(Vec3 lens_mm, Vec3 point_mm) {
  return in_plan(point_mm - lens_mm) / (lens_mm.z - point_mm.z);
}

std::optional<Vec3> on_drawn_ground(const Camera& camera, const Game& game, Vec2 pixel) {
  double z_mm = 0;
  for (const Terrain& piece : game.terrain) {
    if (piece.kind != TerrainKind::kHill || piece.height_mm <= z_mm) continue;
    const std::optional<Vec2> on_top = camera.on_plane(pixel, piece.height_mm);
    if (on_top && encloses(piece.points_mm, *on_top)) z_mm = piece.height_mm;
  }
  const std::optional<Vec2> point = camera.on_plane(pixel, z_mm);
  if (!point) return std::nullopt;
  for (int heading_deg = 0; heading_deg < 360; heading_deg += 45) {
    const Vec2 rim = *point + direction(heading_deg) * kClearanceMm;
    if (!is_on_table(game.table, rim) || ground_height_mm(game.terrain, rim) != z_mm) return std::nullopt;
  }
  return at_height(*point, z_mm);
}

/// The ground as the camera sees it.
class GroundInView {
 public:
  GroundInView(const Game& game, const Camera& camera) : game_(game), camera_(camera) {
    if (game.ground) measured_.emplace(game.ground);
  }

  /// Where a pixel's ray meets it; empty off the table, and where a dot might hang over a hill's edge.
  std::optional<Vec3> at(Vec2 pixel) const {
    if (!measured_) return on_drawn_ground(camera_, game_, pixel);
    const std::optional<Vec2> on_cloth = camera_.on_plane(pixel, 0);
    if (!on_cloth) return std::nullopt;
    const Vec2 slant = slant_from(camera_.position_mm(), at_height(*on_cloth, 0));
    const MeasuredLie lie = measured_->lie_along(*on_cloth, slant);
    // A table is flatter than any scan of it.
    const bool is_cloth = std::abs(lie.belief.mean[0]) < 2 * std::min(lie.sigma_mm, HeightMap::kUnsureMm);
    const double z_mm = is_cloth ? 0 : lie.belief.mean[0];
    const Vec2 point = *on_cloth - slant * z_mm;
    const Vec2 rim{kClearanceMm, kClearanceMm};
    if (lie.is_edge || !is_on_table(game_.table, point - rim) || !is_on_table(game_.table, point + rim))
      return std::nullopt;
    return at_height(point, z_mm);
  }

 private:
  const Game& game_;
  const Camera& camera_;
  std::optional<MeasuredGround> measured_;
};

std::vector<Landing> named_by_blinking(const DotsSeen& seen, const GroundInView& ground) {
  std::vector<Landing> landings;
  for (std::size_t index = 0; index < seen.blinks.size(); ++index) {
    const std::optional<Vec3> point = ground.at(seen.grids_px[0][index]);
    const std::optional<Vec2> share = point ? DotGrid(0).blinking(seen.blinks[index]) : std::nullopt;
    if (share) landings.push_back({*share, *point});
  }
  return landings;
}

std::vector<Landing> named_by_place(const DotsSeen& seen, int grid, const GroundInView& ground,
                                    const Projector& projector) {
  std::vector<Landing> landings;
  for (const Vec2 pixel : seen.grids_px[grid]) {
    const std::optional<Vec3> point = ground.at(pixel);
    const std::optional<Vec2> share = point ? DotGrid(grid).near(projector.share_at(*point)) : std::nullopt;
    if (share) landings.push_back({*share, *point});
  }
  return landings;
}

/// Whether the last grid landed somewhere else than the first would have it.
bool has_moved(const Projector& projector, std::span<const Landing> first, std::span<const Landing> last) {
  return 4 * last.size() < first.size() ||
         quantile_of(0.5, misses_mm(projector, last)) >
             quantile_of(0.5, misses_mm(projector, first)) + kPromisedMm / 2;
}

/// Each dot is where the camera's ray crosses the projector's, which tells its height if they are far apart.
std::vector<GroundPoint> heights_of(std::span<const Landing> landings, const ProjectorFit& fit,
                                    const HeightMap& ground, Vec3 camera_mm) {
  constexpr double kDotSigmaMm = 0.5;
  constexpr double kHigherMm = 40;
  constexpr double kMostShareOfDoubt = 0.25;
  std::vector<GroundPoint> points;
  for (const Landing& landing : landings) {
    const Vec3 at_mm = landing.point_mm;
    if (ground.sigma_mm(in_plan(at_mm)) <= HeightMap::kUnsureMm) continue;
    const Vec3 up_the_ray = at_height(slant_from(camera_mm, at_mm) * -1, 1);
    const Vec2 miss = miss_of(fit.projector, landing);
    const Vec2 parallax = miss_of(fit.projector, {landing.share, at_mm + up_the_ray}) - miss;
    // Without dots on hills, the projector's own place is hardly known.
    if (fit.doubt_mm(at_mm + up_the_ray * kHigherMm) >= kMostShareOfDoubt * kHigherMm * length(parallax))
      continue;
    const double rise_mm = -dot(miss, parallax) / dot(parallax, parallax);
    const double sigma_mm = std::hypot(kDotSigmaMm, fit.doubt_mm(at_mm));
    if (length(miss + parallax * rise_mm) > 3 * sigma_mm) continue;
    const Vec3 crossing_mm = at_mm + up_the_ray * rise_mm;
    points.push_back({in_plan(crossing_mm), crossing_mm.z, sigma_mm / length(parallax)});
  }
  return points;
}

}  // namespace

ProjectorSummary solve_projector(const DotsSeen& seen, const Game& game, const TableCalibration& camera,
                                 const ProjectorHints& hints) {
  const GroundInView ground(game, camera.camera);
  const std::vector<Landing> named = named_by_blinking(seen, ground);
  const std::optional<Projector> start = first_projector(named, seen.picture_px, hints);
  std::optional<ProjectorFit> fit = start ? fit_projector(*start, named, hints) : std::nullopt;
  const std::string unread = fmt::format(
      "The camera could tell only {} of the projector's dots apart: dim the room, focus the projector, keep "
      "hands off the table, and try again.",
      named.size());
  if (!fit) return {.problem = unread};

  std::vector<Landing> all;
  std::vector<Landing> last;
  for (int grid = 0; grid < std::ssize(seen.grids_px); ++grid) {
    last = named_by_place(seen, grid, ground, fit->projector);
    all.insert(all.end(), last.begin(), last.end());
  }
  if (has_moved(fit->projector, named, last)) {
    return {
        .problem =
            "The last dots did not land where the first did: keep the table, the camera and the projector "
            "still, and try again."};
  }
  fit = fit_projector(fit->projector, all, hints);
  if (!fit) return {.problem = unread};
  ProjectorSummary summary = judge_projector(*fit, all, game, camera);
  if (summary.projector && game.ground)
    summary.ground_points = heights_of(all, *fit, *game.ground, camera.camera.position_mm());
  return summary;
}

}  // namespace vedette
