#include "model/camera.h"

#include <gtest/gtest.h>

#include "model/dictionary.h"
#include "model/game.h"

namespace vedette {
namespace {

const Lens kWideLens{1920, 1080, 900, 900, 965, 535, {-0.3, 0.02, 0.0004, -0.0003, 0}};

TEST(Camera, LookingDownShowsTheTableAsAMap) {
  const Camera camera =
      camera_looking_at({1920, 1080, 1000, 1000, 960, 540}, {900, 600, 1000}, {900, 600, 0});
  EXPECT_LT(distance(camera.project({1000, 800, 0}), {1060, 340}), 1e-9);
  EXPECT_LT(distance(camera.project({1000, 800, 500}), {1160, 140}), 1e-9);
  EXPECT_LT(length(camera.position_mm() - Vec3{900, 600, 1000}), 1e-9);
}

TEST(Camera, ARayComesBackToItsPoint) {
  const Camera camera = camera_looking_at(kWideLens, {900, -300, 1400}, {900, 600, 0}, 7);
  for (const Vec3 point_mm : {Vec3{0, 0, 0}, {1800, 1200, 40}, {900, 600, 3}}) {
    EXPECT_LT(distance(camera.on_plane(camera.project(point_mm), point_mm.z).value(), in_plan(point_mm)),
              1e-5);
  }
  EXPECT_FALSE(camera.on_plane({960, 540}, 2000));
}

TEST(Camera, APointFoldedBackByTheDistortionIsNotInView) {
  const Camera camera = camera_looking_at(kWideLens, {0, 0, 1000}, {0, 0, 0});
  ASSERT_LT(camera.project({1900, 0, 0}).x, 1920);
  EXPECT_FALSE(camera.project_if_in_view({1900, 0, 0}));
  EXPECT_TRUE(camera.project_if_in_view({700, 0, 0}));
}

TEST(Geometry, OffsetsAreRightAndForward) {
  EXPECT_LT(distance(Pose{{100, 200}, 180}.to_table({10, -9}), {109, 210}), 1e-9);
  EXPECT_EQ(wrap_heading_deg(-90), 270);
  EXPECT_EQ(wrap_heading_deg(-1e-15), 0);
  EXPECT_EQ(turn_deg(350, 10), 20);
}

TEST(Geometry, TheGroundIsTheHighestHill) {
  const auto hill = [](double side_mm, double height_mm) {
    return Terrain{.kind = TerrainKind::kHill,
                   .points_mm = {{0, 0}, {side_mm, 0}, {side_mm, side_mm}, {0, side_mm}},
                   .height_mm = height_mm};
  };
  const std::vector terrain{hill(100, 60), hill(200, 25)};
  EXPECT_EQ(ground_height_mm(terrain, {50, 50}), 60);
  EXPECT_EQ(ground_height_mm(terrain, {150, 50}), 25);
  EXPECT_EQ(ground_height_mm(terrain, {250, 50}), 0);
}

TEST(Dictionary, AQuarterTurnTakesTheTopLeftCellToTheTopRight) {
  EXPECT_EQ(turned_clockwise(0b0001, 4), 0b1000U);
  EXPECT_EQ(find_dictionary_name("dict_5x5_250")->count, 250);
}

}  // namespace
}  // namespace vedette
