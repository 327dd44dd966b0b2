#include "tracker/checkup.h"

#include <opencv2/core.hpp>

#include "files/game_file.h"
#include "tests/support/files.h"
#include "tests/tracker/small_table.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// Each warning and problem, as "problem, focus: Edges are...".
std::vector<std::string> alarms_of(const Checkup& checkup) {
  std::vector<std::string> alarms;
  for (const Diagnosis& diagnosis : checkup.diagnoses) {
    if (diagnosis.severity < Severity::kWarning) continue;
    EXPECT_THAT(diagnosis.text, HasSubstr(": ")) << "it has no remedy";
    alarms.push_back((diagnosis.severity == Severity::kProblem ? "problem, " : "warning, ") +
                     diagnosis.topic + ": " + diagnosis.text);
  }
  return alarms;
}

class Doctor : public testing::Test {
 protected:
  cv::Mat picture() { return renderer_.shoot(scene).picture; }
  std::vector<std::string> alarms() { return alarms_of(check_picture(picture(), game, scene.camera.lens)); }
  std::vector<std::string> alarms_with_no_game() { return alarms_of(check_picture(picture())); }

  Scene scene = test::quiet_table(21);
  Game game = scene.game;

 private:
  Renderer renderer_{load_dictionary(scene.game.dictionary)};
};

TEST_F(Doctor, AGoodPictureRaisesNoAlarmEvenInAMirror) {
  EXPECT_THAT(alarms(), IsEmpty());
  EXPECT_THAT(alarms_with_no_game(), IsEmpty());
  cv::Mat mirrored;
  cv::flip(picture(), mirrored, 1);
  const Checkup checkup = check_picture(mirrored, game, std::nullopt);
  EXPECT_THAT(alarms_of(checkup), IsEmpty());
  EXPECT_GE(checkup.quality.value().markers, 18);
  EXPECT_NEAR(checkup.quality.value().marker_px, 13, 1.5);
}

TEST_F(Doctor, SoftFocusIsAWarningAndThenAProblem) {
  scene.sensor.sharpening = 0;
  scene.sensor.blur_px = 1.05;
  EXPECT_THAT(alarms(), ElementsAre(StartsWith("warning, focus")));
  scene.sensor.blur_px = 2;
  EXPECT_THAT(alarms(), ElementsAre(AllOf(StartsWith("problem, stands"), HasSubstr("blurred")),
                                    StartsWith("problem, focus")));
  EXPECT_THAT(alarms_with_no_game(), ElementsAre(StartsWith("warning, focus")));
}

TEST_F(Doctor, FailingLightIsAWarningAndThenAProblem) {
  scene.sensor.exposure = 0.3;
  EXPECT_THAT(alarms(), ElementsAre(StartsWith("warning, exposure: The light is dim")));
  scene.sensor.exposure = 0.05;
  EXPECT_THAT(alarms(), Contains(StartsWith("problem, exposure: The light is dim")));
  scene.sensor.exposure = 0;
  EXPECT_THAT(alarms(), ElementsAre(StartsWith("problem, exposure: It is too dark")));
  EXPECT_THAT(alarms_with_no_game(), ElementsAre(StartsWith("problem, exposure: It is too dark")));
}

TEST_F(Doctor, BurntOutPaperIsNamed) {
  scene.sensor.exposure = 5;
  EXPECT_THAT(alarms(), Contains(StartsWith("problem, exposure: The markers' white is burnt out")));
}

TEST_F(Doctor, GlareIsNamed) {
  scene.light.lamp_mm = scene.stands[0].pose.position_mm;
  scene.light.glare = 0.45;
  EXPECT_THAT(alarms(), ElementsAre(HasSubstr(", glare: ")));
}

TEST_F(Doctor, GrainIsNamed) {
  scene.sensor.noise = 0.25;
  EXPECT_THAT(alarms(), Contains(HasSubstr(", noise: ")));
}

TEST_F(Doctor, TheSmallestMarkerOfTheGameCountsThoughItIsNotOnTheTable) {
  game.units.push_back({.stands = {{.marker = scene.strays[0].id, .marker_mm = 12}}, .reserve = true});
  scene.strays.clear();
  EXPECT_THAT(alarms(), ElementsAre(AllOf(StartsWith("warning, marker size"), HasSubstr("print them at"))));
  game.units.back().stands[0].marker_mm = 8;
  EXPECT_THAT(alarms(), Contains(StartsWith("problem, marker size")));
}

TEST_F(Doctor, SmallMarkersAreNoticedWithNoGame) {
  scene = test::small_table({.seed = 21, .stands = 12, .marker_mm = 12, .width_px = 960, .terrain = false});
  EXPECT_THAT(alarms_with_no_game(), ElementsAre(StartsWith("warning, marker size")));
}

TEST_F(Doctor, MissingTableMarkersAreNamed) {
  const std::string last = std::to_string(game.table.markers.back().id) + ")";
  scene.game.table.markers.pop_back();
  EXPECT_THAT(alarms(), ElementsAre(AllOf(StartsWith("warning, table"), HasSubstr("missing: " + last))));
  scene.game.table.markers.resize(2);
  EXPECT_THAT(alarms(), ElementsAre(AllOf(StartsWith("problem, table"), HasSubstr(last))));
}

TEST_F(Doctor, MissingStandsAreCountedButNotReservesOrHiddenUnits) {
  const int marker = scene.stands.back().marker;
  scene.stands.pop_back();
  EXPECT_THAT(alarms(), ElementsAre(AllOf(StartsWith("warning, stands: 1 of the 12 stands is unread"),
                                          HasSubstr("Missing: " + std::to_string(marker)))));
  for (const auto kind : {&Unit::reserve, &Unit::hidden}) {
    game = scene.game;
    for (Unit& unit : game.units) unit.*kind = std::ranges::count(unit.stands, marker, &Stand::marker) > 0;
    EXPECT_THAT(alarms(), IsEmpty());
  }
}

TEST_F(Doctor, AScaleThatRestsOnThePrinterAloneMustBeTaped) {
  const std::vector<TableMarker> placed = game.table.markers;
  for (TableMarker& marker : game.table.markers) marker.placed = false;
  const auto asks_for_tape = Contains(AllOf(StartsWith("warning, scale"), HasSubstr("tape")));
  EXPECT_THAT(alarms(), asks_for_tape);
  game.table.ruler_mm = kRulerMm;
  EXPECT_THAT(alarms(), testing::Not(asks_for_tape));
  game.table.ruler_mm.reset();
  game.table.known_length = {placed[0].id, placed[1].id,
                             distance(placed[0].pose.position_mm, placed[1].pose.position_mm)};
  EXPECT_THAT(alarms(), testing::Not(asks_for_tape));
}

TEST_F(Doctor, AnotherCamerasLensAndABareTableAreFindings) {
  Lens other = scene.camera.lens;
  other.width = 1280;
  EXPECT_THAT(alarms_of(check_picture(picture(), game, other)),
              ElementsAre(HasSubstr("is for pictures of 1280x540")));
  for (const int side_px : {1, 400}) {
    EXPECT_THAT(alarms_of(check_picture(cv::Mat(side_px, side_px, CV_8U, cv::Scalar(90)))),
                ElementsAre(StartsWith("problem, markers: No marker can be read")));
  }
}

TEST(DoctorOnSharedPictures, SpeaksUpOnlyOnTheDimAndTheSmall) {
  SKIP_WITHOUT_SHARED();
  const auto alarms_on = [](const std::string& name) {
    const std::filesystem::path folder = test::shared_path("footage") / name;
    return alarms_of(
        check_picture(load_grey(folder / "frame.jpg"), load_game(folder / "game.json"), std::nullopt));
  };
  EXPECT_THAT(alarms_on("1080p-overhead-16mm-a"), IsEmpty());
  EXPECT_THAT(alarms_on("1080p-dim-16mm"), Contains(StartsWith("warning, exposure")));
  EXPECT_THAT(alarms_on("1080p-overhead-12mm-b"), ElementsAre(StartsWith("warning, marker size")));
  for (const char* name : {"overhead-table-2.png", "robot-table-5.jpg", "sheet-6x6.jpg"})
    EXPECT_THAT(alarms_of(check_picture(load_grey(test::shared_path("photos/markers") / name))), IsEmpty())
        << name;
}

}  // namespace
}  // namespace vedette
