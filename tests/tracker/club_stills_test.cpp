// Tables as clubs lay them, in single pictures and with no lens file.

#include <gmock/gmock.h>
#include <opencv2/imgproc.hpp>

#include "calibration/planning/expected_error.h"
#include "files/game_file.h"
#include "model/stand_list.h"
#include "tests/support/files.h"
#include "tests/tracker/small_table.h"
#include "vision/opencv_modules.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Tracked photograph(const cv::Mat& picture, const Game& game, const TrackerOptions& options = {}) {
  return Tracker(game, options).update({.grey = picture, .is_photograph = true});
}

Shot shot_of(const Scene& scene) { return shoot(scene, load_dictionary(scene.game.dictionary)); }

Score club_score(RandomSceneOptions options, int scenes) {
  Score score;
  for (int i = 0; i < scenes; ++i, ++options.seed) {
    const Scene scene = random_scene(options);
    const Shot shot = shot_of(scene);
    score.add(shot.truth, photograph(shot.picture, scene.game).poses.stands);
  }
  return score;
}

void expect_honest(const Score& score, double found, double worst_mm) {
  EXPECT_GE(score.found.share(), found) << score;
  EXPECT_LE(score.worst_mm, worst_mm) << score;
  EXPECT_EQ(score.overconfident, 0) << score;
  EXPECT_GE(score.within_two_sigma.share(), 0.9) << score;
}

void expect_as_on_the_flat(const Score& score) {
  expect_honest(score, 0.985, 10);
  EXPECT_EQ(score.wrong, 0) << score;
  EXPECT_LE(score.position_mm.p95(), 1.2) << score;
  EXPECT_LT(score.sigma_mm.p95(), 1) << score;
}

TEST(ClubStills, StandsOnRoundedHillsArePlacedWhetherOrNotThoseAreDrawn) {
  for (const Slopes slopes : {Slopes::kDrawn, Slopes::kLeftOut})
    expect_honest(club_score({.seed = 301, .slopes = slopes}, 2), 0.95, 10);
}

TEST(ClubStills, HeightsOnSlopesCarryTheDoubtAboutTheCamerasHeight) {
  // With no lens file, this camera is taken to be 14% higher than it is.
  const Score score =
      club_score({.seed = 556, .stands = 84, .width_px = 3840, .slopes = Slopes::kLeftOut}, 1);
  expect_honest(score, 0.97, 6);
  EXPECT_EQ(score.wrong, 0) << score;
}

TEST(ClubStills, HomePrintingIsReadOnAMatAndThroughAPhone) {
  expect_as_on_the_flat(club_score({.seed = 311, .terrain = false, .homemade = true}, 1));
  expect_as_on_the_flat(
      club_score({.seed = 312, .terrain = false, .printed_mat = true, .homemade = true, .phone = true}, 2));
}

TEST(ClubStills, MarkersAcrossShadowsAndBehindGlareAreRead) {
  expect_honest(club_score({.seed = 321, .terrain = false, .sun = true, .hard_shadows = true}, 2), 0.97, 3);
  expect_honest(
      club_score({.seed = 331, .terrain = false, .strays = 6, .spare_sheet = true, .glare = true}, 1), 0.98,
      3);
}

TEST(ClubStills, AFlatToppedHillMayBeLeftOutOrTypedWrongly) {
  Scene scene = random_scene({.seed = 341, .marker_mm = 20, .terrain = false});
  for (const Unit& unit : std::span(scene.game.units).first(2)) {
    std::vector<cv::Point2f> corners;
    for (const Stand& stand : unit.stands) {
      const Stand wider{.width_mm = stand.width_mm + 10, .depth_mm = stand.depth_mm + 10};
      for (const Vec2 corner :
           corners_mm(wider, std::ranges::find(scene.stands, stand.marker, &Placement::marker)->pose))
        corners.emplace_back(corner.x, corner.y);
    }
    std::array<cv::Point2f, 4> box;
    cv::minAreaRect(corners).points(box.data());
    Terrain& hill = scene.game.terrain.emplace_back(Terrain{"Step", TerrainKind::kHill, {}, 35});
    for (const cv::Point2f corner : box) hill.points_mm.push_back({corner.x, corner.y});
  }
  const Shot shot = shot_of(scene);
  ASSERT_GE(std::ranges::count_if(shot.truth, [](const TrueStand& stand) { return stand.z_mm > 0; }), 4);
  for (const double share : {0.0, 0.6, 1.5}) {
    SCOPED_TRACE(share);
    Game game = scene.game;
    for (Terrain& piece : game.terrain) piece.height_mm *= share;
    Score score;
    score.add(shot.truth, photograph(shot.picture, game).poses.stands);
    expect_honest(score, 0.95, 8);
  }
}

TEST(ClubStills, MarkersOfAnotherSizeThanWasTypedAreUsedAndNamed) {
  const Scene scene = test::small_table({.seed = 351, .stands = 16, .width_px = 960, .terrain = false});
  const Shot shot = shot_of(scene);
  for (const auto& [typed_mm, units] : {std::pair{20.0, 99U}, {12.0, 99U}, {25.0, 1U}}) {
    SCOPED_TRACE(typed_mm);
    Game game = scene.game;
    for (Unit& unit : std::span(game.units).first(std::min<std::size_t>(units, game.units.size()))) {
      for (Stand& stand : unit.stands) stand.marker_mm = typed_mm;
    }
    const Tracked tracked = photograph(shot.picture, game);
    Score score;
    score.add(shot.truth, tracked.poses.stands);
    expect_honest(score, 0.93, 1);
    EXPECT_THAT(sentences_of(tracked.warnings),
                Contains(HasSubstr("about 16 mm and not " + std::to_string(static_cast<int>(typed_mm)))));
  }
}

TEST(ClubStills, AnArmyFromAnotherPrinterIsNotTakenToBeOnAHill) {
  Scene scene = random_scene({.seed = 361, .terrain = false});
  const Game game = scene.game;
  for (Unit& unit : scene.game.units) {
    for (Stand& stand : unit.stands) stand.marker_mm *= unit.side == game.units[0].side ? 1.02 : 0.97;
  }
  const Shot shot = shot_of(scene);
  Score score;
  score.add(shot.truth, photograph(shot.picture, game).poses.stands);
  expect_honest(score, 1, 1);
}

TEST(ClubStills, ASurveysSigmasCoverThePrinterUntilSomethingIsTaped) {
  Scene scene = test::small_table({.seed = 371, .stands = 16, .width_px = 960, .terrain = false});
  scene.look.print_scale = 0.95;
  const Shot shot = shot_of(scene);
  Game rough = scene.game;
  for (TableMarker& marker : rough.table.markers) marker.placed = false;
  Game by_ruler = rough;
  by_ruler.table.ruler_mm = 95.2;
  Game by_tape = rough;
  const TableMarker& from = scene.game.table.markers[0];
  const TableMarker& to = scene.game.table.markers[4];
  by_tape.table.known_length = {from.id, to.id, distance(from.pose.position_mm, to.pose.position_mm)};

  for (const auto& [game, least, most] :
       {std::tuple{rough, 0.03, 0.05}, {by_ruler, 0.002, 0.005}, {by_tape, 0.0, 0.002}}) {
    SCOPED_TRACE(most);
    const std::vector<StandPose> stands = photograph(shot.picture, game).poses.stands;
    ASSERT_EQ(stands.size(), shot.truth.size());
    const StandPose& first = *find_stand(stands, shot.truth[0].marker);
    EXPECT_THAT(first.sigma_scale, testing::AllOf(testing::Ge(least), testing::Le(most)));
    for (const TrueStand& truth : shot.truth) {
      const StandPose& stand = *find_stand(stands, truth.marker);
      const double true_mm = distance(truth.pose.position_mm, shot.truth[0].pose.position_mm);
      EXPECT_NEAR(distance(stand.pose.position_mm, first.pose.position_mm), true_mm,
                  2 * stand.sigma_scale * true_mm + 1);
      EXPECT_LT(distance(stand.pose.position_mm, truth.pose.position_mm), 3 * stand.sigma_mm);
      EXPECT_LT(std::pow(stand.sigma_mm, 2) - std::pow(stand.sigma_shared_mm, 2), 1.5);
    }
  }
}

TEST(ClubStills, SourcesOfScaleThatDisagreeAreNamedAndWidenTheSigmas) {
  const Scene scene = test::small_table({.seed = 372, .stands = 16, .width_px = 960, .terrain = false});
  const Shot shot = shot_of(scene);
  Game rough = scene.game;
  rough.table.ruler_mm = 100;
  for (TableMarker& marker : rough.table.markers) marker.placed = false;
  const TableMarker& from = scene.game.table.markers[0];
  const TableMarker& to = scene.game.table.markers[4];
  Game stale_tape = rough;
  stale_tape.table.known_length = {from.id, to.id, distance(from.pose.position_mm, to.pose.position_mm) - 25};
  Game wrong_size = rough;
  for (TableMarker& marker : wrong_size.table.markers) marker.size_mm *= 0.8;
  for (const auto& [game, warning] :
       {std::pair{stale_tape, "tape again"}, {wrong_size, "disagree about how large"}}) {
    const Tracked tracked = photograph(shot.picture, game);
    EXPECT_THAT(sentences_of(tracked.warnings), Contains(HasSubstr(warning)));
    ASSERT_GE(tracked.poses.stands.size(), 12U);
    for (const StandPose& stand : tracked.poses.stands) {
      EXPECT_GT(stand.sigma_scale, 0.02);
      EXPECT_LT(distance(stand.pose.position_mm,
                         std::ranges::find(shot.truth, stand.marker, &TrueStand::marker)->pose.position_mm),
                3 * stand.sigma_mm);
    }
  }
}

TEST(ClubStills, OneUnitPrintedAgainIsNotTakenToBeOnARoof) {
  for (const double scale : {0.94, 1.065}) {
    SCOPED_TRACE(scale);
    Scene scene = random_scene({.seed = 362, .terrain = false});
    const Game game = scene.game;
    for (Stand& stand : scene.game.units[0].stands) stand.marker_mm *= scale;
    const Shot shot = shot_of(scene);
    const Tracked tracked = photograph(shot.picture, game);
    Score score;
    score.add(shot.truth, tracked.poses.stands);
    expect_honest(score, 0.98, 3);
    EXPECT_THAT(sentences_of(tracked.warnings), Contains(HasSubstr("Some markers")));
  }
}

TEST(ClubStills, EachUnitWarnsOfItsOwnMarkersSizesSoThatAnyMayBeHidden) {
  const Scene scene = test::small_table({.seed = 351, .stands = 16, .width_px = 960, .terrain = false});
  Game game = scene.game;
  for (Unit& unit : game.units) {
    for (Stand& stand : unit.stands) stand.marker_mm = 20;
  }
  const Tracked tracked = photograph(shot_of(scene).picture, game);
  std::set<int> all;
  for (const Unit& hidden : game.units) {
    std::set<int> secret;
    for (const Stand& stand : hidden.stands) secret.insert(stand.marker);
    for (const Warning& warning : tracked.warnings) {
      const auto own = std::ranges::count_if(warning.markers, [&](int id) { return secret.contains(id); });
      EXPECT_TRUE(own == 0 || own == std::ssize(warning.markers)) << warning.sentence;
    }
    EXPECT_THAT(WarningFilter().news(tracked.warnings, secret), Contains(HasSubstr("and not 20")));
    all.merge(secret);
  }
  EXPECT_THAT(WarningFilter().news(tracked.warnings, all), IsEmpty());
}

TEST(ClubStills, ASpareSheetIsNotTakenForAUnitThatIsStillInItsBox) {
  Scene scene = random_scene({.seed = 363, .terrain = false, .spare_sheet = true});
  ASSERT_EQ(scene.sheets.size(), 1U);
  std::vector<int>& ids = scene.sheets[0].ids;
  ids.resize(5);
  std::erase_if(scene.stands,
                [&](const Placement& stand) { return stand.marker == ids[0] || stand.marker == ids[1]; });
  const Shot shot = shot_of(scene);
  Score score;
  score.add(shot.truth, photograph(shot.picture, scene.game).poses.stands);
  EXPECT_EQ(score.wrong, 0) << score;
  expect_honest(score, 1, 1);
}

TEST(ClubStills, ACalibrationFileThatCannotBeCheckedWidensTheSigmas) {
  Scene scene = test::quiet_table(364);
  const Game game = scene.game;
  Tracker first(game, {});
  first.update({shot_of(scene).picture});
  scene.game.table.markers.clear();
  scene.camera = changed(scene.camera, {0.01, -0.015});
  const Shot shot = shot_of(scene);
  const Tracked tracked = photograph(shot.picture, game, {.calibration = first.calibration()});
  EXPECT_THAT(sentences_of(tracked.warnings), Contains(HasSubstr("to check the calibration file")));
  ASSERT_GE(tracked.poses.stands.size(), 10U);
  Score score;
  score.add(shot.truth, tracked.poses.stands);
  EXPECT_EQ(score.overconfident, 0) << score;
}

TEST(ClubStills, ACameraHeightThatCannotBeTrueIsNotUsed) {
  const Scene scene = random_scene({.seed = 381, .marker_mm = 20, .view = CameraMount::kOblique});
  const Shot shot = shot_of(scene);
  const double true_mm = scene.camera.position_mm().z;
  for (const double typed_mm : {true_mm / 2.54, true_mm + 750}) {
    const Tracked tracked = photograph(shot.picture, scene.game, {.camera_height_mm = typed_mm});
    Score score;
    score.add(shot.truth, tracked.poses.stands);
    expect_honest(score, 1, 4);
    EXPECT_THAT(sentences_of(tracked.warnings), Contains(HasSubstr("The camera cannot be")));
  }
  EXPECT_THAT(photograph(shot.picture, scene.game, {.camera_height_mm = true_mm + 15}).warnings, IsEmpty());
}

TEST(ClubStills, TheGuidesPromiseIsKeptWithItsOwnSetUp) {
  Tally placed;
  Tally faced;
  for (unsigned seed = 391; seed < 394; ++seed) {
    const Scene scene = random_scene({.seed = seed, .slopes = Slopes::kDrawn, .homemade = true});
    const Shot shot = shot_of(scene);
    Game game = scene.game;
    const auto& markers = scene.game.table.markers;
    game.table.known_length = {
        markers[0].id, markers[4].id,
        std::round(distance(markers[0].pose.position_mm, markers[4].pose.position_mm))};
    for (TableMarker& marker : game.table.markers) marker.placed = false;
    Tracker tracker(game, {});
    const std::vector<StandPose> stands =
        tracker.update({.grey = shot.picture, .is_photograph = true}).poses.stands;
    const ErrorMap promise = expected_error(game, {&tracker.calibration().value(), 1});
    EXPECT_THAT(promise.verdict, Not(HasSubstr("Every length")));
    EXPECT_LT(promise.typical_mm, 4);
    for (const TrueStand& truth : shot.truth) {
      const StandPose* stand = find_stand(stands, truth.marker);
      if (stand == nullptr) continue;
      const ErrorSquare& square = *std::ranges::min_element(
          promise.squares, {},
          [&](const ErrorSquare& other) { return distance(other.centre_mm, truth.pose.position_mm); });
      placed.add(distance(stand->pose.position_mm, truth.pose.position_mm) <= square.error_mm);
      faced.add(std::abs(turn_deg(stand->pose.heading_deg, truth.pose.heading_deg)) <= square.error_deg);
    }
  }
  EXPECT_GE(placed.share(), 0.95);
  EXPECT_GE(faced.share(), 0.95);
}

Score reference_score(std::initializer_list<const char*> names, bool with_hills = true) {
  Score score;
  for (const char* name : names) {
    const std::filesystem::path folder = test::shared_path("club") / name;
    Game game = load_game(folder / "game.json");
    if (!with_hills) std::erase_if(game.terrain, is_raised);
    score.add(load_truth(folder / "truth.jsonl").at(0),
              photograph(load_grey(folder / "frame.jpg"), game).poses.stands);
  }
  return score;
}

TEST(ClubStills, TheReferenceTablesOnTheFlatAreRead) {
  SKIP_WITHOUT_SHARED();
  for (const Score& score : {reference_score({"1080p-homemade", "1080p-cobbles", "1080p-phone"}),
                             reference_score({"1080p-sun"})}) {
    expect_as_on_the_flat(score);
    EXPECT_LE(score.heading_deg.p95(), 1.6) << score;
  }
}

TEST(ClubStills, TheReferenceTablesWithSlopesAreRead) {
  SKIP_WITHOUT_SHARED();
  for (const bool with_hills : {true, false}) {
    expect_honest(reference_score({"1080p-slopes"}, with_hills), 0.95, 10);
    expect_honest(reference_score({"4k-slopes"}, with_hills), 0.97, 6);
  }
  const Score tripod = reference_score({"4k-tripod"});
  expect_honest(tripod, 0.93, 20);
  EXPECT_GE(tripod.partly_found.share(), 0.5) << tripod;
}

}  // namespace
}  // namespace vedette
