#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <opencv2/imgproc.hpp>

#include "files/lens_file.h"
#include "tests/support/files.h"
#include "tests/tracker/small_table.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

using test::Film;
using test::small_table;

Score score_of(RandomSceneOptions options, int scenes) {
  Score score;
  for (int i = 0; i < scenes; ++i, ++options.seed) {
    const Scene scene = small_table(options);
    const Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
    Tracker tracker(scene.game, {.lens = scene.camera.lens});
    score.add(shot.truth, tracker.update({shot.picture}).poses.stands);
  }
  return score;
}

void expect_as_good_as(const Score& score, double found, double position_mm, double heading_deg) {
  EXPECT_GE(score.found.share(), found) << score;
  EXPECT_EQ(score.wrong, 0) << score;
  EXPECT_LE(score.position_mm.p95(), position_mm) << score;
  EXPECT_LE(score.heading_deg.p95(), heading_deg) << score;
}

TEST(Stills, MarkersOfTenPixelsAreRead) {
  const Score score = score_of({.seed = 101, .stands = 20, .marker_mm = 12, .width_px = 960}, 4);
  expect_as_good_as(score, 0.98, 0.5, 1.1);
  EXPECT_GE(score.within_two_sigma.share(), 0.9) << score;
}

TEST(Stills, AnObliqueViewAndAWideLensAreRead) {
  expect_as_good_as(score_of({.seed = 111, .stands = 20, .view = CameraMount::kOblique}, 2), 0.99, 0.5, 0.7);
  expect_as_good_as(score_of({.seed = 121, .stands = 20, .view = CameraMount::kWide}, 1), 0.99, 0.5, 0.7);
}

TEST(Stills, DimLightAndProjectedLinesAreRead) {
  expect_as_good_as(score_of({.seed = 131, .stands = 20, .width_px = 960, .dim = true}, 4), 0.95, 0.7, 2);
}

TEST(Stills, LargerDictionariesAreRead) {
  for (const char* dictionary : {"4X4_1000", "5X5_250", "6X6_250", "7X7_100", "APRILTAG_36h11"}) {
    SCOPED_TRACE(dictionary);
    expect_as_good_as(
        score_of({.seed = 141, .stands = 12, .marker_mm = 20, .width_px = 960, .dictionary = dictionary}, 1),
        1, 0.4, 0.8);
  }
}

TEST(Stills, TheNarrowestAndTheWidestRimsAreRead) {
  for (const double rim : {0.1, 0.3}) {
    SCOPED_TRACE(rim);
    Film film(small_table({.seed = 151, .stands = 16, .width_px = 960}));
    film.scene.look.rim = rim;
    film.roll();
    expect_as_good_as(film.score, 1, 0.4, 0.8);
  }
}

TEST(Stills, BurntOutPaperAndASoftFocusAreRead) {
  for (const auto& [exposure, blur_px] : {std::pair{2.0, 0.6}, {0.15, 0.6}, {1.0, 2.0}}) {
    SCOPED_TRACE(testing::Message() << "exposure " << exposure << ", blur " << blur_px);
    Film film(small_table({.seed = 161, .stands = 16}));
    film.scene.sensor.exposure = exposure;
    film.scene.sensor.blur_px = blur_px;
    film.roll();
    expect_as_good_as(film.score, 1, 0.4, 0.8);
  }
}

TEST(Stills, MarkersOfTwoSizesAndHeightsAreRead) {
  Scene scene = small_table({.seed = 171, .stands = 16, .width_px = 960});
  for (Stand& stand : scene.game.units[0].stands) stand.marker_mm = 12;
  for (Stand& stand : scene.game.units[1].stands) stand.marker_height_mm = 35;
  Film film(scene);
  film.roll();
  expect_as_good_as(film.score, 1, 0.4, 1.1);
}

TEST(Stills, AStrayInTheRanksIsNotTakenForTheStandThatIsMissing) {
  for (unsigned seed = 181; seed < 184; ++seed) {
    const Scene scene =
        small_table({.seed = seed, .stands = 20, .width_px = 960, .view = CameraMount::kOblique});
    const Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
    // The roster gives every unit's first stand a marker that is nowhere on the table.
    std::vector<bool> printed(100, false);
    for (const Placement& stand : scene.stands) printed[stand.marker] = true;
    for (const auto* markers : {&scene.strays, &scene.game.table.markers}) {
      for (const TableMarker& marker : *markers) printed[marker.id] = true;
    }
    Game game = scene.game;
    int absent = 0;
    for (Unit& unit : game.units) {
      while (printed[absent]) ++absent;
      unit.stands[0].marker = absent++;
    }
    Tracker tracker(game, {.lens = scene.camera.lens});
    const std::vector<StandPose> stands = tracker.update({shot.picture}).poses.stands;
    EXPECT_GE(stands.size(), 5U);
    for (const StandPose& stand : stands)
      EXPECT_TRUE(printed[stand.marker]) << "seed " << seed << ", marker " << stand.marker;
  }
}

TEST(Stills, OfTwoCopiesOfAMarkerTheOneWithItsUnitIsTheStand) {
  Scene scene = small_table({.seed = 191, .stands = 12, .width_px = 960});
  const auto in_company = std::find_if(scene.game.units.begin(), scene.game.units.end(),
                                       [](const Unit& unit) { return unit.stands.size() > 2; });
  const int marker = scene.strays[0].id = in_company->stands[0].marker;
  Film film(scene);
  film.roll();
  expect_as_good_as(film.score, 1, 0.4, 0.8);
  EXPECT_THAT(film.warnings, testing::ElementsAre(testing::HasSubstr("Marker " + std::to_string(marker) +
                                                                     " is on the table twice")));
}

TEST(Stills, EachPhotographFindsItsOwnCamera) {
  Scene scene = small_table({.seed = 201, .stands = 12, .width_px = 960});
  Tracker tracker(scene.game, {.lens = scene.camera.lens});
  Score score;
  for (int index = 0; index < 2; ++index) {
    const Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
    score.add(shot.truth, tracker.update({shot.picture, index, index * 60.0, true}).poses.stands);
    scene.camera = camera_looking_at(scene.camera.lens, {500, 200, 800}, {457, 305, 0}, 180);
  }
  expect_as_good_as(score, 1, 0.4, 0.8);
}

TEST(Stills, AMirroredPictureIsRead) {
  const Scene scene = small_table({.seed = 211, .stands = 12, .width_px = 960});
  Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
  cv::flip(shot.picture, shot.picture, 1);
  Tracker tracker(scene.game, {});
  Score score;
  score.add(shot.truth, tracker.update({shot.picture}).poses.stands);
  expect_as_good_as(score, 1, 2, 0.8);
}

TEST(Stills, EveryInstructionSetGivesTheSameStands) {
  const Scene scene = small_table({.seed = 221, .stands = 12, .width_px = 960});
  const Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
  const auto stands_seen = [&] {
    return Tracker(scene.game, {.lens = scene.camera.lens}).update({shot.picture}).poses.stands;
  };
  const std::vector<StandPose> best = stands_seen();
  ASSERT_EQ(best.size(), 12U);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    const std::vector<StandPose> stands = stands_seen();
    hwy::SetSupportedTargetsForTest(0);
    ASSERT_EQ(stands.size(), best.size());
    for (std::size_t i = 0; i < best.size(); ++i)
      EXPECT_LT(distance(stands[i].pose.position_mm, best[i].pose.position_mm), 0.03);
  }
}

/// A printed ChArUco board of 9 by 6 squares as a table: its even markers are table markers, its odd ones
/// stands.
Game board_as_a_table(Truth& truth) {
  Game game{.dictionary = "5X5_1000", .table = {540, 360, {}}};
  for (int id = 0; id < 27; ++id) {
    const int row = 2 * id / 9;
    const Pose pose{{30.0 + 60 * (2 * id % 9), 330.0 - 60 * row}, 90};
    if (id % 2 == 0) {
      game.table.markers.push_back({id, 45, pose});
    } else {
      game.units.push_back({.stands = {{id, 60, 60, 45, {}, 0}}});
      truth.push_back({id, pose});
    }
  }
  return game;
}

TEST(Stills, RealPhotographsThroughAWideLensAreRead) {
  SKIP_WITHOUT_SHARED();
  Truth truth;
  const Game game = board_as_a_table(truth);
  const std::filesystem::path folder = test::shared_path("photos/charuco/wide-angle");
  const Lens full = load_lens(folder / "reference.json");
  constexpr int kShrink = 6;
  const Lens lens{full.width / kShrink,    full.height / kShrink,   full.fx / kShrink, full.fy / kShrink,
                  full.cx / kShrink - 0.5, full.cy / kShrink - 0.5, full.distortion};
  Score small;
  Score large;
  for (int view = 1; view <= 8; ++view) {
    cv::Mat picture = load_grey(folder / ("view-" + std::to_string(view) + ".jpg"));
    if (view == 4) large.add(truth, Tracker(game, {.lens = full}).update({picture}).poses.stands);
    cv::resize(picture, picture, {lens.width, lens.height}, 0, 0, cv::INTER_AREA);
    small.add(truth, Tracker(game, {.lens = lens}).update({picture}).poses.stands);
  }
  expect_as_good_as(small, 0.97, 1.2, 0.8);
  EXPECT_GE(small.within_two_sigma.share(), 0.9) << small;
  // The board's edge in this view lies beyond the reach of the lens's model, which must not spoil the rest.
  EXPECT_GE(large.found.hits, 10) << large;
}

TEST(Stills, RealPhotographsAreSurveyedWithNoLensAndNoPositions) {
  SKIP_WITHOUT_SHARED();
  Truth truth;
  Game game = board_as_a_table(truth);
  for (TableMarker& marker : game.table.markers) marker.placed = marker.id == 0 || marker.id == 24;
  Score score;
  for (int view = 1; view <= 8; ++view) {
    cv::Mat picture =
        load_grey(test::shared_path("photos/charuco/wide-angle/view-" + std::to_string(view) + ".jpg"));
    cv::resize(picture, picture, {}, 1.0 / 3, 1.0 / 3, cv::INTER_AREA);
    score.add(truth, Tracker(game, {}).update({picture}).poses.stands);
  }
  expect_as_good_as(score, 0.9, 3.5, 0.8);
  EXPECT_LE(score.distance_mm.p95(), 3) << score;
}

TEST(Stills, EachStageCanBeDrawn) {
  const test::ScratchFolder folder;
  const Scene scene = small_table({.seed = 231, .stands = 4, .width_px = 960});
  Tracker(scene.game, {.stages_folder = folder / "stages"})
      .update({shoot(scene, load_dictionary(scene.game.dictionary)).picture, 7});
  for (const char* stage : {"1-tiles", "2-candidates", "3-squares", "4-stands"}) {
    EXPECT_GT(std::filesystem::file_size(folder / "stages" / ("00007-" + std::string(stage) + ".jpg")),
              10000U);
  }
}

}  // namespace
}  // namespace vedette
