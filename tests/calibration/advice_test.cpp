#include <gmock/gmock.h>

#include "calibration/planning/expected_error.h"
#include "calibration/planning/rig_plan.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Vec3 kMiddleOfTableMm{914, 610, 0};

Game game_with_markers(double marker_mm) { return {.units = {{.stands = {{.marker_mm = marker_mm}}}}}; }

TableCalibration camera_at(Vec3 position_mm, Vec3 target_mm = kMiddleOfTableMm) {
  return {.camera = camera_looking_at({1920, 1080, 1200, 1200, 959.5, 539.5}, position_mm, target_mm)};
}

ErrorMap map_of(const Game& game, const std::vector<TableCalibration>& cameras) {
  return expected_error(game, cameras);
}

TEST(Advice, AGoodRigGetsNone) {
  const ErrorMap map = map_of(game_with_markers(16), {camera_at({914, 610, 1500})});
  EXPECT_THAT(map.advice, IsEmpty());
  EXPECT_EQ(map.seen_share, 1);
  EXPECT_NEAR(map.worst.marker_px, 16 * 1200.0 / 1497, 0.01);
}

TEST(Advice, SmallMarkersAreCuredByTheSizeThatItNames) {
  const std::vector<TableCalibration> high{camera_at({914, 610, 2100})};
  EXPECT_THAT(
      map_of(game_with_markers(16), high).advice,
      ElementsAre("Markers are 9 pixels wide all over the table: lower the camera or print them at 20 mm."));
  EXPECT_THAT(map_of(game_with_markers(20), high).advice, IsEmpty());

  const ErrorMap side = map_of(game_with_markers(16), {camera_at({914, -500, 1300}, {914, 400, 0})});
  EXPECT_THAT(side.advice, ElementsAre(HasSubstr("at the far edge, and will often be missed"),
                                       HasSubstr("figure at the far edge hides")));
  EXPECT_GT(side.worst.centre_mm.y, 1100);
}

TEST(Advice, WhatOneCameraMissesASecondCovers) {
  const TableCalibration left = camera_at({450, 610, 1400}, {450, 610, 0});
  const ErrorMap alone = map_of(game_with_markers(16), {left});
  EXPECT_NEAR(alone.seen_share, (450 + 1400 * 0.8) / 1829, 0.02);
  EXPECT_THAT(alone.advice, ElementsAre(HasSubstr("out of view, at the right edge")));
  EXPECT_THAT(map_of(game_with_markers(16), {left, camera_at({1400, 610, 1400}, {1400, 610, 0})}).advice,
              IsEmpty());
  EXPECT_EQ(map_of(Game(), {}).verdict, "No camera sees the table.");
}

TEST(Advice, NamesTheCauseOfADoubtfulCalibration) {
  Game game = game_with_markers(16);
  game.terrain = {{"Knoll", TerrainKind::kHill, {{1500, 900}, {1750, 900}, {1750, 1100}, {1500, 1100}}, 40}};
  TableCalibration unsure_of_height = camera_at({914, 610, 1500});
  CameraChange& longer_from_farther = unsure_of_height.doubts.emplace_back();
  longer_from_farther[kFocal] = 0.2;
  longer_from_farther[kCameraShift + 2] = 300;
  EXPECT_THAT(map_of(game, {unsure_of_height}).advice, ElementsAre(HasSubstr("Stands on hills")));

  EXPECT_THAT(map_of(game, {unsure_of_height}).verdict, HasSubstr("mm on hills"));

  TableCalibration rough = camera_at({914, 610, 1500});
  rough.roughness_mm = 1.5;
  EXPECT_THAT(map_of(game, {rough}).advice, ElementsAre(HasSubstr("measure them again")));
}

TEST(Plan, HangsTheCameraAsLowAsCoversTheTable) {
  const RigPlan plan = plan_rig({});
  ASSERT_EQ(plan.cameras.size(), 1U);
  // 78 degrees across the corners of 16:9 is 43.3 from top to bottom, and the table has 20 mm to spare each
  // side.
  EXPECT_NEAR(plan.cameras[0].position_mm().z, (1219 + 40) / 2.0 / std::tan(radians(43.3 / 2)), 12);
  EXPECT_EQ(plan.marker_mm, 14);
  EXPECT_THAT(plan.advice, IsEmpty());
  EXPECT_THAT(plan_rig({.camera_height_mm = 2400}).advice, Contains(HasSubstr("markers of 14 mm would do")));
}

TEST(Plan, EachCureForALowCeilingWorks) {
  RigIdea idea{.headroom_mm = 1400, .throw_ratio = 0.8};
  const RigPlan plan = plan_rig(idea);
  EXPECT_EQ(plan.cameras.size(), 2U);
  EXPECT_EQ(plan.error.seen_share, 1);
  EXPECT_EQ(plan.projectors.value().count, 3);
  ASSERT_THAT(plan.advice, ElementsAre(AllOf(HasSubstr("from 1.59 m"), HasSubstr("field of view of 88°")),
                                       HasSubstr("throw ratio of 0.49 or less")));
  idea.field_of_view_deg = 88;
  idea.throw_ratio = 0.49;
  const RigPlan cured = plan_rig(idea);
  EXPECT_THAT(cured.advice, IsEmpty());
  EXPECT_NEAR(cured.projectors.value().line_mm, 2 * (1219.2 + 30) / 1080, 0.01);
  idea.camera_height_mm = 2200;
  EXPECT_THAT(test::input_error_of([&] { plan_rig(idea); }), HasSubstr("from the cloth, not the floor"));
}

}  // namespace
}  // namespace vedette
