// Four cameras over a 12x6 ft table with 400 stands: how many are found, how well and how fast, and how far a
// stand jumps as it is pushed from one view into the next.

#include <chrono>
#include <deque>
#include <stdexcept>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "model/stand_list.h"
#include "sim/big_table.h"
#include "sim/renderer.h"
#include "sim/score.h"
#include "tracker/rig.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

/// One way of setting the table up, and how it has done.
struct Trial {
  Trial(std::string set_up, const Game& game, std::vector<TrackerOptions> cameras)
      : name(std::move(set_up)), rig(game, std::move(cameras)) {}

  std::string name;
  Rig rig;
  Score score;
  Errors frame_ms;
  std::optional<Vec2> miss_mm;  ///< Of the stand that is pushed.
  double jump_mm = 0;
  int unseen = 0;
};

void add_trials(const BigTable& table, std::deque<Trial>& trials) {
  std::vector<TrackerOptions> with_lenses;
  with_lenses.reserve(table.cameras.size());
  for (const Camera& camera : table.cameras) with_lenses.push_back({camera.lens});
  const std::vector<TrackerOptions> without(table.cameras.size());
  Game taped = table.scene.game;
  Game loose = table.scene.game;
  cv::RNG random(1);
  for (TableMarker& marker : taped.table.markers)
    marker.pose.position_mm = marker.pose.to_table({random.gaussian(1), random.gaussian(1)});
  for (TableMarker& marker : loose.table.markers) marker.placed = false;
  trials.emplace_back("exact markers, lens files", table.scene.game, with_lenses);
  trials.emplace_back("exact markers", table.scene.game, without);
  trials.emplace_back("markers taped to 1 mm", taped, without);
  trials.emplace_back("markers surveyed", loose, without);
}

/// Each stand as the camera that sees most of it has it.
void add_truth(Truth& best, const Truth& truth) {
  if (best.empty()) best = truth;
  for (std::size_t i = 0; i < best.size(); ++i) best[i].in_view = std::max(best[i].in_view, truth[i].in_view);
}

/// A lane across the seam between the left and the right cameras, with no table marker or hill in it.
double lane_y_mm(const Scene& scene) {
  const auto is_blocked = [&](double y_mm) {
    return std::ranges::any_of(scene.game.table.markers, [&](const TableMarker& marker) {
      return std::abs(marker.pose.position_mm.x - scene.game.table.width_mm / 2) < 400 &&
             std::abs(marker.pose.position_mm.y - y_mm) < 100;
    });
  };
  double y_mm = 150;
  while (is_blocked(y_mm)) y_mm += 10;
  return y_mm;
}

void run() {
  constexpr int kSteps = 60;
  constexpr double kStepMm = 10;
  BigTable table = big_table({.stands = 440,
                              .marker_mm = 20,
                              .table_width_mm = 3657.6,
                              .table_depth_mm = 1828.8,
                              .dictionary = "5X5_1000"},
                             2, 2);
  Scene& scene = table.scene;
  const Vec2 start_mm{(scene.game.table.width_mm - kSteps * kStepMm) / 2, lane_y_mm(scene)};
  const auto is_in_lane = [&](Vec2 point_mm) {
    return std::abs(point_mm.y - start_mm.y) < 70 &&
           std::abs(point_mm.x - scene.game.table.width_mm / 2) < 380;
  };
  std::erase_if(scene.stands, [&](const Placement& stand) { return is_in_lane(stand.pose.position_mm); });
  std::erase_if(scene.dice, [&](const Pose& die) { return is_in_lane(die.position_mm); });
  scene.stands.resize(std::min<std::size_t>(scene.stands.size(), 400));
  std::deque<Trial> trials;
  add_trials(table, trials);
  std::deque<Renderer> renderers;
  for (std::size_t i = 0; i < table.cameras.size(); ++i)
    renderers.emplace_back(load_dictionary(scene.game.dictionary));

  Placement& pushed = scene.stands.front();
  for (int step = 0; step <= kSteps; ++step) {
    pushed.pose = {start_mm + Vec2{step * kStepMm, 0}, 80};
    std::vector<Frame> frames;
    Truth truth;
    for (std::size_t i = 0; i < renderers.size(); ++i) {
      const Shot shot = renderers[i].shoot(table.through(i));
      frames.push_back({.grey = shot.picture, .index = step, .time_s = step / 10.0});
      add_truth(truth, shot.truth);
    }
    for (Trial& trial : trials) {
      const auto began = std::chrono::steady_clock::now();
      trial.rig.look(frames, step / 10.0);
      const Tracked tracked = trial.rig.fuse(step / 10.0);
      trial.frame_ms.values.push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
      for (const std::string& warning : sentences_of(tracked.warnings))
        fmt::print("{}: {}\n", trial.name, warning);
      if (!tracked.problem.empty()) throw std::runtime_error(trial.name + ": " + tracked.problem);
      if (step == kSteps) trial.score.add(truth, tracked.poses.stands);
      const StandPose* seen = find_stand(tracked.poses.stands, pushed.marker);
      if (seen == nullptr || seen->state != StandState::kSeen) {
        ++trial.unseen;
        continue;
      }
      const Vec2 miss_mm = seen->pose.position_mm - pushed.pose.position_mm;
      trial.jump_mm = std::max(trial.jump_mm, distance(miss_mm, trial.miss_mm.value_or(miss_mm)));
      trial.miss_mm = miss_mm;
    }
  }

  fmt::print("{} stands, {} table markers, {} cameras\n", scene.stands.size(),
             scene.game.table.markers.size(), table.cameras.size());
  for (const Trial& trial : trials) {
    fmt::print(
        "{:26} found {:.1f}%, wrong {}, distances {:.2f} mm, within two sigma {:.0f}%, largest jump {:.2f} "
        "mm, "
        "unseen in {} steps, {:.0f} ms a frame at the 95th percentile\n",
        trial.name, 100 * trial.score.found.share(), trial.score.wrong, trial.score.distance_mm.p95(),
        100 * trial.score.within_two_sigma.share(), trial.jump_mm, trial.unseen, trial.frame_ms.p95());
  }
}

}  // namespace
}  // namespace vedette

int main() { vedette::run(); }
