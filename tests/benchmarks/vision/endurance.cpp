#include "tests/benchmarks/vision/endurance.h"

#include <fstream>

#include <fmt/format.h>
#include <malloc.h>

#include "battle/table/move_detector.h"
#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "sim/score.h"
#include "tests/benchmarks/memory.h"
#include "tracker/tracker.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

constexpr double kFramesPerSecond = 10;

/// A hand slides a unit. Played forwards and backwards in turn, this makes a film of any length.
std::vector<Shot> film_a_move(Scene scene) {
  constexpr int kStillFrames = 15;
  constexpr int kMovingFrames = 5;
  Renderer renderer(load_dictionary(scene.game.dictionary));
  std::vector<Shot> film(2 * kStillFrames + kMovingFrames);
  const std::span unit(scene.stands.data(), scene.game.units.front().stands.size());
  for (int i = 0; i < std::ssize(film); ++i) {
    const bool moving = i >= kStillFrames && i < kStillFrames + kMovingFrames;
    for (Placement& stand : unit) {
      stand.moving = moving;
      if (moving) stand.pose.position_mm = stand.pose.to_table({0, 3});
    }
    scene.hand.reset();
    if (moving) scene.hand = Hand{{unit.front().pose.position_mm, 90}, 100};
    // While nothing moves, two pictures take turns: all 35 would need 290 MB.
    const bool repeats = !moving && i % (kStillFrames + kMovingFrames) >= 2;
    film[i] = repeats ? film[i - 2] : renderer.shoot(scene);
  }
  return film;
}

/// Leaves the renderer's memory out of the account. Writing 5 to clear_refs resets the peak; see proc(5).
void forget_peak() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

}  // namespace

void run_endurance(double minutes, bool give_lens) {
  const Scene scene = random_scene({.width_px = 3840});
  const std::vector<Shot> film = film_a_move(scene);
  forget_peak();
  fmt::print(
      "Before tracking, the libraries and the film's frames take {:.0f} MB, which is included.\n\n"
      "| Minutes of 4K | Memory, MB | Peak, MB | Found | Wrong | Moves |\n|--:|--:|--:|--:|--:|--:|\n",
      memory_mb("VmRSS:"));

  Tracker tracker(scene.game, {.lens = give_lens ? std::optional(scene.camera.lens) : std::nullopt});
  MoveDetector move_detector(scene.game);
  const int stretch = std::max(1, static_cast<int>(minutes * 60 * kFramesPerSecond / 6));
  const int length = static_cast<int>(film.size());
  Frame frame;
  Tally found;
  int wrong = 0;
  std::size_t moves = 0;
  for (; frame.index < 6 * stretch; ++frame.index) {
    const int phase = frame.index % (2 * length);
    const Shot& shot = film[std::min(phase, 2 * length - 1 - phase)];
    frame.grey = shot.picture;
    frame.time_s = frame.index / kFramesPerSecond;
    const PoseFrame& poses = tracker.update(frame).poses;
    moves += move_detector.update(poses).size();
    Score score;  // A pooled one keeps every error, and would grow.
    score.add(shot.truth, poses.stands);
    found = {found.hits + score.found.hits, found.total + score.found.total};
    wrong += score.wrong;
    if ((frame.index + 1) % stretch != 0) continue;
    fmt::print("| {:.1f} | {:.0f} | {:.0f} | {:.1f}% | {} | {} |\n",
               (frame.index + 1) / kFramesPerSecond / 60, memory_mb("VmRSS:"), memory_mb("VmHWM:"),
               100 * found.share(), wrong, moves);
    std::fflush(stdout);
  }
}

}  // namespace vedette
