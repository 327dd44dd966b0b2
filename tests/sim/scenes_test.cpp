#include <map>
#include <set>

#include <opencv2/core.hpp>

#include "model/whole_file.h"
#include "sim/demo_battle.h"
#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "tests/sim/one_stand.h"
#include "tests/support/files.h"
#include "tests/vision/opencv_detector.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

/// As `drawn_inner_cells`, by projection, of a square about the marker's centre.
std::pair<double, Vec2> projected_square(const Scene& scene, double side_mm, double z_mm) {
  const auto corner = [&](int i) {
    return marker_px(scene, direction(45 - 90 * i) * side_mm / std::sqrt(2), z_mm);
  };
  double area = 0;
  Vec2 moment;
  for (int i = 0; i < 4; ++i) {
    area += cross(corner(i), corner(i + 1)) / 2;
    moment = moment + (corner(i) + corner(i + 1)) * cross(corner(i), corner(i + 1)) / 6;
  }
  return {area, moment / area};
}

TEST(Renderer, DrawsAMarkerWhereTheCameraProjectsIt) {
  Scene scene = one_stand();
  scene.look = {.figure_height_mm = 0, .print_scale = 0.94};
  scene.game.terrain = {{"Hill", TerrainKind::kHill, {{0, 0}, {150, 0}, {150, 300}, {0, 300}}, 40}};
  scene.camera = camera_looking_at(scene.camera.lens, {180, -120, 480}, {200, 150, 0}, 2);
  for (const Pose& pose : {Pose{{200.3, 150}, 90}, Pose{{340, 250}, 33}, Pose{{75, 70.6}, 225}}) {
    scene.stands[0].pose = pose;
    const double z_mm = pose.position_mm.x < 150 ? 43 : 3;
    const auto [area_px, centre_px] = drawn_inner_cells(scene);
    const auto [true_area_px, true_centre_px] = projected_square(scene, 16 * 0.94 * 4 / 6, z_mm);
    EXPECT_LT(distance(centre_px, true_centre_px), 0.03) << pose.heading_deg;
    EXPECT_NEAR(area_px / true_area_px, 1, 0.01) << pose.heading_deg;
    EXPECT_EQ(truth_of(scene).z_mm, z_mm - 3);
  }
}

TEST(Renderer, OpenCvReadsTheMarkerWithItsTopToTheFront) {
  Scene scene = one_stand();
  scene.camera = camera_looking_at(scene.camera.lens, {200, 150, 150}, {200, 150, 0});
  scene.stands[0].pose.heading_deg = 200;
  scene.look.figure_height_mm = 0;
  scene.sensor = {};
  const auto markers = detect_with_opencv(shoot(scene, dictionary()).picture, dictionary(), true);
  ASSERT_FALSE(markers.empty());
  EXPECT_EQ(markers[0].id, 7);
  // The corners are 40 pixels apart, and OpenCV's own are half a pixel inside a blurred one.
  EXPECT_LT(distance(markers[0].corners_px[0], marker_px(scene, {-8, 8})), 1);
  EXPECT_LT(distance(markers[0].corners_px[1], marker_px(scene, {8, 8})), 1);
}

TEST(Renderer, DrawsARoundBaseRound) {
  Scene scene = one_stand();
  scene.look.photograph = cv::Mat1b(4, 4, uchar{0});
  scene.look.figure_height_mm = 0;
  const Vec2 corner = scene.camera.project({227, 167, 3});
  EXPECT_GT(grey_at(scene, corner), 10);
  scene.game.units[0].stands[0].round = true;
  EXPECT_EQ(grey_at(scene, corner), 0);
  EXPECT_GT(grey_at(scene, scene.camera.project({227, 150, 3})), 10);
}

TEST(Renderer, KnowsHowMuchOfAMarkerIsInView) {
  Scene scene = one_stand();
  EXPECT_EQ(truth_of(scene).in_view, 1);

  Scene from_ahead = scene;
  from_ahead.stands[0].pose.heading_deg = 270;
  from_ahead.camera = camera_looking_at(scene.camera.lens, {200, -250, 400}, {200, 150, 0});
  EXPECT_THAT(truth_of(from_ahead).in_view, testing::AllOf(testing::Gt(0.2), testing::Lt(0.8)));
  EXPECT_FALSE(truth_of(from_ahead).under_hand);

  Scene at_the_edge = scene;
  at_the_edge.camera.lens.cx = 0;
  EXPECT_EQ(truth_of(at_the_edge).in_view, 0.5);

  scene.hand = Hand{{{200, 150}, 90}};
  EXPECT_EQ(truth_of(scene).in_view, 0);
  EXPECT_TRUE(truth_of(scene).under_hand);
}

TEST(Renderer, AFrameOfAFilmIsThePictureThatAFreshRendererDraws) {
  Scene scene = one_stand();
  const std::vector<std::function<void()>> changes{
      [&] {
        scene.hand = Hand{{{150, 100}, 70}};
      },
      [&] { scene.stands[0].pose.heading_deg += 1; },
      [&] { scene.stands[0].lift_mm = 20; },
      [&] { scene.hand.reset(); },
      [&] { scene.look.rim = 0.1; },
      [&] {
        scene.light.projected = {{{0, 0}, {400, 290}}};
      },
      [&] {
        scene.light.shadows = {{{200, 100}, 60}};
      },
      [&] { scene.light.glare = 0.2; },
      [&] { scene.look.ink = 0.1; },
      [&] { scene.look.ink_bleed_mm = 0.3; },
      [&] { scene.stands[0].handiwork.trimmed[2] = 0.1; },
      [&] {
        scene.light.patches = {{{150, 100}, {250, 170}, 40, 2, 0.4}};
      },
      [&] {
        scene.rounded_hills = {{"", {{150, 150}, 70}, {120, 90}, 30}};
      },
      [&] { scene.rounded_hills[0].profile = HillProfile::kDome; },
      [&] { scene.camera.camera_from_table.translation_mm.x += 2; },
      [&] { scene.stands.clear(); }};
  Renderer renderer(dictionary());
  cv::Mat last = renderer.shoot(scene).picture;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    changes[i]();
    const cv::Mat frame = renderer.shoot(scene).picture;
    EXPECT_GT(cv::norm(frame, last), 0) << i;
    EXPECT_EQ(cv::norm(frame, shoot(scene, dictionary()).picture), 0) << i;
    last = frame;
  }
}

TEST(Renderer, LightsTonerWithGlareAndPaperWithTheProjector) {
  Scene scene = one_stand();
  scene.look = {.figure_height_mm = 0, .rim = 0.4};
  scene.light.level = 0.5;
  const Vec2 toner = marker_px(scene, {6.7, 0});
  const Vec2 paper = marker_px(scene, {11, 0});
  EXPECT_NEAR(grey_at(scene, toner), 255 * 0.5 * 0.04, 1);
  EXPECT_NEAR(grey_at(scene, paper), 255 * 0.5 * 0.85, 1);
  scene.light.lamp_mm = {205, 141};
  scene.light.glare = 0.2;
  scene.light.projected = {{{211.5, 0}, {211.5, 300}, 4, 0.5}};
  EXPECT_NEAR(grey_at(scene, toner), 255 * 0.5 * 0.24, 1);
  EXPECT_NEAR(grey_at(scene, paper), 255 * 0.85, 2);
}

TEST(Renderer, LaysAPhotographOverTheTableWithItsTopAtTheFarSide) {
  Scene scene = one_stand();
  scene.look.photograph = cv::Mat1b(40, 40, uchar{0});
  scene.look.photograph(cv::Rect(0, 0, 20, 20)) = 255;
  EXPECT_GT(grey_at(scene, scene.camera.project({100, 230, 0})), 200);
  EXPECT_EQ(grey_at(scene, scene.camera.project({300, 230, 0})), 0);
  EXPECT_EQ(grey_at(scene, scene.camera.project({100, 70, 0})), 0);
}

TEST(Sensor, AddsTheStatedNoiseAfreshInEachFrame) {
  const cv::Mat1f light(200, 200, 0.25F);
  const Sensor sensor{.exposure = 2, .noise = 0.04, .gamma = 1};
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(develop(light, sensor, 1), mean, spread);
  EXPECT_NEAR(mean[0], 127.5, 0.3);
  EXPECT_NEAR(spread[0], 255 * 0.04 * std::sqrt(0.5), 0.3);
  EXPECT_EQ(cv::norm(develop(light, sensor, 1), develop(light, sensor, 1)), 0);
  EXPECT_NEAR(cv::norm(develop(light, sensor, 1), develop(light, sensor, 2)) / 200, spread[0] * std::sqrt(2),
              0.3);
}

TEST(Sensor, BlursInLinearLightAndSharpensAfterGamma) {
  cv::Mat1f edge(8, 21, 0.0F);
  edge.colRange(10, 21) = 0.5F;
  edge.col(10) = 0.25F;
  const cv::Mat1b soft = develop(edge, {.blur_px = 1, .noise = 0, .gamma = 2}, 0);
  EXPECT_NEAR(soft(4, 10), 127.5, 0.6);
  EXPECT_GT(soft(4, 9), 50);
  const cv::Mat1b sharp = develop(edge, {.blur_px = 0, .noise = 0, .gamma = 2, .sharpening = 1}, 0);
  EXPECT_GT(sharp(4, 11), soft(4, 20) + 10);
}

TEST(RandomScene, PutsEveryStandInViewOnLevelGroundWithItsOwnMarker) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = random_scene({.seed = seed, .view = static_cast<CameraMount>(seed % 3)});
    std::map<int, Stand> roster;
    for (const Unit& unit : scene.game.units) {
      for (const Stand& stand : unit.stands) roster[stand.marker] = stand;
    }
    std::set<int> ids;
    for (const TableMarker& marker : scene.game.table.markers) ids.insert(marker.id);
    for (const TableMarker& marker : scene.strays) ids.insert(marker.id);
    for (const Placement& stand : scene.stands) {
      ids.insert(stand.marker);
      const double z_mm = ground_height_mm(scene.game.terrain, stand.pose.position_mm);
      for (const Vec2 corner : corners_mm(roster.at(stand.marker), stand.pose)) {
        EXPECT_EQ(ground_height_mm(scene.game.terrain, corner), z_mm);
        EXPECT_TRUE(scene.camera.project_if_in_view(at_height(corner, z_mm)));
      }
    }
    EXPECT_EQ(ids.size(), 60 + 8 + 2);
  }
}

TEST(RandomScene, IsFixedByItsSeed) {
  const auto picture = [](unsigned seed) {
    return shoot(random_scene({.seed = seed, .stands = 6, .width_px = 320, .dim = true}), dictionary())
        .picture;
  };
  EXPECT_EQ(cv::norm(picture(1), picture(1)), 0);
  EXPECT_GT(cv::norm(picture(1), picture(2)), 0);
}

TEST(DemoBattle, CarriesItsGameFile) {
  EXPECT_EQ(DemoBattle::game_file(),
            read_file(test::source_path("datasets/games/the-ford.json"), "game file"));
}

TEST(DemoBattle, StartsAndEndsInPlainViewAndRestsAHandInBetween) {
  DemoBattle battle(dictionary());
  const auto poses_at = [&](int frame) {
    std::map<int, Pose> poses;
    for (const TrueStand& stand : battle.shot(frame).truth) {
      EXPECT_GE(stand.in_view, 0.9) << stand.marker;
      poses[stand.marker] = stand.pose;
    }
    return poses;
  };
  std::map<int, Pose> poses = poses_at(0);
  const auto covered = [](const TrueStand& stand) {
    return stand.under_hand && stand.in_view == 0 && !stand.moving;
  };
  EXPECT_TRUE(std::ranges::any_of(battle.shot(80).truth, covered));
  ASSERT_EQ(battle.true_moves().size(), 3);
  for (const Move& move : battle.true_moves()) {
    for (const StandPose& stand : move.from) EXPECT_EQ(poses[stand.marker], stand.pose);
    for (const StandPose& stand : move.to) poses[stand.marker] = stand.pose;
  }
  for (const auto& [marker, pose] : poses_at(DemoBattle::kFrameCount - 1)) {
    EXPECT_LT(distance(pose.position_mm, poses[marker].position_mm), 1e-6) << marker;
  }
}

}  // namespace
}  // namespace vedette
