#include "calibration/projector/solve_projector.h"

#include <fmt/format.h>

#include "calibration/projector/judge_projector.h"
#include "calibration/statistics.h"

namespace vedette {
namespace {

/// Where a pixel's ray meets the ground; empty off the table, and where a dot might hang over a hill's edge.
std::optional<Vec3> on_ground(const Camera& camera, const Game& game, Vec2 pixel) {
  constexpr double kClearanceMm = 10;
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
    const bool on_table =
        rim.x > 0 && rim.y > 0 && rim.x < game.table.width_mm && rim.y < game.table.depth_mm;
    if (!on_table || ground_height_mm(game.terrain, rim) != z_mm) return std::nullopt;
  }
  return at_height(*point, z_mm);
}

std::vector<Landing> named_by_blinking(const DotsSeen& seen, const Game& game, const Camera& camera) {
  std::vector<Landing> landings;
  for (std::size_t index = 0; index < seen.blinks.size(); ++index) {
    const std::optional<Vec3> point = on_ground(camera, game, seen.grids_px[0][index]);
    const std::optional<Vec2> share = point ? DotGrid(0).blinking(seen.blinks[index]) : std::nullopt;
    if (share) landings.push_back({*share, *point});
  }
  return landings;
}

std::vector<Landing> named_by_place(const DotsSeen& seen, int grid, const Game& game, const Camera& camera,
                                    const Projector& projector) {
  std::vector<Landing> landings;
  for (const Vec2 pixel : seen.grids_px[grid]) {
    const std::optional<Vec3> point = on_ground(camera, game, pixel);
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

}  // namespace

ProjectorSummary solve_projector(const DotsSeen& seen, const Game& game, const TableCalibration& camera,
                                 const ProjectorHints& hints) {
  const std::vector<Landing> named = named_by_blinking(seen, game, camera.camera);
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
    last = named_by_place(seen, grid, game, camera.camera, fit->projector);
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
  return judge_projector(*fit, all, game, camera);
}

}  // namespace vedette
