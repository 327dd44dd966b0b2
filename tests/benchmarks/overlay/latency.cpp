// The time from a camera frame's arrival, as a JPEG, to the projector's finished picture: at 1080p both, with
// 120 stands, while a hand moves one unit after another.

#include <algorithm>
#include <chrono>
#include <ctime>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "battle/battle.h"
#include "overlay/paint/picture.h"
#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "tests/benchmarks/spread.h"
#include "tracker/tracker.h"
#include "vision/opencv_aruco.h"
#include "wire/drawing_json.h"
#include "wire/game_publisher.h"

namespace vedette {
namespace {

constexpr double kFramesPerSecond = 10;
constexpr int kMoves = 6;
constexpr int kCarryingFrames = 10;
constexpr int kRestingFrames = 20;
constexpr double kMoveMm = 40;
constexpr std::array<const char*, 6> kStages{"decode",  "track", "rules and publish",
                                             "receive", "draw",  "all"};

double clock_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

/// Of all threads, so that it holds on a busy machine, and for a computer with one core.
double processor_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The times of one stage, frame by frame.
struct Laps {
  std::vector<double> by_clock;
  std::vector<double> by_processor;
};

std::string summary(const std::vector<double>& times_ms) {
  const Spread spread = spread_of(times_ms);
  return fmt::format("{:7.1f} {:7.1f} {:7.1f}", spread.median_ms, spread.high_ms, spread.worst_ms);
}

/// What `vedette run` and `vedette overlay` do with a frame, in one thread.
class Pipeline {
 public:
  explicit Pipeline(const Scene& scene)
      : tracker_(scene.game, {.lens = scene.camera.lens}),
        battle_(Scenario::load(scene.game), {.is_under_way = true}) {
    // The first messages are lost until the subscriber has connected.
    while (!subscriber_.newest(0.05)) publisher_.publish(battle_, {}, 0, ++heartbeat_s_);
  }

  /// Returns what was drawn.
  Drawing take(const std::vector<uchar>& jpeg, int index) {
    const double time_s = index / kFramesPerSecond;
    const std::pair start(clock_ms(), processor_ms());
    lap_start_ = start;
    const cv::Mat grey = cv::imdecode(jpeg, cv::IMREAD_GRAYSCALE);
    lap(0);
    const PoseFrame poses = tracker_.update({grey, index, time_s}).poses;
    lap(1);
    battle_.observe(poses);
    // A live game publishes only what has changed, so a heartbeat in every frame is its worst.
    publisher_.publish(battle_, {}, index, ++heartbeat_s_);
    lap(2);
    Drawing drawing = read_state_drawing(subscriber_.newest(10).value());
    lap(3);
    // A projector is never square to the table.
    constexpr Corners kKeystoned{{{0.06, 0.98}, {0.95, 0.97}, {0.89, 0.03}, {0.10, 0.02}}};
    draw_picture(canvas_, projection_through(kKeystoned, drawing.table_mm, canvas_.size()), drawing,
                 {.quiet = true});
    lap(4);
    lap_start_ = start;
    lap(5);
    return drawing;
  }

  std::array<Laps, kStages.size()> laps;

 private:
  void lap(std::size_t stage) {
    const std::pair now(clock_ms(), processor_ms());
    laps[stage].by_clock.push_back(now.first - lap_start_.first);
    laps[stage].by_processor.push_back(now.second - lap_start_.second);
    lap_start_ = now;
  }

  Tracker tracker_;
  Battle battle_;
  double heartbeat_s_ = 0;
  GamePublisher publisher_{"tcp://127.0.0.1:*"};
  StateSubscriber subscriber_{publisher_.endpoint()};
  Canvas canvas_ = Canvas::image(1920, 1080);
  std::pair<double, double> lap_start_;
};

void slide(Scene& scene, const Unit& unit, double step_mm) {
  for (Placement& placed : scene.stands) {
    const auto is_it = [&](const Stand& stand) { return stand.marker == placed.marker; };
    if (std::none_of(unit.stands.begin(), unit.stands.end(), is_it)) continue;
    placed.pose.position_mm = placed.pose.to_table({0, step_mm});
    scene.hand = Hand{.palm = {placed.pose.to_table({0, -120}), placed.pose.heading_deg}};
  }
}

int run() {
  Scene scene = random_scene({.stands = 120, .dictionary = "4X4_250"});
  Renderer renderer(load_dictionary(scene.game.dictionary));
  Pipeline pipeline(scene);
  int index = 0;
  const auto shoot = [&] {
    std::vector<uchar> jpeg;
    cv::imencode(".jpg", renderer.shoot(scene).picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, 85});
    return pipeline.take(jpeg, index++);
  };
  // Finding the table is done once, before play.
  while (index < kRestingFrames) shoot();
  pipeline.laps = {};

  int shown_moving = 0;
  int shown_down = 0;
  std::size_t stands_drawn = 0;
  for (int move = 0; move < kMoves; ++move) {
    const Unit& unit = scene.game.units[move * scene.game.units.size() / kMoves];
    Drawing drawing;
    for (int frame = 0; frame < kCarryingFrames; ++frame) {
      slide(scene, unit, kMoveMm / kCarryingFrames);
      drawing = shoot();
    }
    shown_moving +=
        !drawing.moves.empty() && drawing.moves[0].unit == unit.id && !drawing.moves[0].limits.empty() ? 1
                                                                                                       : 0;
    scene.hand.reset();
    for (int frame = 0; frame < kRestingFrames; ++frame) drawing = shoot();
    shown_down += drawing.asked && drawing.focus == unit.id ? 1 : 0;
    stands_drawn = 0;
    for (const DrawnUnit& drawn : drawing.units) stands_drawn += drawn.stands.size();
  }

  fmt::print(
      "{} frames; {} of {} stands drawn, in {} units; of {} moves, {} shown in hand and {} when put down\n\n",
      pipeline.laps[0].by_clock.size(), stands_drawn, scene.stands.size(), scene.game.units.size(), kMoves,
      shown_moving, shown_down);
  fmt::print("{:18} {:>23}   {:>23}\n", "ms", "by the clock", "processor time");
  fmt::print("{0:18} {1:>7} {2:>7} {3:>7}   {1:>7} {2:>7} {3:>7}\n", "", "median", "95%", "worst");
  for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
    const Laps& laps = pipeline.laps[stage];
    fmt::print("{:18} {}   {}\n", kStages[stage], summary(laps.by_clock), summary(laps.by_processor));
  }
  return 0;
}

}  // namespace
}  // namespace vedette

int main() { return vedette::run(); }
