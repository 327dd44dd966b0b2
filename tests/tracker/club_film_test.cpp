// What a club night does to a film: mounts that give, hands that hover, spare sheets and projected text.

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "sim/camera_drift.h"
#include "tests/tracker/small_table.h"

namespace vedette {
namespace {

using test::expect_unmoved;
using test::Film;
using test::quiet_table;
using testing::IsEmpty;

/// Half of `quiet_table` each way again, for films in which the camera moves and every frame costs in full.
Scene tiny_table(unsigned seed) {
  return random_scene({.seed = seed,
                       .stands = 8,
                       .width_px = 640,
                       .table_width_mm = 610,
                       .table_depth_mm = 406,
                       .terrain = false});
}

void roll_drifting(Film& film, const CameraDrift& drift, int frames, const std::vector<StandPose>& before) {
  const Camera at_rest = film.scene.camera;
  for (int frame = 1; frame <= frames; ++frame) {
    film.scene.camera = drifted(at_rest, drift, frame * film.step_s);
    film.roll();
    expect_unmoved(film, before, 0.45, 1);
  }
}

TEST(ClubFilm, ASaggingCameraDragsNothingWithItAndIsNoKnock) {
  for (const bool table_markers_hidden : {false, true}) {
    SCOPED_TRACE(table_markers_hidden);
    Film film(tiny_table(401));
    const std::vector<StandPose> before = film.roll(3).poses.stands;
    ASSERT_EQ(before.size(), 8U);
    if (table_markers_hidden) film.scene.game.table.markers.resize(2);
    roll_drifting(film, {.sag_deg_per_s = 0.15, .sag_mm_per_s = 0.2}, 25, before);
    EXPECT_EQ(film.knocks, 0) << film.knock;
    EXPECT_THAT(film.moves(), IsEmpty());
  }
}

TEST(ClubFilm, ASwayingCameraIsFollowedAndARealKnockIsStillTold) {
  Film film(tiny_table(402));
  const std::vector<StandPose> before = film.roll(3).poses.stands;
  roll_drifting(film, {.sway_deg = 0.15, .sway_mm = 1}, 30, before);
  EXPECT_LE(film.knocks, 1);
  film.knocks = 0;
  film.scene.camera = changed(film.scene.camera, {0, 0, 0, 14, -6});
  film.roll(3);
  expect_unmoved(film, before, 0.45, 1);
  EXPECT_EQ(film.knocks, 1);
  EXPECT_THAT(film.moves(), IsEmpty());
}

TEST(ClubFilm, ASlowWheelDoesNotLag) {
  Film film(quiet_table(403));
  film.roll(20);
  Placement& wheeled = film.scene.stands[0];
  const double out_deg = turn_deg(wheeled.pose.heading_deg, film.stand(wheeled.marker).pose.heading_deg);
  for (int frame = 0; frame < 30; ++frame) {
    wheeled.pose.heading_deg += frame < 20 ? 0.15 : 0;
    film.roll();
    EXPECT_NEAR(turn_deg(wheeled.pose.heading_deg, film.stand(wheeled.marker).pose.heading_deg), out_deg,
                0.75)
        << frame;
  }
}

TEST(ClubFilm, AUnitHeldInTheAirIsHeldAndMakesNoMove) {
  for (const double height_mm : {25.0, 60.0}) {
    SCOPED_TRACE(height_mm);
    Film film(quiet_table(404));
    const std::vector<StandPose> before = film.roll(5).poses.stands;
    const std::vector<Placement> down = film.scene.stands;
    cv::RNG tremor(1);
    for (int frame = 1; frame < 45; ++frame) {
      for (std::size_t i = 0; i < film.scene.game.units[0].stands.size(); ++i) {
        film.scene.stands[i].lift_mm = height_mm * std::min({frame / 4.0, 1.0, (45 - frame) / 4.0});
        film.scene.stands[i].pose.position_mm =
            down[i].pose.position_mm + Vec2{tremor.gaussian(0.5), tremor.gaussian(0.5)};
      }
      film.roll();
      if (frame > 4 && frame < 41) {
        EXPECT_EQ(film.stand(down[0].marker).state, StandState::kHeld) << frame;
      }
    }
    film.scene.stands = down;
    film.roll(20);
    expect_unmoved(film, before, 0.3, 1);
    EXPECT_THAT(film.moves(), IsEmpty());
  }
}

TEST(ClubFilm, AnArmyBroughtFromItsBoxIsNotMeasuredInTheAir) {
  Scene scene = quiet_table(410);
  const std::vector<Placement> army = std::exchange(scene.stands, {});
  Film film(scene);
  film.roll(2);
  for (const Placement& stand : std::span(army).first(6)) {
    film.scene.stands.push_back(stand);
    for (const double lift_mm : {130, 110, 80, 50, 25, 0}) {
      film.scene.stands.back().lift_mm = lift_mm;
      film.roll();
      if (lift_mm >= 50) {
        EXPECT_NE(film.stand(stand.marker).state, StandState::kSeen) << lift_mm;
      }
    }
    film.roll(2);
    EXPECT_EQ(film.stand(stand.marker).state, StandState::kSeen);
  }
  film.roll(20);
  EXPECT_THAT(film.warnings, IsEmpty());
  EXPECT_EQ(film.score.overconfident + film.score.wrong, 0) << film.score;
  EXPECT_LT(film.score.position_mm.p95(), 0.5) << film.score;
  EXPECT_THAT(film.moves(), IsEmpty());
}

TEST(ClubFilm, AStandSlidOverAnUndrawnHillIsNeverSureAndWrong) {
  Scene scene = quiet_table(405);
  scene.stands.resize(1);
  scene.strays.clear();
  scene.dice.clear();
  scene.rounded_hills = {{.pose = {{680, 305}, 90}, .radii_mm = {170, 170}, .height_mm = 40}};
  scene.stands[0].pose = {{470, 305}, 0};
  Film film(scene);
  film.roll(3);
  for (int halt = 0; halt < 7; ++halt) {
    Placement& stand = film.scene.stands[0];
    for (int step = 0; step < 8; ++step) {
      stand.pose.position_mm.x += 5;
      film.roll();
    }
    film.step_s = 0.2;
    film.roll(20);
    film.step_s = 0.1;
    const StandPose seen = film.stand(stand.marker);
    EXPECT_EQ(seen.state, StandState::kSeen) << halt;
    EXPECT_LT(distance(seen.pose.position_mm, stand.pose.position_mm), std::min(4 * seen.sigma_mm, 4.0))
        << halt;
  }
  EXPECT_EQ(film.score.overconfident, 0) << film.score;
}

TEST(ClubFilm, AHandOverAUnitDoesNotSendItToASpareSheet) {
  for (const int frames_before_the_hand : {0, 4, 40}) {
    SCOPED_TRACE(frames_before_the_hand);
    Scene scene = test::small_table(
        {.seed = 406, .stands = 12, .width_px = 960, .terrain = false, .spare_sheet = true});
    const std::vector<SpareSheet> sheets = std::exchange(scene.sheets, {});
    ASSERT_EQ(sheets.size(), 1U);
    Film film(scene);
    const std::vector<StandPose> before = film.roll(3).poses.stands;
    const auto copied = std::ranges::find(scene.stands, sheets[0].ids[0], &Placement::marker);
    film.scene.sheets = sheets;
    film.roll(frames_before_the_hand);
    film.scene.hand = Hand{{copied->pose.position_mm, 90}, 45};
    film.roll(40);
    film.scene.hand.reset();
    film.roll(5);
    expect_unmoved(film, before, 0.4, 1);
    EXPECT_EQ(film.score.wrong, 0) << film.score;
    EXPECT_THAT(film.moves(), IsEmpty());
  }
}

TEST(ClubFilm, BrightProjectedTextSwapsNoStands) {
  Film film(test::small_table({.seed = 407, .stands = 24, .width_px = 960, .terrain = false}));
  const std::vector<StandPose> before = film.roll(3).poses.stands;
  const Vec2 offset_mm = film.scene.game.units[0].stands[0].marker_offset_mm;
  cv::RNG random(3);
  for (int page = 0; page < 25; ++page) {
    film.scene.light.projected.clear();
    for (const Placement& stand : film.scene.stands) {
      for (int stroke = 0; stroke < 3; ++stroke) {
        const Vec2 from_mm =
            stand.pose.to_table(offset_mm + Vec2{random.uniform(-6.0, 6.0), random.uniform(-6.0, 6.0)});
        film.scene.light.projected.push_back(
            {from_mm, from_mm + direction(random.uniform(0.0, 360.0)) * 4, 2.5, random.uniform(2.0, 14.0)});
      }
    }
    film.roll(2);
  }
  film.scene.light.projected.clear();
  film.roll(8);
  expect_unmoved(film, before, 0.5, 1.5);
  EXPECT_EQ(film.score.wrong, 0) << film.score;
  EXPECT_THAT(film.moves(), IsEmpty());
}

TEST(ClubFilm, AShadowsEdgeThatCreepsOverTheRanksLosesNoStand) {
  Film film(quiet_table(408));
  const std::vector<StandPose> before = film.roll(3).poses.stands;
  const Vec2 marker_mm =
      film.scene.stands[0].pose.to_table(film.scene.game.units[0].stands[0].marker_offset_mm);
  for (int step = -6; step <= 6; ++step) {
    const Vec2 middle_mm = marker_mm + Vec2{50 + 1.5 * step, 0};
    film.scene.light.patches = {{middle_mm - Vec2{0, 60}, middle_mm + Vec2{0, 60}, 100, 1, 0.3}};
    film.roll(2);
    expect_unmoved(film, before, 0.6, 2);
  }
}

TEST(ClubFilm, StandsThatAreBurntOutAreHeldAndNotLost) {
  Film film(quiet_table(409));
  film.roll(3);
  film.scene.sensor.exposure *= 8;
  film.step_s = 1;
  EXPECT_THAT(film.roll(8).poses.stands,
              testing::Each(testing::Field(&StandPose::state, testing::Ne(StandState::kLost))));
}

}  // namespace
}  // namespace vedette
