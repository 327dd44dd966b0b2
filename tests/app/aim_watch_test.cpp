#include "calibration/projector/aim_watch.h"

#include <gmock/gmock.h>

#include "overlay/paint/picture.h"
#include "sim/camera_drift.h"
#include "sim/random_scene.h"
#include "tests/calibration/projector_trial.h"

namespace vedette {
namespace {

/// A simulated projector that shows the overlay with its witnesses, a simulated camera, and the watch.
class WatchedTable {
 public:
  WatchedTable() {
    film_anew();
    believe_camera();
  }

  /// After a change to the scene or the beam.
  void film_anew() { projector_.emplace(scene, load_dictionary(scene.game.dictionary), beam); }
  void believe_camera() {
    camera_ = std::make_shared<TableCalibration>(TableCalibration{.camera = scene.camera});
    for (const TableMarker& marker : scene.game.table.markers)
      camera_->table_markers.push_back({.id = marker.id, .pose = marker.pose});
  }
  void shift_beam(Vec2 by_mm, double tilt_deg = 0) {
    beam.optics =
        drifted(projector_optics(640, kCentreMm + by_mm, 1150, 1300), {.sag_deg_per_s = tilt_deg}, 1);
    film_anew();
  }

  /// Returns how many frames had the dots dark. It ends at a knock.
  int watch_for(double seconds, const std::function<void(cv::Mat&)>& spoil = {}) {
    const std::array pictures{picture(false), picture(true)};
    int dark_frames = 0;
    for (const double until_s = time_s() + seconds; time_s() < until_s && !watch.is_knocked(); ++frame_) {
      dark_frames += watch.wants_dots_lit() ? 0 : 1;
      on_the_way_.push_back(pictures[watch.wants_dots_lit() ? 1 : 0]);
      if (on_the_way_.size() <= lag_frames) continue;
      Frame frame{.grey = projector_->film(on_the_way_.front()), .index = frame_, .time_s = time_s()};
      on_the_way_.pop_front();
      if (spoil) spoil(frame.grey);
      watch.take({frame, camera_});
    }
    return dark_frames;
  }

  static constexpr Vec2 kCentreMm{457, 305};
  Scene scene = [] {
    Scene made = random_scene({.stands = 8, .width_px = 640, .table_width_mm = 914, .table_depth_mm = 610});
    made.sensor.jpeg_quality = 0;
    return made;
  }();
  Beam beam{projector_optics(640, kCentreMm, 1150, 1300)};
  std::size_t lag_frames = 1;
  std::vector<Vec3> places = witness_places(scene.game, [](Vec3) { return true; });
  AimWatch watch{scene.game, places, 5};
  Drawing drawing{.table_mm = {914, 610}, .terrain = scene.game.terrain, .heading = "Turn 3"};

 private:
  double time_s() const { return frame_ / 5.0; }

  cv::Mat picture(bool lit) const {
    Canvas canvas = Canvas::image(640, 360);
    PictureOptions options{.quiet = true, .lights_witnesses = lit};
    for (const Vec3 place : places) options.witnesses_mm.push_back({place.x, place.y});
    draw_picture(
        canvas,
        [&](Vec3 point_mm) {
          return aim_.project(point_mm) + Vec2{0.5, 0.5};
        },
        drawing, options);
    cv::Mat grey;
    cv::cvtColor(cv::Mat(360, 640, CV_8UC4, canvas.pixels().data()), grey, cv::COLOR_BGRA2GRAY);
    return grey;
  }

  Camera aim_ = beam.optics;
  std::optional<SimulatedProjector> projector_;
  std::shared_ptr<TableCalibration> camera_;
  std::deque<cv::Mat> on_the_way_;
  int frame_ = 0;
};

constexpr double kFirstLookS = 8;

TEST(AimWatch, LeavesTheDotsLitWhileAllIsWellAndNoticesAKnockOfAnySize) {
  for (const auto& [by_mm, tilt_deg] : {std::pair(Vec2{8, 0}, 0.0), {Vec2{-40, 60}, 0.0}, {Vec2{}, 4.0}}) {
    WatchedTable table;
    table.watch_for(kFirstLookS);
    EXPECT_EQ(table.watch_for(4), 0);
    ASSERT_FALSE(table.watch.is_knocked());
    table.shift_beam(by_mm, tilt_deg);
    table.watch_for(10);
    EXPECT_TRUE(table.watch.is_knocked()) << by_mm.x << ' ' << tilt_deg;
  }
}

TEST(AimWatch, TakesNoHandLightOrNewLineForAKnockAndStillNoticesOneAfterwards) {
  WatchedTable table;
  table.watch_for(kFirstLookS);
  cv::RNG random(7);
  // Sleeves all round the table, and bright specks that come and go.
  const int dark_frames = table.watch_for(12, [&](cv::Mat& grey) {
    for (int arm = 0; arm < 6; ++arm)
      cv::circle(grey, {random.uniform(60, 580), random.uniform(0, 2) * 320 + 20}, 70,
                 random.uniform(20, 220), cv::FILLED);
    for (int die = 0; die < 8; ++die)
      cv::circle(grey, {random.uniform(60, 580), random.uniform(20, 340)}, 3, 255, cv::FILLED);
  });
  EXPECT_GT(dark_frames, 0) << "it had cause to look";
  table.scene.hand = Hand{{{400, 60}, 170}};
  table.drawing.tapes = {{{30, 30}, {880, 580}, "40\""}};
  for (const double room_light : {0.15, 1.0, 0.5}) {
    table.beam.room_light = room_light;
    table.beam.flicker = room_light / 5;
    table.film_anew();
    table.watch_for(7);
  }
  ASSERT_FALSE(table.watch.is_knocked());
  table.shift_beam({15, 15});
  table.watch_for(40);
  EXPECT_TRUE(table.watch.is_knocked());
}

TEST(AimWatch, TakesNoKnockedCameraForAKnockedProjectorBeforeOrAfterItIsFollowed) {
  for (const double nod_deg : {0.5, 2.0}) {
    WatchedTable table;
    table.watch_for(kFirstLookS);
    table.scene.camera = drifted(table.scene.camera, {.sag_deg_per_s = nod_deg}, 1);
    table.film_anew();
    EXPECT_GT(table.watch_for(10), 0);
    table.believe_camera();
    table.watch_for(22);
    EXPECT_FALSE(table.watch.is_knocked()) << nod_deg;
    EXPECT_EQ(table.watch_for(3), 0) << "it has found its dots again";
  }
}

TEST(AimWatch, NoticesAKnockWhenTheTableMarkersAreOnBlocks) {
  WatchedTable table;
  for (TableMarker& marker : table.scene.game.table.markers) marker.height_mm = 15;
  table.film_anew();
  table.watch = AimWatch(table.scene.game, table.places, 5);
  table.watch_for(kFirstLookS);
  ASSERT_FALSE(table.watch.is_knocked());
  table.shift_beam({-40, 60});
  table.watch_for(10);
  EXPECT_TRUE(table.watch.is_knocked());
}

TEST(AimWatch, SaysNothingOfAProjectorThatIsOff) {
  WatchedTable table;
  table.beam.brightness = 0;
  table.film_anew();
  EXPECT_GT(table.watch_for(16), 0);
  EXPECT_FALSE(table.watch.is_knocked());
}

TEST(AimWatch, FindsOutARememberedAimThroughALaggingStream) {
  WatchedTable table;
  table.lag_frames = 8;
  table.shift_beam({0, 20});
  table.watch_for(40);
  EXPECT_TRUE(table.watch.is_knocked());
}

TEST(AimWatch, BearsWithARoughAimButNotWithAKnockToIt) {
  WatchedTable table;
  table.watch = AimWatch(table.scene.game, table.places, 60);
  table.shift_beam({12, 0});
  table.watch_for(kFirstLookS + 2);
  ASSERT_FALSE(table.watch.is_knocked());
  table.shift_beam({12, 9});
  table.watch_for(10);
  EXPECT_TRUE(table.watch.is_knocked());
}

}  // namespace
}  // namespace vedette
