#include "calibration/projector/judge_projector.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "model/statistics.h"

namespace vedette {
namespace {

constexpr double kStrayMm = 3;  // A dot that misses by more has fallen on a figure, a tree or a hand.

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
        const Vec3 ground = at_height(point, ground_height_mm(game, point));
        if (fit.projector.lights(ground)) lit_mm_.push_back(ground);
      }
    }
    summary_.lit_share = 1.0 * lit_mm_.size() / (kSteps * kSteps);
  }

  ProjectorSummary summary() && {
    std::vector<double> misses = misses_mm(fit_.projector, landings_);
    if (quantile_of(0.5, misses) > kPromisedMm * 0.6 || lit_mm_.empty()) {
      return {.problem = fmt::format(
                  "The dots land some {:.0f} mm from where any projector could put them: smooth the cloth, "
                  "{}, and calibrate the camera again.",
                  std::ceil(quantile_of(0.5, misses)),
                  game_.ground ? "scan the table again" : "check the hills in the game file")};
    }
    std::erase_if(misses, [](double miss_mm) { return miss_mm > kStrayMm; });
    summary_.projector = fit_.projector;
    summary_.dots_used = static_cast<int>(misses.size());
    summary_.miss_mm = quantile_of(0.95, misses);
    summary_.verdict =
        fmt::format("The projector lights {:.0f}% of the table, and 95% of {} dots landed within {:.1f} mm.",
                    std::floor(100 * summary_.lit_share), summary_.dots_used, summary_.miss_mm);
    judge_cloth();
    judge_hills();
    judge_position();
    look_for_unlisted_hill();
    return std::move(summary_);
  }

 private:
  void warn(std::string warning) { summary_.warnings.push_back(std::move(warning)); }

  bool is_high(Vec3 point) const { return point.z > (game_.ground ? kStrayMm : 0); }

  void judge_cloth() {
    std::vector<double> doubts;
    for (const Vec3 point : lit_mm_) {
      if (!is_high(point)) doubts.push_back(2 * fit_.doubt_mm(point));
    }
    if (quantile_of(0.98, doubts) <= kPromisedMm) return;
    warn(fmt::format(
        "The camera saw dots on only part of the picture, so elsewhere lines may be {:.0f} mm out: dim the "
        "room, or aim the camera at all that the projector lights.",
        std::ceil(quantile_of(0.98, doubts))));
  }

  void judge_hills() {
    if (game_.ground) {
      return judge_hill("the hills", "if any has been moved, scan the table again",
                        [&](Vec3 point) { return is_high(point); });
    }
    for (const Terrain& hill : game_.terrain) {
      if (!is_raised(hill)) continue;
      judge_hill(
          hill.name.empty() ? "a hill" : fmt::format("\"{}\"", hill.name),
          "check that every hill has the place and the height that the game file gives it",
          [&](Vec3 point) { return point.z == hill.height_mm && encloses(hill.points_mm, in_plan(point)); });
    }
  }

  /// `cure` is for dots that miss.
  void judge_hill(const std::string& name, const char* cure, const std::function<bool(Vec3)>& is_on) {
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
    if (misses.size() >= 5 && quantile_of(0.5, misses) > kPromisedMm * 0.75) {
      warn(fmt::format("Lines on {} will be {:.0f} mm out: {}.", name, std::ceil(quantile_of(0.5, misses)),
                       cure));
    } else if (doubt_mm > kPromisedMm) {
      warn(fmt::format(
          "Too few dots fell on {}, so lines there may be {:.0f} mm out: clear its top, and calibrate again.",
          name, std::ceil(doubt_mm)));
    } else if (camera_doubt_mm > kPromisedMm) {
      warn(
          fmt::format("The camera is unsure of places on {}, so lines there may be {:.0f} mm out: give the "
                      "camera's height, or a lens file.",
                      name, std::ceil(camera_doubt_mm)));
    }
  }

  /// Only a well known position is right for hills that are put down later.
  void judge_position() {
    constexpr double kHillMm = 40;
    std::vector<double> doubts;
    doubts.reserve(lit_mm_.size());
    for (const Vec3 point : lit_mm_) doubts.push_back(2 * fit_.doubt_mm(at_height(in_plan(point), kHillMm)));
    const double doubt_mm = quantile_of(0.95, doubts);
    const Vec3 lens = fit_.projector.position_mm;
    // Dots on a hill that is not there fit only a projector in the camera's own place.
    constexpr double kCloserThanTwoLensesMm = 50;
    const bool has_hills = game_.ground
                               ? std::ranges::any_of(lit_mm_, [&](Vec3 point) { return is_high(point); })
                               : std::ranges::any_of(game_.terrain, is_raised);
    if (has_hills && length(lens - camera_mm_) < kCloserThanTwoLensesMm) {
      return warn(fmt::format("The {} hills seem not to be on the table: set them out, and calibrate again.",
                              game_.ground ? "scanned" : "game file's"));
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
    warn(fmt::format("Lines near ({:.0f}, {:.0f}) will be {:.0f} mm out: if there is a hill there, {}.",
                     worst.first.x, worst.first.y, length(worst.second),
                     game_.ground ? "scan the table again" : "add it to the game file"));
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

ProjectorSummary judge_projector(const ProjectorFit& fit, std::span<const Landing> landings, const Game& game,
                                 const TableCalibration& camera) {
  return Judge(fit, landings, game, camera).summary();
}

}  // namespace vedette
