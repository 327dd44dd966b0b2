#include "calibration/projector/solve_projector.h"

#include <algorithm>

#include <fmt/format.h>

#include "calibration/projector/projector_fit.h"

namespace vedette {
namespace {

constexpr double kPromisedMm = 2;
constexpr double kStrayMm = 3;  // A dot that misses by more has fallen on a figure, a tree or a hand.

bool is_hill(const Terrain& piece) { return piece.kind == TerrainKind::kHill && piece.height_mm > 0; }

/// The value that this share of the values are within.
double within(double share, std::vector<double> values) {
  if (values.empty()) return 0;
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(share * (values.size() - 1))];
}

/// Where a pixel's ray meets the ground; empty off the table, and where a dot might hang over a hill's edge.
std::optional<Vec3> on_ground(const Camera& camera, const Game& game, Vec2 pixel) {
  constexpr double kClearanceMm = 10;
  double z_mm = 0;
  for (const Terrain& piece : game.terrain) {
    if (!is_hill(piece) || piece.height_mm <= z_mm) continue;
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

std::vector<double> misses_mm(const Projector& projector, std::span<const Landing> landings) {
  std::vector<double> misses;
  for (const Landing& landing : landings) misses.push_back(length(miss_of(projector, landing)));
  return misses;
}

/// Whether the last grid landed somewhere else than the first would have it.
bool has_moved(const Projector& projector, std::span<const Landing> first, std::span<const Landing> last) {
  return 4 * last.size() < first.size() ||
         within(0.5, misses_mm(projector, last)) > within(0.5, misses_mm(projector, first)) + kPromisedMm / 2;
}

/// Says how well a fitted projector will do, and what would make it better.
class Judge {
 public:
  Judge(const ProjectorFit& fit, std::span<const Landing> landings, const Game& game,
        const TableCalibration& camera)
      : fit_(fit),
        landings_(landings),
        game_(game),
        camera_mm_(camera.camera.position_mm()),
        camera_error_(camera) {
    constexpr int kSteps = 60;
    for (int row = 0; row < kSteps; ++row) {
      for (int column = 0; column < kSteps; ++column) {
        const Vec2 point{(column + 0.5) * game.table.width_mm / kSteps,
                         (row + 0.5) * game.table.depth_mm / kSteps};
        const Vec3 ground = at_height(point, ground_height_mm(game.terrain, point));
        if (fit.projector.lights(ground)) lit_mm_.push_back(ground);
      }
    }
    summary_.lit_share = 1.0 * lit_mm_.size() / (kSteps * kSteps);
  }

  ProjectorSummary summary() && {
    std::vector<double> misses = misses_mm(fit_.projector, landings_);
    if (within(0.5, misses) > kPromisedMm * 0.6 || lit_mm_.empty()) {
      return {.problem = fmt::format(
                  "The dots land some {:.0f} mm from where any projector could put them: smooth the cloth, "
                  "check the hills in the game file, and calibrate the camera again.",
                  std::ceil(within(0.5, misses)))};
    }
    std::erase_if(misses, [](double miss_mm) { return miss_mm > kStrayMm; });
    summary_.projector = fit_.projector;
    summary_.dots_used = static_cast<int>(misses.size());
    summary_.miss_mm = within(0.95, misses);
    summary_.verdict =
        fmt::format("The projector lights {:.0f}% of the table, and 95% of {} dots landed within {:.1f} mm.",
                    std::floor(100 * summary_.lit_share), summary_.dots_used, summary_.miss_mm);
    judge_cloth();
    for (const Terrain& piece : game_.terrain) {
      if (is_hill(piece)) judge_hill(piece);
    }
    judge_position();
    look_for_unlisted_hill();
    return std::move(summary_);
  }

 private:
  void warn(std::string warning) { summary_.warnings.push_back(std::move(warning)); }

  void judge_cloth() {
    std::vector<double> doubts;
    for (const Vec3 point : lit_mm_) {
      if (point.z == 0) doubts.push_back(2 * fit_.doubt_mm(point));
    }
    if (within(0.98, doubts) <= kPromisedMm) return;
    warn(fmt::format(
        "The camera saw dots on only part of the picture, so elsewhere lines may be {:.0f} mm out: dim the "
        "room, or aim the camera at all that the projector lights.",
        std::ceil(within(0.98, doubts))));
  }

  void judge_hill(const Terrain& hill) {
    const auto is_on = [&](Vec3 point) {
      return point.z == hill.height_mm && encloses(hill.points_mm, in_plan(point));
    };
    std::vector<double> misses;
    for (const Landing& landing : landings_) {
      if (is_on(landing.point_mm)) misses.push_back(length(miss_of(fit_.projector, landing)));
    }
    double doubt_mm = 0;
    double camera_doubt_mm = 0;
    for (const Vec3 point : lit_mm_) {
      if (!is_on(point)) continue;
      doubt_mm = std::max(doubt_mm, 2 * fit_.doubt_mm(point));
      camera_doubt_mm = std::max(camera_doubt_mm, 2 * camera_error_.at(point).mm);
    }
    const std::string name = hill.name.empty() ? "a hill" : fmt::format("\"{}\"", hill.name);
    if (misses.size() >= 5 && within(0.5, misses) > kPromisedMm * 0.75) {
      warn(
          fmt::format("Lines on {} will be {:.0f} mm out: check that every hill has the place and the height "
                      "that the game file gives it.",
                      name, std::ceil(within(0.5, misses))));
    } else if (doubt_mm > kPromisedMm) {
      warn(fmt::format(
          "Too few dots fell on {}, so lines there may be {:.0f} mm out: clear its top, and calibrate again.",
          name, std::ceil(doubt_mm)));
    } else if (camera_doubt_mm > kPromisedMm) {
      warn(
          fmt::format("The camera is unsure of places on {}, so lines there may be {:.0f} mm out: give the "
                      "camera's height, "
                      "or a lens file.",
                      name, std::ceil(camera_doubt_mm)));
    }
  }

  /// Only a well known position is right for hills that are put down later.
  void judge_position() {
    constexpr double kHillMm = 40;
    std::vector<double> doubts;
    doubts.reserve(lit_mm_.size());
    for (const Vec3 point : lit_mm_) doubts.push_back(2 * fit_.doubt_mm(at_height(in_plan(point), kHillMm)));
    const double doubt_mm = within(0.95, doubts);
    const Vec3 lens = fit_.projector.position_mm;
    // Dots on a hill that is not there fit only a projector in the camera's own place.
    constexpr double kCloserThanTwoLensesMm = 50;
    const bool has_hills = std::any_of(game_.terrain.begin(), game_.terrain.end(), is_hill);
    if (has_hills && length(lens - camera_mm_) < kCloserThanTwoLensesMm) {
      return warn("The game file's hills seem not to be on the table: set them out, and calibrate again.");
    }
    summary_.verdict +=
        doubt_mm <= kPromisedMm
            ? fmt::format(" It is about {:.0f} mm above ({:.0f}, {:.0f}), with a throw ratio of {:.1f}.",
                          lens.z, lens.x, lens.y, throw_ratio_of(fit_.projector))
            : fmt::format(
                  " On a hill that is added later lines may be {:.0f} mm out, so calibrate again then.",
                  std::ceil(doubt_mm));
  }

  /// Dots on figures and trees miss every way; those on a level top all miss alike.
  void look_for_unlisted_hill() {
    constexpr double kAroundMm = 80;
    constexpr int kFewest = 12;
    std::vector<std::pair<Vec2, Vec2>> strays;
    for (const Landing& landing : landings_) {
      const Vec2 point = in_plan(landing.point_mm);
      const Vec2 miss = miss_of(fit_.projector, landing);
      const bool listed = std::any_of(game_.terrain.begin(), game_.terrain.end(), [&](const Terrain& piece) {
        return is_area(piece.kind) && encloses(piece.points_mm, point);
      });
      if (!listed && length(miss) > kStrayMm) strays.emplace_back(point, miss);
    }
    std::ptrdiff_t most = 0;
    std::pair<Vec2, Vec2> worst;
    for (const auto& stray : strays) {
      const auto alike = std::count_if(strays.begin(), strays.end(), [&](const auto& other) {
        return distance(other.first, stray.first) < kAroundMm && distance(other.second, stray.second) < 1.5;
      });
      if (alike > most) worst = stray;
      most = std::max(most, alike);
    }
    if (most < kFewest) return;
    warn(
        fmt::format("Lines near ({:.0f}, {:.0f}) will be {:.0f} mm out: if there is a hill there, add it to "
                    "the game file.",
                    worst.first.x, worst.first.y, length(worst.second)));
  }

  const ProjectorFit& fit_;
  std::span<const Landing> landings_;
  const Game& game_;
  Vec3 camera_mm_;
  CalibrationError camera_error_;
  std::vector<Vec3> lit_mm_;
  ProjectorSummary summary_;
};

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
  return Judge(*fit, all, game, camera).summary();
}

}  // namespace vedette
