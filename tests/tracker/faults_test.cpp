// What goes wrong in a club room, caused in rendered films. Play goes on, and the players are told.

#include <limits>

#include <gmock/gmock.h>
#include <opencv2/imgproc.hpp>

#include "calibration/table/calibrate_table.h"
#include "tests/tracker/heap.h"
#include "tests/tracker/small_table.h"

namespace vedette {
namespace {

using test::expect_unmoved;
using test::Film;
using test::quiet_table;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

void expect_all_held(const Tracked& tracked, const std::string& problem) {
  EXPECT_EQ(tracked.poses.stands.size(), 12U);
  EXPECT_THAT(tracked.poses.stands, Each(Field(&StandPose::state, StandState::kHeld)));
  EXPECT_THAT(tracked.problem, HasSubstr(problem));
}

void expect_as_if_nothing_happened(Film& film, const std::vector<StandPose>& before, int knocks = 0) {
  EXPECT_EQ(film.roll().problem, "");
  expect_unmoved(film, before, 0.4, 1);
  EXPECT_EQ(film.knocks, knocks) << film.knock;
  EXPECT_EQ(film.moves().size(), 0U);
}

TEST(Faults, TheLightsGoOutForMinutesAndComeBackAtAnotherLevel) {
  Film film(quiet_table(10));
  const std::vector<StandPose> before = film.roll(3).poses.stands;
  for (const double level : {0.2, 1.8}) {
    film.scene.sensor.exposure = 0;
    film.step_s = 20;
    expect_all_held(film.roll(9), "too dark");
    film.step_s = 0.1;
    film.scene.sensor.exposure = level;
    expect_as_if_nothing_happened(film, before);
  }
  EXPECT_THAT(film.warnings, IsEmpty());
}

TEST(Faults, TheLightsFadeDownAndUp) {
  for (const unsigned seed : {15U, 16U}) {
    Film film(quiet_table(seed));
    const std::vector<StandPose> before = film.roll(3).poses.stands;
    film.step_s = 1;
    for (int step = -12; step <= 12; ++step) {
      film.scene.sensor.exposure = std::pow(0.55, 12 - std::abs(step));
      EXPECT_THAT(film.roll().poses.stands, Each(Field(&StandPose::state, testing::Ne(StandState::kLost))))
          << step;
    }
    expect_as_if_nothing_happened(film, before);
    EXPECT_THAT(film.warnings, IsEmpty());
  }
}

TEST(Faults, AStandMovedAndACameraKnockedInTheDarkAreBothFound) {
  Scene scene = quiet_table(10);
  // A stand that left the rest of its unit would be out of it, and make no move.
  std::vector<Unit>& units = scene.game.units;
  units.push_back({.id = "alone", .stands = {units.back().stands.back()}});
  units[units.size() - 2].stands.pop_back();
  Film film(scene);
  std::vector<StandPose> before = film.roll(3).poses.stands;
  film.scene.sensor.exposure = 0;
  film.roll(8);
  Placement& moved = film.scene.stands.back();
  moved.pose.position_mm = film.scene.strays.back().pose.position_mm;
  film.scene.strays.pop_back();
  film.scene.camera = changed(film.scene.camera, {0, 0, 0, 12, -5});
  film.scene.sensor.exposure = 1;
  film.roll(12);
  for (StandPose& stand : before) stand.pose = stand.marker == moved.marker ? moved.pose : stand.pose;
  expect_unmoved(film, before, 0.5, 1);
  EXPECT_EQ(film.knocks, 1);
  EXPECT_EQ(film.moves().size(), 1U);
}

TEST(Faults, TheLightsGoOutOnATableWithACalibrationFileAndFewMarkersOrNone) {
  const Scene scene = quiet_table(10);
  const Dictionary dictionary = load_dictionary(scene.game.dictionary);
  const TableSummary saved =
      calibrate_table(shoot(scene, dictionary).picture, scene.game, dictionary, {scene.camera.lens});
  for (const std::size_t markers : {0, 2}) {
    Game game = scene.game;
    game.table.markers.resize(markers);
    Film film(scene, game, {.calibration = saved.calibration});
    const std::vector<StandPose> before = film.roll(3).poses.stands;
    film.scene.sensor.exposure = 0;
    film.step_s = 1;
    expect_all_held(film.roll(6), "too dark");
    film.scene.sensor.exposure = 1;
    expect_as_if_nothing_happened(film, before);
  }
}

TEST(Faults, ACopyOfAMarkerDoesNotStealItsStandWhileThatIsHidden) {
  Film film(quiet_table(7));
  film.roll(2);
  const Placement real = film.scene.stands[0];
  film.scene.strays[0].id = real.marker;
  film.roll(35);
  EXPECT_THAT(film.warnings, ElementsAre(HasSubstr("on the table twice")));
  film.scene.hand = Hand{{real.pose.position_mm, 90}, 45};
  film.step_s = 1;
  film.roll(70);
  EXPECT_LT(distance(film.stand(real.marker).pose.position_mm, real.pose.position_mm), 0.4);
  EXPECT_EQ(film.moves().size(), 0U);
}

TEST(Faults, AStandThatCameAfterItsCopyIsFoundOnceThatIsTakenAway) {
  Film film(quiet_table(4));
  const Placement real = film.scene.stands.back();
  film.scene.stands.back().pose.position_mm = film.scene.strays.back().pose.position_mm;
  film.scene.strays.clear();
  film.roll(2);
  const Stand& stand = film.scene.game.units.back().stands.back();
  film.scene.strays = {{real.marker, stand.marker_mm, stand.marker_pose(real.pose), stand.marker_height_mm}};
  film.roll(35);
  EXPECT_THAT(film.warnings, ElementsAre(HasSubstr("on the table twice")));
  film.scene.stands.pop_back();
  film.step_s = 1;
  film.roll(70);
  EXPECT_EQ(film.stand(real.marker).state, StandState::kSeen);
  EXPECT_LT(distance(film.stand(real.marker).pose.position_mm, real.pose.position_mm), 0.5);
}

/// A spare of the first table marker, dropped on top of the last stand.
void lay_a_spare_table_marker(Scene& scene) {
  const TableMarker& first = scene.game.table.markers[0];
  const Vec2 place_mm = scene.stands.back().pose.position_mm;
  scene.strays.push_back({first.id, first.size_mm, {place_mm, 30}, 45});
}

TEST(Faults, ATableMarkerThatIsThereTwiceIsNamedAndMisleadsNothing) {
  for (const bool placed : {true, false}) {
    Scene scene = quiet_table(17);
    lay_a_spare_table_marker(scene);
    Game game = scene.game;
    for (TableMarker& marker : game.table.markers) marker.placed = placed;
    const std::string named =
        "Table marker " + std::to_string(game.table.markers[0].id) + " is on the table twice";
    Film film(scene, game, {.lens = scene.camera.lens});
    EXPECT_EQ(film.roll(2).problem, "");
    EXPECT_THAT(film.warnings, ElementsAre(HasSubstr(named)));
    if (placed) {
      EXPECT_EQ(film.score.wrong, 0) << film.score;
      EXPECT_LT(film.score.position_mm.p95(), 0.4) << film.score;
    }
    EXPECT_LT(film.score.distance_mm.p95(), 1) << film.score;

    game.table.markers = {game.table.markers[0], game.table.markers[2], game.table.markers[7]};
    EXPECT_THAT(Film(scene, game, {.lens = scene.camera.lens}).roll().problem, HasSubstr(named));
  }
}

TEST(Faults, ATableMarkersCopyPutDownInPlayIsNoKnockAndSpoilsNone) {
  Film film(quiet_table(17));
  std::vector<StandPose> before = film.roll(3).poses.stands;
  std::erase_if(before,
                [&](const StandPose& stand) { return stand.marker == film.scene.stands.back().marker; });
  lay_a_spare_table_marker(film.scene);
  film.roll(3);
  expect_as_if_nothing_happened(film, before);
  film.scene.camera = changed(film.scene.camera, {0, 0, 0, 12, -5});
  expect_as_if_nothing_happened(film, before, 1);
}

TEST(Faults, TheClockJumpsSticksAndIsNoNumber) {
  for (const double jump_s : {7200.0, -7200.0, std::numeric_limits<double>::quiet_NaN(), 0.0}) {
    SCOPED_TRACE(jump_s);
    Film film(quiet_table(4));
    std::vector<StandPose> before = film.roll(5).poses.stands;
    const Placement taken = film.scene.stands.back();
    film.scene.stands.pop_back();
    film.roll(3);
    film.time_s += jump_s;
    if (jump_s == 0) film.step_s = 0;
    const cv::Mat picture = film.shoot().picture;
    film.show(picture);
    EXPECT_EQ(film.stand(taken.marker).state, StandState::kHeld);
    for (int frame = 0; frame < 70; ++frame) film.show(picture);
    EXPECT_EQ(film.stand(taken.marker).state, StandState::kLost);
    EXPECT_THAT(film.warnings, ElementsAre(HasSubstr("clock jumped")));
    film.scene.stands.push_back(taken);
    expect_as_if_nothing_happened(film, before);
  }
}

TEST(Faults, ThePictureChangesSizeAndBack) {
  Film film(quiet_table(11));
  const std::vector<StandPose> before = film.roll(3).poses.stands;
  cv::Mat larger;
  cv::resize(film.shoot().picture, larger, {1280, 720}, 0, 0, cv::INTER_CUBIC);
  cv::Mat taller;
  cv::copyMakeBorder(film.shoot().picture, taller, 90, 90, 0, 0, cv::BORDER_CONSTANT, 60);
  for (const cv::Mat& picture : {larger, taller}) {
    film.knocks = 0;
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(film.show(picture).problem, "");
    expect_unmoved(film, before, 1, 1.5);
    EXPECT_THAT(film.knock, HasSubstr("changed size"));
    expect_as_if_nothing_happened(film, before, 2);
  }
  for (const cv::Mat& useless : {cv::Mat(), cv::Mat(cv::Mat::zeros(2, 4000, CV_8U))})
    expect_all_held(film.show(useless), "too small");
  expect_as_if_nothing_happened(film, before, 2);
}

TEST(Faults, FramesOfGarbageMoveNothing) {
  Film film(quiet_table(12));
  const std::vector<StandPose> before = film.roll(3).poses.stands;
  const cv::Mat good = film.shoot().picture;
  cv::Mat snow(good.size(), CV_8U);
  cv::RNG(1).fill(snow, cv::RNG::UNIFORM, 0, 256);
  expect_all_held(film.show(snow), "table markers");
  expect_as_if_nothing_happened(film, before);

  // A damaged JPEG is grey from some row on, or has slipped sideways by a block or two.
  for (const int row : {100, 270, 440}) {
    SCOPED_TRACE(row);
    const cv::Rect below(0, row, good.cols - 16, good.rows - row);
    cv::Mat cut_short = good.clone();
    cut_short(below) = 128;
    cv::Mat slipped = good.clone();
    good(below + cv::Point(16, 0)).copyTo(slipped(below));
    for (const cv::Mat& damaged : {cut_short, slipped}) {
      film.show(damaged);
      film.roll(2);
      expect_as_if_nothing_happened(film, before);
    }
  }
}

TEST(Faults, ACalibrationFileThatIsFarOutIsReplaced) {
  const Scene scene = quiet_table(12);
  for (const CameraChange& wrong :
       {CameraChange{0, 0, 0, 0, 0, -690}, {0, 0, 0, 0, 0, 9e4}, {1.5}, {0, 0, 0, 9e4}}) {
    Film film(scene, scene.game, {.calibration = TableCalibration{changed(scene.camera, wrong)}});
    EXPECT_EQ(film.roll().poses.stands.size(), 12U);
    EXPECT_THAT(film.warnings, ElementsAre(HasSubstr("has moved since")));
  }
}

TEST(Faults, AnEveningOfThemTakesNoMoreMemory) {
  Film film(quiet_table(13));
  film.scene.strays[0].id = film.scene.stands[0].marker;
  std::vector<cv::Mat> pictures{film.shoot().picture};
  film.scene.stands.back().pose.heading_deg += 90;
  film.scene.camera = changed(film.scene.camera, {0, 0, 0, 5});
  pictures.push_back(film.shoot().picture);
  pictures.push_back(cv::Mat::zeros(pictures[0].size(), CV_8U));
  Tracker tracker(film.scene.game, {.lens = film.scene.camera.lens});
  int index = 0;
  const auto play = [&](int frames) {
    for (const int end = index + frames; index < end; ++index)
      tracker.update({pictures[index / 2 % 3], index, 1.0 * index});
  };
  // A thread of the pool takes a little memory whenever it is first given work.
  const int threads = cv::getNumThreads();
  cv::setNumThreads(0);
  play(18);
  const long before = test::bytes_in_use();
  play(48);
  EXPECT_LE(test::bytes_in_use(), before + 4096);
  cv::setNumThreads(threads);
}

}  // namespace
}  // namespace vedette
