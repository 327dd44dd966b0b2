#include "calibration/planning/expected_error.h"

#include <gmock/gmock.h>

#include "tests/calibration/planned_scene.h"
#include "tests/tracker/small_table.h"

namespace vedette {
namespace {

TEST(ExpectedError, APlanAndACalibrationForetellTheTrackersError) {
  const RigIdea idea{.table_mm = {914, 610}, .camera_px = {960, 540}};
  const RigPlan plan = plan_rig(idea);
  ASSERT_EQ(plan.cameras.size(), 1U);
  Score score;
  Tally within_map;
  for (unsigned seed = 1; seed <= 4; ++seed) {
    const test::PlannedScene planned(idea, plan, 20, seed);
    const Shot shot = shoot(planned.scene, load_dictionary(planned.game.dictionary));
    Tracker tracker(planned.game, {.camera_height_mm = plan.cameras[0].position_mm().z});
    Score one;
    const std::vector<StandPose>& stands =
        tracker.update({.grey = shot.picture, .is_photograph = true}).poses.stands;
    one.add(shot.truth, stands);
    score.add(shot.truth, stands);
    const ErrorMap map = expected_error(planned.game, {&tracker.calibration().value(), 1});
    for (const double error_mm : one.position_mm.values) within_map.add(error_mm <= map.worst.error_mm);
    EXPECT_LT(map.typical_mm, 3 * plan.error.typical_mm);
  }
  EXPECT_GE(score.found.share(), 0.98) << score;
  EXPECT_LT(score.position_mm.p95(), plan.error.worst.error_mm) << score;
  EXPECT_GT(score.position_mm.p95(), plan.error.typical_mm / 3) << score;
  EXPECT_GE(within_map.share(), 0.9);
}

}  // namespace
}  // namespace vedette
