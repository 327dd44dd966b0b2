// How soon and how well hand-held photographs place the stands: `looks_benchmark [TABLES [WIDTH_PX]]`.

#include <algorithm>
#include <iostream>
#include <string>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "app/live/live_game.h"
#include "model/statistics.h"
#include "server/game/frame_route.h"
#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "sim/score.h"
#include "sim/walk.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

struct WalkResults {
  Score score;
  std::vector<double> seconds;
  std::size_t stands = 0;
  std::size_t moves = 0;
};

void walk(unsigned seed, int width_px, WalkResults& results) {
  Scene scene = random_scene({.seed = seed,
                              .stands = 84,
                              .slopes = seed % 2 == 0 ? Slopes::kLeftOut : Slopes::kDrawn,
                              .homemade = true});
  LiveGame game(Scenario::load(scene.game), {.publish = "inproc://looks", .headless = true});
  HandHeldCamera camera(scene.game, {});
  Truth truth;  // As the picture that shows each stand best has it.
  PoseFrame poses;
  for (const Camera& place : walk_round(scene.game.table, phone_lens(width_px), 6, seed)) {
    scene.camera = place;
    const Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
    truth.resize(shot.truth.size(), {.in_view = 0});
    for (std::size_t i = 0; i < truth.size(); ++i) {
      if (shot.truth[i].in_view >= truth[i].in_view) truth[i] = shot.truth[i];
    }
    std::vector<uchar> jpeg;
    cv::imencode(".jpg", colour_of({shot.picture}), jpeg, {cv::IMWRITE_JPEG_QUALITY, 92});

    const double arrived_s = steady_now_s();
    Frame frame{.time_s = poses.time_s + 5};
    read_photograph_into({jpeg.begin(), jpeg.end()}, "The picture", frame);
    const CameraReport report = camera.take(frame);
    game.take(report);
    game.serve();
    results.seconds.push_back(steady_now_s() - arrived_s);
    poses = report.frame->poses;
  }
  results.stands += truth.size();
  results.score.add(truth, poses.stands);
  results.moves += std::ranges::count(game.battle().log_for(umpire_seat(), 1000), "move",
                                      [](const HeardEvent& heard) { return heard.event.kind; });
}

}  // namespace
}  // namespace vedette

int main(int count, char** words) try {
  using namespace vedette;
  const int tables = count > 1 ? std::stoi(words[1]) : 4;
  const int width_px = count > 2 ? std::stoi(words[2]) : 4032;
  WalkResults results;
  for (int seed = 1; seed <= tables; ++seed) walk(seed, width_px, results);
  const auto within =
      std::ranges::count_if(results.score.position_mm.values, [](double mm) { return mm < 2; });
  std::cout << results.score << '\n'
            << fmt::format(
                   "{} of {} stands within 2 mm; {} false moves\nFrom arrival to published: median {:.2f} s, "
                   "worst {:.2f} s\n",
                   within, results.stands, results.moves, median_of(results.seconds),
                   std::ranges::max(results.seconds));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
