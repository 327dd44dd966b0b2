#include <set>

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "sim/camera_drift.h"
#include "sim/random_scene.h"
#include "sim/true_ground.h"
#include "tests/sim/one_stand.h"

namespace vedette {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

constexpr std::array kProfiles{HillProfile::kCosine, HillProfile::kDome, HillProfile::kCone,
                               HillProfile::kMesa};

/// One bare stand with its marker at its centre, close enough to see a tenth of a millimetre.
Scene close_up() {
  Scene scene = one_stand();
  scene.game.units[0].stands[0].marker_offset_mm = {};
  scene.look.figure_height_mm = 0;
  scene.camera = camera_looking_at({320, 240, 1500, 1500, 160, 120}, {200, 150, 303}, {200, 150, 0});
  return scene;
}

double grey_on_marker(const Scene& scene, Vec2 from_centre_mm) {
  return grey_at(scene, scene.camera.project(at_height(Vec2{200, 150} + from_centre_mm, 3)));
}

RandomSceneOptions small(RandomSceneOptions options) {
  options.stands = 12;
  options.width_px = 320;
  options.table_width_mm = 900;
  options.table_depth_mm = 600;
  return options;
}

TEST(RoundedHill, RisesFromItsFootToItsHeightAndIsNoSteeperThanItSays) {
  for (const HillProfile profile : kProfiles) {
    const HillSurface hill({"", {{0, 0}, 60}, {200, 120}, 40, profile, {0.15, -0.1}});
    double highest_mm = 0;
    double steepest = 0;
    for (int i = 0; i < 100 * 100; ++i) {
      const auto [row, column] = std::div(i, 100);
      const Vec2 point_mm{4.2 * (column - 50), 4.2 * (row - 50)};
      highest_mm = std::max(highest_mm, hill.height_mm(point_mm));
      steepest = std::max(steepest, length(hill.slope(point_mm)));
    }
    EXPECT_NEAR(highest_mm, 40, 0.1);
    EXPECT_THAT(steepest / hill.steepest(), AllOf(Ge(0.7), Le(1)));
    EXPECT_THAT(hill.height_mm(direction(60) * 119), AllOf(Ge(1e-4), Le(0.2)));
    EXPECT_EQ(hill.height_mm(direction(60) * 121), 0);
  }
}

TEST(RoundedHill, AStandLeansOnItWhateverTheGameFileSays) {
  Scene scene = one_stand();
  scene.look.figure_height_mm = 0;
  scene.camera = camera_looking_at(scene.camera.lens, {380, 20, 400}, {200, 150, 0});
  // Half-way down a cosine the ground is at half the height, and falls by pi / 2 of height over radius.
  scene.rounded_hills = {{"Hill", {{125, 150}, 90}, {150, 150}, 40}};
  scene.game.terrain = {{"Hill", TerrainKind::kHill, {{0, 0}, {260, 0}, {260, 300}, {0, 300}}, 45}};
  const Vec2 lean = direction(degrees(std::atan(kPi / 2 * 40 / 150)));
  const Vec3 downhill{lean.x, 0, -lean.y};
  const Vec3 up{lean.y, 0, lean.x};
  for (const auto& [heading_deg, forward] : {std::pair{0.0, downhill}, std::pair{90.0, Vec3{0, 1, 0}}}) {
    scene.stands[0].pose.heading_deg = heading_deg;
    const Vec3 centre_mm = Vec3{200, 150, 20} + up * 3 - forward * 9;
    const auto step_px = [&](Vec3 way) {
      return scene.camera.project(centre_mm + way) - scene.camera.project(centre_mm - way);
    };
    const auto [area_px, centre_px] = drawn_inner_cells(scene);
    EXPECT_LT(distance(centre_px, scene.camera.project(centre_mm)), 0.05) << heading_deg;
    const double lit = 0.4 + 0.6 * dot(up, {-0.3, 0.22, 1});
    EXPECT_NEAR(area_px / lit / std::abs(cross(step_px(downhill * (16.0 / 3)), step_px({0, 16.0 / 3, 0}))), 1,
                0.015);
    const TrueStand truth = truth_of(scene);
    EXPECT_NEAR(truth.z_mm, 20, 1e-9);
    EXPECT_EQ(truth.pose, scene.stands[0].pose);
    EXPECT_EQ(truth.in_view, 1);
  }
}

TEST(RoundedHill, LeaningKeepsAHeadingSeenFromAbove) {
  const Vec2 slope{0.3, -0.25};
  const Rigid3 lean = leaning_from_level({5, 6, 7}, 33, slope);
  EXPECT_LT(length(lean * Vec3{5, 6, 7} - Vec3{5, 6, 7}), 1e-9);
  EXPECT_NEAR(heading_of(in_plan(lean.rotate(at_height(direction(33), 0)))), 33, 1e-9);
  const Vec3 along = lean.rotate({3, 4, 0});
  EXPECT_NEAR(length(along), 5, 1e-9);
  EXPECT_NEAR(along.z, dot(slope, in_plan(along)), 1e-9);
}

TEST(RoundedHill, HidesWhatIsBehindItButNotWhatStandsAtItsFoot) {
  Scene scene = one_stand();
  scene.look.figure_height_mm = 0;
  scene.game.units[0].stands[0].marker_height_mm = 1;
  scene.rounded_hills = {{"", {{200, 90}, 90}, {60, 60}, 20, HillProfile::kDome}};
  EXPECT_EQ(truth_of(scene).in_view, 1);
  scene.rounded_hills[0].height_mm = 60;
  scene.rounded_hills[0].pose.position_mm.y = 60;
  scene.camera = camera_looking_at(scene.camera.lens, {200, -350, 250}, {200, 150, 0});
  EXPECT_EQ(truth_of(scene).in_view, 0);
}

TEST(HomePrinting, InkBleedsOnDullPaperAndARimIsCutShort) {
  Scene scene = close_up();
  const double clean_px = drawn_inner_cells(scene).first;
  scene.look.ink_bleed_mm = 0.2;
  EXPECT_NEAR(drawn_inner_cells(scene).first / clean_px, std::pow(1 - 0.4 / (16.0 * 4 / 6), 2), 0.005);

  scene.look.paper = 0.6;
  scene.look.ink = 0.1;
  scene.stands[0].handiwork.trimmed = {0.1, 0, 0, 0};
  EXPECT_NEAR(grey_on_marker(scene, {7, 0}), 255 * 0.1, 1);
  EXPECT_NEAR(grey_on_marker(scene, {9.6, 0}), 255 * 0.6, 1);
  EXPECT_LT(grey_on_marker(scene, {-9.6, 0}), 255 * 0.3);
}

TEST(HomePrinting, AMarkerIsHigherTippedAndCrookedThoughTheTruthIsNot) {
  Scene scene = close_up();
  StandFlaws& work = scene.stands[0].handiwork;
  scene.camera = camera_looking_at(scene.camera.lens, {200, -150, 303}, {200, 150, 3});
  const double level_px = drawn_inner_cells(scene).first;
  work = {.tip_deg = 5};
  const double lit = 0.4 + 0.6 * dot(Vec3{0, -std::sin(radians(5)), std::cos(radians(5))}, {-0.3, 0.22, 1});
  EXPECT_NEAR(drawn_inner_cells(scene).first / lit / level_px, std::cos(radians(40)) / std::cos(radians(45)),
              0.005);
  EXPECT_EQ(truth_of(scene).in_view, 1);
  work = {.thicker_mm = 2};
  EXPECT_LT(distance(drawn_inner_cells(scene).second, scene.camera.project({200, 150, 5})), 0.3);
  EXPECT_EQ(truth_of(scene).z_mm, 0);

  work = {};
  Scene turned = scene;
  turned.game.units[0].stands[0].marker_turn_deg = 1.5;
  work.crooked_deg = 1.5;
  EXPECT_EQ(cv::norm(shoot(scene, dictionary()).picture, shoot(turned, dictionary()).picture), 0);
  EXPECT_EQ(truth_of(scene).pose.heading_deg, 90);
}

TEST(HomePrinting, ASecondRankHidesTheMarkerFromTheSide) {
  Scene scene = one_stand();
  scene.camera = camera_looking_at(scene.camera.lens, {600, 141, 400}, {200, 150, 0});
  const double before = truth_of(scene).in_view;
  scene.stands[0].handiwork.second_rank = true;
  EXPECT_LT(truth_of(scene).in_view, before - 0.15);
}

TEST(ClubLight, APatchHasAHardEdgeAndAReflectionWhitensInk) {
  Scene scene = close_up();
  scene.sensor.exposure = 0.2;
  scene.light.patches = {{{200, 150}, {300, 150}, 80, 1, 5}};
  EXPECT_NEAR(grey_on_marker(scene, {1.5, 9.2}), 255 * 0.85, 1);
  EXPECT_NEAR(grey_on_marker(scene, {-1.5, 9.2}), 255 * 0.85 / 5, 1);

  scene = close_up();
  scene.light.reflections = {{{207, 150}, 5, 0.5}};
  EXPECT_NEAR(grey_on_marker(scene, {7, 0}), 255 * 0.54, 1);
  EXPECT_NEAR(grey_on_marker(scene, {-7, 0}), 255 * 0.04, 1);
}

TEST(Phone, SmoothsNoiseAndEvensOutRegions) {
  cv::Mat1f light(64, 400, 0.15F);
  light.colRange(200, 400) = 0.7F;
  const auto left_and_right = [&](const Sensor& sensor) {
    const cv::Mat picture = develop(light, sensor, 1);
    cv::Scalar left;
    cv::Scalar spread;
    cv::meanStdDev(picture.colRange(0, 50), left, spread);
    return std::array{left[0], spread[0], cv::mean(picture.colRange(350, 400))[0]};
  };
  const auto plain = left_and_right({.noise = 0.02});
  EXPECT_LT(left_and_right({.noise = 0.02, .noise_reduction = 10})[1], plain[1] / 2);
  const auto mapped = left_and_right({.noise = 0.02, .tone_mapping = 0.6});
  EXPECT_LT(mapped[2] - mapped[0], plain[2] - plain[0] - 5);
}

TEST(CameraDrift, SagsSteadilyAndSwaysWithinItsReach) {
  const Camera rest = camera_looking_at({320, 240, 400, 400, 160, 120}, {0, 0, 1500}, {0, 0, 0});
  const auto aim_mm = [&](const CameraDrift& drift, double time_s) {
    return drifted(rest, drift, time_s).on_plane({160, 120}, 0).value();
  };
  EXPECT_LT(distance(aim_mm({.sag_deg_per_s = 0.01}, 10), {0, -1500 * std::tan(radians(0.1))}), 1e-6);
  EXPECT_NEAR(drifted(rest, {.sag_mm_per_s = 0.5}, 10).position_mm().z, 1495, 1e-6);
  const CameraDrift sway{.sway_deg = 0.1, .sway_mm = 1};
  EXPECT_LT(length(aim_mm(sway, 0)), 1e-6);
  Vec2 reach_mm;
  for (int frame = 0; frame < 300; ++frame) {
    const Vec2 aim = aim_mm(sway, frame / 30.0);
    reach_mm = {std::max(reach_mm.x, aim.x), std::max(reach_mm.y, aim.y)};
  }
  EXPECT_LT(distance(reach_mm, {3.62, 3.62}), 0.03);
}

TEST(ClubScene, PutsStandsOnHillsOfEveryProfileThatAreDrawnALittleWrong) {
  std::set<HillProfile> profiles;
  std::set<double> heights_mm;
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = random_scene({.seed = seed, .stands = 84, .slopes = Slopes::kDrawn});
    const TrueGround ground(scene);
    EXPECT_EQ(scene.stands.size(), 84);
    EXPECT_GE(std::ranges::count_if(scene.stands,
                                    [&](const Placement& stand) {
                                      return length(ground.slope(stand.pose.position_mm)) > 0.05;
                                    }),
              15);
    EXPECT_EQ(std::ranges::count_if(ground.terrain(), is_raised), 1);
    for (const TableMarker& marker : scene.game.table.markers)
      EXPECT_EQ(ground.height_mm(marker.pose.position_mm), 0);
    for (const RoundedHill& hill : scene.rounded_hills) {
      profiles.insert(hill.profile);
      heights_mm.insert(hill.height_mm);
      EXPECT_NEAR(ground_height_mm(scene.game.terrain, hill.pose.position_mm) / hill.height_mm, 1, 0.18);
    }
  }
  EXPECT_EQ(profiles.size(), kProfiles.size());
  EXPECT_THAT(*heights_mm.begin(), AllOf(Ge(20), Le(26)));
  EXPECT_THAT(*heights_mm.rbegin(), AllOf(Ge(60), Le(70)));
}

TEST(ClubScene, LooksTheSameWithItsHillsLeftOutOfTheGameFile) {
  const Scene drawn = random_scene(small({.slopes = Slopes::kDrawn}));
  const Scene left_out = random_scene(small({.slopes = Slopes::kLeftOut}));
  EXPECT_EQ(drawn.game.terrain.size(), left_out.game.terrain.size() + 2);
  EXPECT_EQ(cv::norm(shoot(drawn, dictionary()).picture, shoot(left_out, dictionary()).picture), 0);
}

TEST(ClubScene, EachFaultChangesThePictureAndMovesNoStand) {
  const Shot plain = shoot(random_scene(small({})), dictionary());
  for (const RandomSceneOptions& options : std::vector<RandomSceneOptions>{{.printed_mat = true},
                                                                           {.homemade = true},
                                                                           {.phone = true},
                                                                           {.sun = true},
                                                                           {.hard_shadows = true},
                                                                           {.glare = true}}) {
    const Shot shot = shoot(random_scene(small(options)), dictionary());
    EXPECT_GT(cv::norm(shot.picture, plain.picture, cv::NORM_INF), 20);
    EXPECT_TRUE(std::ranges::equal(shot.truth, plain.truth, {}, &TrueStand::pose, &TrueStand::pose));
  }
}

TEST(ClubScene, HasStraysAndASheetOfTheRostersOwnMarkers) {
  const Scene scene = random_scene({.stands = 20, .strays = 7, .spare_sheet = true});
  EXPECT_EQ(scene.strays.size(), 7);
  ASSERT_EQ(scene.sheets.size(), 1);
  EXPECT_EQ(scene.sheets[0].ids.size(), 15);
  for (const int id : scene.sheets[0].ids)
    EXPECT_EQ(std::ranges::count(scene.stands, id, &Placement::marker), 1);

  Scene covered = one_stand();
  covered.hand = Hand{{{200, 150}, 90}};
  covered.sheets = {{{{90, 250}, 90}, {1, 7}}};
  EXPECT_EQ(truth_of(covered).in_view, 0);
  EXPECT_LT(distance(drawn_inner_cells(covered).second, covered.camera.project({48, 250, 0})), 0.5);
}

}  // namespace
}  // namespace vedette
