#include "tracker/rig.h"

#include <gmock/gmock.h>

#include "model/stand_list.h"
#include "sim/big_table.h"
#include "tests/tracker/small_table.h"

namespace vedette {
namespace {

TEST(Rig, AStandCrossesBetweenViewsOfASurveyedTableWithoutAJump) {
  BigTable table = big_table(
      {.stands = 12, .width_px = 960, .table_width_mm = 1500, .table_depth_mm = 400, .terrain = false}, 2, 1);
  Scene& scene = table.scene;
  std::erase_if(scene.stands, [](const Placement& stand) {
    return distance(stand.pose.position_mm, {750, 120}) < 330;
  });
  scene.dice.clear();
  scene.strays.clear();
  Game game = scene.game;
  for (TableMarker& marker : game.table.markers) marker.placed = false;
  Rig rig(game, {{}, {}});
  Renderer left(load_dictionary(game.dictionary));
  Renderer right(load_dictionary(game.dictionary));

  Placement& pushed = scene.stands.at(0);
  std::optional<Vec2> last_miss_mm;
  for (int step = 0; step <= 20; ++step) {
    pushed.pose = {{500.0 + 25 * step, 120}, 85};
    const double time_s = step / 10.0;
    rig.look(std::array{Frame{left.shoot(table.through(0)).picture, step, time_s},
                        Frame{right.shoot(table.through(1)).picture, step, time_s}},
             time_s);
    const Tracked tracked = rig.fuse(time_s);
    EXPECT_THAT(tracked.warnings, testing::IsEmpty());
    ASSERT_EQ(tracked.poses.stands.size(), scene.stands.size()) << tracked.problem;
    const StandPose& seen = *find_stand(tracked.poses.stands, pushed.marker);
    const Vec2 miss_mm = seen.pose.position_mm - pushed.pose.position_mm;
    EXPECT_EQ(seen.state, StandState::kSeen) << step;
    EXPECT_LT(length(miss_mm), 1.5) << step;
    EXPECT_LT(distance(miss_mm, last_miss_mm.value_or(miss_mm)), 0.5) << step;
    last_miss_mm = miss_mm;
  }
  EXPECT_FALSE(table.cameras[0].project_if_in_view(at_height(pushed.pose.position_mm, 0)));

  // The table markers are where the straightened picture of both views should have them: black in the border.
  const cv::Mat whole = straightened(rig.pictures(), game.table, 1500);
  for (const TableMarker& marker : scene.game.table.markers) {
    const auto grey_at = [&](double right_mm) {
      const Vec2 point_mm = marker.pose.to_table({right_mm, 0});
      return whole.at<cv::Vec3b>(static_cast<int>(400 - point_mm.y), static_cast<int>(point_mm.x))[1];
    };
    EXPECT_LT(2 * grey_at(21), grey_at(27.5)) << marker.id;
  }
}

}  // namespace
}  // namespace vedette
