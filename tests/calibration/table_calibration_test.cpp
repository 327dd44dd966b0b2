#include <random>

#include <opencv2/core.hpp>

#include "tests/calibration/table_scenes.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::calibrate;
using test::input_error_of;
using test::picture_of;
using test::table_seen;
using testing::Contains;
using testing::HasSubstr;

/// The worst error of a grid of points over the table, `z_mm` up, and the worst over its stated sigma.
struct Worst {
  double mm = 0;
  double sigmas = 0;
};

Worst worst_error(const TableCalibration& calibration, const Camera& truth, double z_mm) {
  const CalibrationError error(calibration);
  Worst worst;
  for (int i = 0; i < 25; ++i) {
    const int row = i / 5;
    const Vec3 point_mm{57.0 + 200 * (i % 5), 55.0 + 125 * row, z_mm};
    const double off_mm =
        distance(calibration.camera.on_plane(truth.project(point_mm), z_mm).value(), in_plan(point_mm));
    worst = {std::max(worst.mm, off_mm), std::max(worst.sigmas, off_mm / error.at(point_mm).mm)};
  }
  return worst;
}

TEST(TableCalibration, GivesTheWholePoseSoThatHillsAreRight) {
  for (const CameraMount view : {CameraMount::kOverhead, CameraMount::kOblique, CameraMount::kWide}) {
    const Scene scene = table_seen(view, 1);
    const TableSummary summary = calibrate(picture_of(scene), scene.game, {scene.camera.lens});
    ASSERT_TRUE(summary.calibration) << summary.problem;
    EXPECT_THAT(summary.warnings, testing::IsEmpty());
    EXPECT_LT(length(summary.calibration->camera.position_mm() - scene.camera.position_mm()), 1);
    EXPECT_LT(worst_error(*summary.calibration, scene.camera, 60).mm, 0.15);
  }
}

TEST(TableCalibration, EstimatesTheLensAndSaysHowWell) {
  for (const CameraMount view : {CameraMount::kOverhead, CameraMount::kOblique, CameraMount::kWide}) {
    const Scene scene = table_seen(view, 2);
    const TableSummary summary = calibrate(picture_of(scene), scene.game, {});
    ASSERT_TRUE(summary.calibration) << summary.problem;
    EXPECT_LT(worst_error(*summary.calibration, scene.camera, 3).mm, 0.5);
    EXPECT_LT(worst_error(*summary.calibration, scene.camera, 40).sigmas, 4);
  }
}

TEST(TableCalibration, FindsOutACameraThatStretchesItsPicture) {
  Scene scene = table_seen(CameraMount::kOblique, 2);
  scene.camera.lens.fy *= 0.975;
  const cv::Mat picture = picture_of(scene);
  for (const bool placed : {true, false}) {
    for (TableMarker& marker : scene.game.table.markers) marker.placed = placed;
    const TableSummary summary = calibrate(picture, scene.game, {});
    ASSERT_TRUE(summary.calibration) << summary.problem;
    EXPECT_LT(worst_error(*summary.calibration, scene.camera, 0).mm, 0.6);
  }
}

TEST(TableCalibration, TheCamerasHeightStandsInForALensWhenItLooksStraightDown) {
  Scene scene = table_seen(CameraMount::kOverhead, 3);
  scene.stands.clear();
  const double height_mm = scene.camera.position_mm().z;
  scene.camera = camera_looking_at(scene.camera.lens, {457, 305, height_mm}, {457, 305, 0});
  const cv::Mat picture = picture_of(scene);
  const Vec3 on_a_hill_mm{100, 100, 40};
  const TableCalibration blind = calibrate(picture, scene.game, {}).calibration.value();
  const TableCalibration told =
      calibrate(picture, scene.game, {.camera_height_mm = height_mm + 5}).calibration.value();
  EXPECT_GT(CalibrationError(blind).at(on_a_hill_mm).mm, 2);
  EXPECT_LT(CalibrationError(told).at(on_a_hill_mm).mm, 0.6);
  EXPECT_LT(worst_error(told, scene.camera, 40).mm, 1);
}

TEST(TableCalibration, MarkersLaidWithATapeGiveWiderSigmasAndNoWarning) {
  Scene scene = table_seen(CameraMount::kOblique, 4);
  const Game game = scene.game;
  std::mt19937 random(4);
  std::uniform_real_distribution<double> slip(-1.5, 1.5);
  for (TableMarker& marker : scene.game.table.markers) {
    marker.pose = {marker.pose.position_mm + Vec2{slip(random), slip(random)},
                   marker.pose.heading_deg + slip(random)};
  }
  const cv::Mat picture = picture_of(scene);
  for (const TableOptions& options : {TableOptions{scene.camera.lens}, TableOptions{}}) {
    const TableSummary summary = calibrate(picture, game, options);
    ASSERT_TRUE(summary.calibration) << summary.problem;
    EXPECT_THAT(summary.warnings, testing::IsEmpty());
    const Worst worst = worst_error(*summary.calibration, scene.camera, 3);
    EXPECT_LT(worst.mm, 1.5);
    EXPECT_LT(worst.sigmas, 4);
  }
}

TEST(TableCalibration, NamesAMisplacedMarkerAndIsNotMisledByIt) {
  Scene scene = table_seen(CameraMount::kOverhead, 5);
  const cv::Mat picture = picture_of(scene);
  TableMarker& wrong = scene.game.table.markers[2];
  wrong.pose.position_mm.x -= 20;
  const TableSummary summary = calibrate(picture, scene.game, {scene.camera.lens});
  EXPECT_THAT(sentences_of(summary.warnings),
              testing::ElementsAre(HasSubstr("Table marker " + std::to_string(wrong.id) + " is 20 mm from")));
  EXPECT_LT(worst_error(summary.calibration.value(), scene.camera, 3).mm, 0.2);
}

TEST(TableCalibration, AMarkerLaidSidewaysIsNamedAndStillUsed) {
  Scene scene = table_seen(CameraMount::kOverhead, 5);
  const Game game = scene.game;
  scene.game.table.markers.resize(7);
  for (const int i : {0, 2, 4, 6}) scene.game.table.markers[i].pose.heading_deg += 90;
  const TableSummary summary = calibrate(picture_of(scene), game, {scene.camera.lens});
  EXPECT_THAT(sentences_of(summary.warnings), Contains(HasSubstr("faces 180 degrees, not 90")).Times(4));
  EXPECT_LT(worst_error(summary.calibration.value(), scene.camera, 3).mm, 0.3);
}

TEST(TableCalibration, NoticesASheetPrintedToFitThePage) {
  Scene scene = table_seen(CameraMount::kOverhead, 6);
  scene.look.print_scale = 0.94;
  const TableSummary summary = calibrate(picture_of(scene), scene.game, {scene.camera.lens});
  EXPECT_THAT(sentences_of(summary.warnings), Contains(HasSubstr("table markers seem 94% of the size")));
  EXPECT_THAT(sentences_of(summary.size_warnings),
              Contains(testing::ContainsRegex("mm markers of .* seem 94% of the size")));
  EXPECT_LT(worst_error(summary.calibration.value(), scene.camera, 3).mm, 0.2);
}

TEST(TableCalibration, RefusesWhatCannotBeTrusted) {
  const Scene scene = table_seen(CameraMount::kOverhead, 7);
  const cv::Mat picture = picture_of(scene);
  const auto problem_after = [&](const auto& change) {
    Game game = scene.game;
    change(game.table.markers, game.dictionary);
    const TableSummary summary = calibrate(picture, game, {scene.camera.lens});
    return summary.calibration ? "trusted" : summary.problem;
  };
  EXPECT_THAT(problem_after([](auto& markers, auto&) {
                std::erase_if(markers, [](auto& marker) { return marker.pose.position_mm.y > 100; });
              }),
              HasSubstr("all in a line"));
  EXPECT_THAT(problem_after([](auto& markers, auto&) {
                for (const int i : {0, 1, 2}) std::swap(markers[i].id, markers[2 * i + 3].id);
              }),
              HasSubstr("check each one's id and position"));
  EXPECT_THAT(problem_after([](auto&, auto& dictionary) { dictionary = "5X5_100"; }),
              HasSubstr("from dictionary 4X4_100, not 5X5_100"));

  EXPECT_THAT(calibrate(cv::Mat(720, 1280, CV_8U, cv::Scalar(90)), scene.game, {}).problem,
              HasSubstr("sees 0 of the 8 table markers"));
  EXPECT_THAT(calibrate(cv::Mat(8, 8, CV_8U, cv::Scalar(90)), scene.game, {}).problem,
              HasSubstr("too small"));
  EXPECT_THAT(calibrate(cv::Mat(720, 1280, CV_8U, cv::Scalar(255)), scene.game, {}).problem,
              HasSubstr("too bright"));
  Lens other = scene.camera.lens;
  other.width = 1920;
  EXPECT_THAT(input_error_of([&] { calibrate(picture, scene.game, {other}); }),
              HasSubstr("is for pictures of 1920x720, but these are 1280x720"));
}

}  // namespace
}  // namespace vedette
