// What the overlay and the recording make of poses that are unsure, and of stands that are laid aside.

#include <gmock/gmock.h>

#include "battle/view/prospect.h"
#include "files/poses_json.h"
#include "tests/battle/table_top.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

void lose_the_scale(std::vector<StandPose>& stands) {
  for (StandPose& stand : stands) {
    stand.sigma_mm = std::hypot(0.4, 30);
    stand.sigma_z_mm = 2;
    stand.sigma_shared_mm = 30;
    stand.sigma_scale = 0.04;
  }
}

TEST(UnsurePoses, AreShownAsAboutSoFar) {
  test::TableTop table;
  table.enter(R"({"command": "tape", "from_mm": [0, 0], "to_mm": [254, 0]})");
  EXPECT_THAT(table.drawing().threats.at(0).label, Not(HasSubstr("about")));
  lose_the_scale(table.poses.stands);
  table.roll(0.1);
  EXPECT_THAT(table.drawing().threats.at(0).label, StartsWith("about 11.8\""));
  EXPECT_EQ(table.drawing().tapes.at(0).label, "about 10\"");
  EXPECT_THAT(table.public_json(), HasSubstr(R"("approximate":true)"));
}

TEST(UnsurePoses, MarkOnlyALargeChangeInAChargesChanceWhileThereIsNoScale) {
  test::TableTop table;
  const Pair pair;
  const auto is_marked = [&](double other_chance) {
    CloseCall call;
    call.otherwise.charge_chance = other_chance;
    return changes_the_charge(table.measurer().field(), pair, call);
  };
  EXPECT_TRUE(is_marked(0.01));
  EXPECT_FALSE(is_marked(0));
  lose_the_scale(table.poses.stands);
  table.roll(0.1);
  EXPECT_FALSE(is_marked(0.01));
  EXPECT_TRUE(is_marked(1));
}

TEST(UnsurePoses, AreRecordedWhenOnlyTheirSigmasChangeButNotForJitter) {
  const test::ScratchFolder folder;
  test::Sitting sitting(folder / "game.vedette");
  std::vector<StandPose> stands = sitting.battle.stands();
  const std::size_t opening = sitting.recorder.entries().size();
  lose_the_scale(stands);
  EXPECT_EQ(steadied(sitting.battle.stands(), stands), stands);
  sitting.place(stands);
  const JsonNode entry = parse_entry(sitting.recorder.entries().at(opening));
  const StandPose read = read_stand_poses(entry.at("stands")).at(0);
  EXPECT_NEAR(read.sigma_mm, stands[0].sigma_mm, 1e-6);
  EXPECT_EQ(std::tie(read.sigma_z_mm, read.sigma_shared_mm, read.sigma_scale), std::tuple(2, 30, 0.04));
  stands[0].sigma_mm = std::hypot(0.45, 30);
  sitting.place(stands);
  EXPECT_EQ(sitting.recorder.entries().size(), opening + 1);
}

TEST(UnsurePoses, ThatAreRefinedOnASlopeAreNotInHand) {
  test::TableTop table;
  table.poses.stands[0].sigma_mm = 5;
  table.roll(1);
  table.poses.stands[0].pose.position_mm.y += 8;
  table.roll(0.5);
  EXPECT_THAT(table.drawing().moves, IsEmpty());
}

TEST(AStandLaidAside, HasNoTapeToItButTheFirstStandOfALongMoveHas) {
  test::TableTop table;
  table.put(2, {{1150, -35}, 90});
  table.roll(3);
  EXPECT_THAT(table.drawing().moves, IsEmpty());
  table.put(2, {{1100, 400}, 90});
  table.roll(3);
  EXPECT_EQ(table.drawing().moves.size(), 1U);
}

}  // namespace
}  // namespace vedette
