#include <gmock/gmock.h>

#include "tests/tracker/heap.h"
#include "tests/tracker/small_table.h"

namespace vedette {
namespace {

using test::expect_unmoved;
using test::Film;
using test::quiet_table;

TEST(Film, StillStandsDoNotJitter) {
  Film film(quiet_table(1));
  std::vector<StandPose> last = film.roll(15).poses.stands;
  ASSERT_EQ(last.size(), 12U);
  const std::vector<StandPose> settled = last;
  int changes = 0;
  for (int frame = 0; frame < 70; ++frame) {
    const std::vector<StandPose> now = film.roll().poses.stands;
    for (std::size_t i = 0; i < now.size(); ++i) changes += now[i].pose == last[i].pose ? 0 : 1;
    expect_unmoved(film, settled, 0.1, 0.3);
    last = now;
  }
  EXPECT_LE(changes, 12);  // Of 840.
  EXPECT_EQ(film.knocks, 0);
}

TEST(Film, APushOfAMillimetreAndATurnOfADegreeShowAtOnce) {
  Film film(quiet_table(2));
  film.roll(25);
  for (std::size_t i = 0; i < 8; ++i) {
    Placement& stand = film.scene.stands[i];
    const Pose before = film.stand(stand.marker).pose;
    if (i % 2 == 0) {
      stand.pose.position_mm.x += 1;
      film.roll();
      EXPECT_NEAR(film.stand(stand.marker).pose.position_mm.x - before.position_mm.x, 1, 0.25);
    } else {
      stand.pose.heading_deg += 1;
      film.roll();
      EXPECT_NEAR(turn_deg(before.heading_deg, film.stand(stand.marker).pose.heading_deg), 1, 0.5);
    }
  }
  EXPECT_EQ(film.knocks, 0);
}

TEST(Film, AStandUnderARestingHandIsHeldWhereItWas) {
  Film film(quiet_table(3));
  film.roll(5);
  const Placement covered = film.scene.stands[0];
  const Pose before = film.stand(covered.marker).pose;
  film.scene.hand = Hand{{covered.pose.position_mm, 90}, 45};
  film.roll(45);
  EXPECT_EQ(film.stand(covered.marker).state, StandState::kHeld);
  EXPECT_EQ(film.stand(covered.marker).pose, before);
  film.scene.hand.reset();
  film.roll();
  EXPECT_EQ(film.stand(covered.marker).state, StandState::kSeen);
  EXPECT_EQ(film.score.wrong, 0);
}

TEST(Film, AHandThatCreepsOverTheRanksMovesNoStandAndDoublesNone) {
  Film film(quiet_table(14));
  const std::vector<StandPose> before = film.roll(5).poses.stands;
  const Pose first = film.scene.stands[0].pose;
  for (int step = -30; step <= 30; ++step) {
    film.scene.hand = Hand{{first.to_table({3.0 * step, -20}), first.heading_deg}, 45};
    film.roll();
    for (const StandPose& was : before)
      EXPECT_LT(distance(film.stand(was.marker).pose.position_mm, was.pose.position_mm), 0.5);
  }
  EXPECT_THAT(film.warnings, testing::IsEmpty());
  EXPECT_EQ(film.score.wrong, 0);
}

TEST(Film, AStandTakenAwayIsLostAndFoundAgainAsSoonAsItIsPutDown) {
  Film film(quiet_table(4));
  film.roll(5);
  Placement taken = film.scene.stands.back();
  film.scene.stands.pop_back();
  film.roll(5);
  EXPECT_EQ(film.stand(taken.marker).state, StandState::kHeld);
  film.roll(35);
  EXPECT_EQ(film.stand(taken.marker).state, StandState::kLost);

  taken.pose = {film.scene.strays.back().pose.position_mm, 200};
  film.scene.strays.pop_back();
  film.scene.stands.push_back(taken);
  film.roll();
  EXPECT_EQ(film.stand(taken.marker).state, StandState::kSeen);
  EXPECT_LT(distance(film.stand(taken.marker).pose.position_mm, taken.pose.position_mm), 0.4);
}

TEST(Film, TwoStandsSwappedBetweenFramesAreToldApart) {
  Film film(quiet_table(5));
  film.roll(5);
  for (std::size_t i = 0; i < 10; i += 2) std::swap(film.scene.stands[i].pose, film.scene.stands[i + 1].pose);
  film.roll(2);
  EXPECT_EQ(film.score.wrong, 0) << film.score;
  EXPECT_EQ(film.score.found.share(), 1) << film.score;
}

TEST(Film, ALiftedStandIsHeldAndNotMoved) {
  Film film(quiet_table(6));
  film.roll(5);
  Placement& lifted = film.scene.stands[0];
  const Pose before = film.stand(lifted.marker).pose;
  lifted.lift_mm = 50;
  film.roll(5);
  EXPECT_EQ(film.stand(lifted.marker).state, StandState::kHeld);
  EXPECT_EQ(film.stand(lifted.marker).pose, before);
  const std::vector<StandPose> in_the_air = film.roll().poses.lifted;
  ASSERT_EQ(in_the_air.size(), 1U);
  EXPECT_LT(distance(in_the_air[0].pose.position_mm, lifted.pose.position_mm), 4);
  lifted.lift_mm = 0;
  EXPECT_TRUE(film.roll(3).poses.lifted.empty());
}

TEST(Film, ATokenIsReportedByItsTipAndIsNoStand) {
  Scene scene = quiet_table(6);
  const TableMarker card = scene.strays.at(0);
  scene.game.tokens = {{.card = {.marker = card.id, .marker_offset_mm = {0, -30}, .marker_height_mm = 0}}};
  Film film(scene);
  const PoseFrame& poses = film.roll(2).poses;
  EXPECT_EQ(poses.stands.size(), scene.stands.size());
  ASSERT_EQ(poses.tokens.size(), 1U);
  EXPECT_LT(distance(poses.tokens[0].pose.position_mm, card.pose.to_table({0, 30})), 0.7);
}

TEST(Film, ASurveyedTableKeepsItsFrameWhenTheCameraIsMovedRightRound) {
  Scene scene = quiet_table(11);
  for (TableMarker& marker : scene.game.table.markers) marker.placed = false;
  Film film(scene);
  const std::vector<StandPose> before = film.roll(4).poses.stands;
  ASSERT_EQ(before.size(), scene.stands.size());
  film.scene.camera = camera_looking_at(scene.camera.lens, {480, 290, 900}, {457, 305, 0}, 175);
  film.scene.game.table.markers.erase(film.scene.game.table.markers.begin());
  film.roll(3);
  expect_unmoved(film, before, 0.5, 1);
  EXPECT_EQ(film.knocks, 1);
}

TEST(Film, FlickerAndExposureMoveNothing) {
  Film film(quiet_table(8));
  const std::vector<StandPose> before = film.roll(10).poses.stands;
  const double usual = film.scene.sensor.exposure;
  for (const double exposure : {0.8, 1.1, 0.8, 1.1, 0.3, 0.3, 1.5, 1.0}) {
    film.scene.sensor.exposure = usual * exposure;
    film.roll();
    expect_unmoved(film, before, 0.15, 0.5);
  }
  EXPECT_EQ(film.knocks, 0);
}

TEST(Film, AShadowAndAProjectedLineMoveNothing) {
  Film film(quiet_table(9));
  const std::vector<StandPose> before = film.roll(10).poses.stands;
  for (const Placement& stand : film.scene.stands) {
    const Vec2 marker_mm = stand.pose.to_table(film.scene.game.units[0].stands[0].marker_offset_mm);
    const Vec2 along_mm = direction(37.0 * stand.marker) * 25;
    film.scene.light.projected.push_back(
        {marker_mm - along_mm + Vec2{2, 0}, marker_mm + along_mm + Vec2{2, 0}});
  }
  film.roll(8);
  expect_unmoved(film, before, 0.3, 0.8);
  film.scene.light.projected.clear();
  film.scene.light.shadows.push_back({film.scene.stands[0].pose.position_mm, 150, 0.7});
  film.roll(3);
  expect_unmoved(film, before, 0.3, 0.8);
}

struct Knock {
  Vec3 shift_mm;
  double roll_deg = 0;
  double zoom = 1;
  bool table_markers_hidden = false;
};

TEST(Film, AKnockIsNoticedAndMovesNoStand) {
  for (const Knock& knock : {Knock{{0.8, 0, 0}},
                             {{15, -8, 3}, 1.5},
                             {{}, 0, 1.004},
                             {{12, 5, 0}, -1, 1, true},
                             {{40, 0, 120}, 170}}) {
    SCOPED_TRACE(testing::Message() << "shift " << knock.shift_mm.x << ", zoom " << knock.zoom);
    Scene scene = quiet_table(11);
    const Vec3 eye_mm = scene.camera.position_mm();
    const Vec3 middle_mm{457, 305, 0};
    scene.camera = camera_looking_at(scene.camera.lens, eye_mm, middle_mm);
    Film film(scene);
    const std::vector<StandPose> before = film.roll(6).poses.stands;
    if (knock.table_markers_hidden) film.scene.game.table.markers.clear();
    Lens lens = scene.camera.lens;
    lens.fx *= knock.zoom;
    lens.fy *= knock.zoom;
    film.scene.camera = camera_looking_at(lens, eye_mm + knock.shift_mm,
                                          middle_mm + at_height(in_plan(knock.shift_mm), 0), knock.roll_deg);
    film.roll(3);
    expect_unmoved(film, before, 0.4, 1);
    EXPECT_EQ(film.knocks, 1);
    EXPECT_NE(film.knock.find(knock.zoom == 1 ? "was knocked by" : "focus shifted"), std::string::npos)
        << film.knock;
    EXPECT_EQ(film.score.wrong, 0);
  }
}

TEST(Film, OneTableMarkerBrushedAsideIsNoKnock) {
  Film film(quiet_table(12));
  const std::vector<StandPose> before = film.roll(6).poses.stands;
  film.scene.game.table.markers[0].pose.position_mm.x += 2;
  film.scene.game.table.markers[3].pose.position_mm.y += 30;
  film.roll(3);
  expect_unmoved(film, before, 0.1, 0.4);
  EXPECT_EQ(film.knocks, 0);
}

TEST(Film, AFrameOfAGameInProgressAllocatesNothing) {
  const Scene scene = quiet_table(13);
  const cv::Mat picture = shoot(scene, load_dictionary(scene.game.dictionary)).picture;
  Tracker tracker(scene.game, {.lens = scene.camera.lens});
  int index = 0;
  for (; index < 70; ++index) tracker.update({picture, index, index / 10.0});
  const long before = test::allocations_so_far();
  for (; index < 140; ++index) tracker.update({picture, index, index / 10.0});
  EXPECT_EQ(test::allocations_so_far() - before, 0);
}

}  // namespace
}  // namespace vedette
