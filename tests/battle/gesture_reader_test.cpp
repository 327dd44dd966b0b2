#include <gmock/gmock.h>

#include "tests/battle/table_top.h"

namespace vedette {
namespace {

using test::kOtherPointer;
using test::kPointer;
using test::kTurnToken;
using test::TableTop;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr Pose kByRed{{540, 270}, 45};
constexpr Pose kByWhite{{670, 620}, 180};

void slide_red(TableTop& table, double forward_mm) {
  table.put(1, {{570, 300 + forward_mm}, 90});
  table.put(2, {{630, 300 + forward_mm}, 90});
}

TEST(LiftChances, ShowsTheStartRingsAndALiveDistanceUntilTheUnitIsPutDown) {
  TableTop table;
  EXPECT_FALSE(table.drawing().asked);
  EXPECT_THAT(table.drawing().moves, IsEmpty());

  table.lift(1, {{570, 427}, 90});
  table.roll(0.1);
  const Drawing lifted = table.drawing();
  const DrawnMove& move = lifted.moves.at(0);
  EXPECT_EQ(move.start.at(0).front(), (Vec2{540, 320}));
  EXPECT_EQ(move.tape.label, "5\"\n97% to roll it") << "only two 2s on the average dice fall short";
  ASSERT_EQ(move.rings.size(), 10U);
  EXPECT_NEAR(move.rings[2].distance_mm, 76.2, 1e-6);
  EXPECT_FALSE(move.put_down);
  EXPECT_EQ(lifted.markers.size(), 4U) << "the marker in the air is left dark too";

  slide_red(table, 127);
  table.roll(0.4);
  const Drawing down = table.drawing();
  EXPECT_TRUE(down.moves.at(0).put_down);
  EXPECT_THAT(down.moves[0].rings, IsEmpty());
  EXPECT_TRUE(down.asked);
  EXPECT_EQ(down.focus, "red");

  table.roll(2);
  EXPECT_NEAR(table.battle.state().units[0].moves.at(0).distance_mm, 127, 1e-6);
  EXPECT_THAT(table.drawing().moves, IsEmpty());
  EXPECT_EQ(table.drawing().threats.at(2).label, "6.8\" medium\n4 dice, 4+ (≈0.8)") << "it has moved";
  EXPECT_TRUE(table.drawing().asked);
  table.roll(61);
  EXPECT_FALSE(table.drawing().asked);
}

TEST(LiftChances, EnteredDiceGiveOneLimitThatTheGroundShortens) {
  TableTop table("", R"({"kind": "woods", "outline_mm": [[400, 400], [800, 400], [800, 560], [400, 560]]})");
  table.enter(R"({"command": "roll", "name": "move", "unit": "red", "rolls": [4, 4]})");
  slide_red(table, 127);
  table.roll(0.1);
  const DrawnMove move = table.drawing().moves.at(0);
  EXPECT_THAT(move.rings, IsEmpty());
  EXPECT_EQ(move.tape.label, "5\", costs 6.1\" of 8\"");
  // 100 mm of open ground, and the other 103.2 at half speed.
  const Outline& limit = move.limits.at(0).outline_mm;
  EXPECT_TRUE(encloses(limit, {600, 320 + 150}));
  EXPECT_FALSE(encloses(limit, {600, 320 + 153}));
  EXPECT_TRUE(encloses(limit, {600, 280 - 202}));

  slide_red(table, 177);
  table.roll(0.1);
  EXPECT_TRUE(table.drawing().moves.at(0).too_far);
  EXPECT_THAT(table.drawing().moves[0].tape.label, HasSubstr("too far by 2\""));
}

TEST(LiftChances, AHandThatPassesShowsNothingAndOneThatTakesHoldShowsTheRings) {
  TableTop table;
  for (const int marker : {1, 2}) table.set(marker, StandState::kHeld);
  table.roll(0.5);
  EXPECT_THAT(table.drawing().moves, IsEmpty());
  table.roll(0.5);
  EXPECT_EQ(table.drawing().moves.at(0).rings.size(), 10U);
  table.roll(6);
  EXPECT_THAT(table.drawing().moves, IsEmpty()) << "it is under a tree";
  EXPECT_FALSE(table.drawing().asked);
  EXPECT_TRUE(table.drawing().threats.at(0).doubtful);
  EXPECT_THAT(table.drawing().threats[0].label, testing::StartsWith("11.8\"?"));
}

TEST(Pointers, OneSelectsAUnitAndTwoMeasureBetweenTheirTips) {
  TableTop table;
  table.put(kPointer, kByWhite);
  table.roll(90);
  EXPECT_EQ(table.drawing().focus, "white");
  EXPECT_TRUE(table.drawing().asked);
  EXPECT_EQ(table.drawing().markers.size(), 4U);

  table.put(kOtherPointer, {{670 + 254, 620}, 0});
  table.roll(0.1);
  EXPECT_EQ(table.drawing().tapes.at(0).label, "10\"");
  table.enter(R"({"command": "units", "units": "cm"})");
  EXPECT_EQ(table.drawing().tapes.at(0).label, "25.4 cm");

  table.set(kPointer, StandState::kLost);
  table.roll(0.1);
  EXPECT_THAT(table.drawing().tapes, IsEmpty());
  EXPECT_FALSE(table.drawing().asked);
  EXPECT_THAT(table.token_actions, IsEmpty());
  EXPECT_THAT(table.remarks, IsEmpty());
}

TEST(Pointers, SideBySideTheyPlaceAUnitThatHasGoneFromSight) {
  TableTop table;
  const auto lay_side_by_side = [&](double x_mm) {
    table.put(kPointer, {{x_mm - 20, 800}, 265});
    table.roll(1);
    table.put(kOtherPointer, {{x_mm + 20, 800}, 275});
    table.roll(2);
  };
  table.set(3, StandState::kLost);
  lay_side_by_side(100);
  EXPECT_THAT(table.token_actions, IsEmpty()) << "they are only parked";
  EXPECT_THAT(table.remarks, IsEmpty());

  table.put(kPointer, kByWhite);
  table.roll(1);
  EXPECT_THAT(table.drawing().prompt, HasSubstr("To place Béarn"));
  lay_side_by_side(700);
  const Drawing drawing = table.drawing();
  ASSERT_NE(drawing.find_unit("white"), nullptr);
  EXPECT_LT(distance(drawing.find_unit("white")->front.position_mm, {700, 780}), 0.1);
  EXPECT_TRUE(drawing.find_unit("white")->doubtful);
  lay_side_by_side(100);
  EXPECT_EQ(table.token_actions.size(), 1U);
  EXPECT_THAT(table.remarks, IsEmpty());
}

TEST(TurnToken, CountsOnceForEachTimeThatItIsPutDown) {
  TableTop table;
  const auto turn_after = [&](double seconds) {
    table.roll(seconds);
    return table.battle.state().turn;
  };
  for (int step = 0; step < 20; ++step) {
    table.put(kTurnToken, {{100.0 + 20 * step, 100}, 0});
    EXPECT_EQ(turn_after(0.1), 1) << "it is still being carried";
  }
  EXPECT_EQ(turn_after(30), 2);
  for (const auto& [state, seconds] : {std::pair(StandState::kHeld, 20.0), {StandState::kLost, 0.5}}) {
    table.set(kTurnToken, state);
    table.roll(seconds);
    table.set(kTurnToken, StandState::kSeen);
    EXPECT_EQ(turn_after(3), 2) << "a hand passed over it";
  }
  for (const double x_mm : {510, 540, 570}) {
    table.put(kTurnToken, {{x_mm, 100}, 20});
    EXPECT_EQ(turn_after(3), 2) << "it was nudged";
  }
  table.set(kTurnToken, StandState::kLost);
  table.roll(2);
  table.set(kTurnToken, StandState::kSeen);
  EXPECT_EQ(turn_after(3), 3) << "it was taken away and put back";
  table.put(kTurnToken, {{900, 100}, 0});
  EXPECT_EQ(turn_after(3), 4);
  table.put(kTurnToken, {{900, -40}, 0});
  EXPECT_EQ(turn_after(3), 4) << "it is off the table";
}

TEST(TurnToken, OneThatLayThereFromTheStartDoesNothing) {
  const TableTop table;
  for (const bool photographs : {false, true}) {
    TokenWatch watch(table.battle.scenario().game());
    PoseFrame poses{.tokens = {{kTurnToken, {{100, 100}, 0}}}, .is_photograph = photographs};
    for (int frame = 0; frame < 50; ++frame) {
      poses.time_s = frame / 10.0;
      EXPECT_FALSE(watch.see(poses).next_turn);
    }
    poses.tokens[0].pose.position_mm.x = 400;
    EXPECT_EQ(watch.see(poses).next_turn, photographs);
  }
}

TEST(RangesOff, NothingIsMeasuredUntilThePointersDeclareAShot) {
  TableTop table;
  table.enter(R"({"command": "ranges", "on": false})");
  table.put(kPointer, kByRed);
  table.put(kOtherPointer, {{900, 900}, 0});
  table.lift(3, {{600, 600}, 270});
  table.roll(1);
  const Drawing before = table.drawing();
  EXPECT_THAT(table.everything(),
              AllOf(HasSubstr(R"("pairs":[])"), Not(HasSubstr("distance_mm")), Not(HasSubstr("chance"))));
  EXPECT_THAT(before.threats, IsEmpty());
  EXPECT_THAT(before.tapes, IsEmpty());
  EXPECT_THAT(before.find_unit("red")->prospect->sight_mm, IsEmpty());
  EXPECT_THAT(before.prompt, HasSubstr("by the target"));
  EXPECT_THAT(table.drawing(umpire_seat()).threats, Not(IsEmpty()));

  table.put(3, {{600, 620}, 270});
  table.put(kOtherPointer, kByWhite);
  table.roll(1);
  const Drawing after = table.drawing();
  ASSERT_THAT(after.threats, Not(IsEmpty()));
  EXPECT_THAT(after.threats[0].label, HasSubstr("11.8\" long"));
  for (const Threat& threat : after.threats) EXPECT_EQ(threat.from, "red");
  EXPECT_THAT(after.find_unit("red")->bands, IsEmpty());

  table.put(kPointer, {{670, 300}, 180});
  table.roll(1);
  EXPECT_EQ(table.token_actions.size(), 1U) << "the pointer left by Béarn declares nothing for it";
  EXPECT_THAT(table.remarks, IsEmpty());
  table.enter(R"({"command": "next_turn"})");
  EXPECT_THAT(table.drawing().threats, IsEmpty());
}

TEST(RangesOff, AShotThatWasDeclaredFromTooFarIsToldSo) {
  TableTop table;
  table.put(3, {{600, 1082}, 270});
  table.roll(0.1);
  table.enter(R"({"command": "ranges", "on": false})");
  table.enter(R"({"command": "declare", "unit": "red", "target": "white"})");
  EXPECT_EQ(table.drawing().threats.at(0).label, "30\" out of range");
}

}  // namespace
}  // namespace vedette
