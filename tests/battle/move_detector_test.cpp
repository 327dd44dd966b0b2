#include "battle/table/move_detector.h"

#include <gtest/gtest.h>

#include "tests/tracker/heap.h"

namespace vedette {
namespace {

/// One unit of two 60 by 40 mm stands side by side, watched at ten frames a second.
class Moves : public testing::Test {
 protected:
  static Game one_unit() {
    Game game;
    game.units.push_back({.id = "44th", .stands = {{.marker = 1}, {.marker = 2}}});
    game.zones.push_back({"Dead", ZoneKind::kCasualty, {{800, 0}, {900, 0}, {900, 100}, {800, 100}}});
    return game;
  }

  void wait(double seconds) {
    for (int i = 0; i < std::lround(seconds * 10); ++i) {
      for (Move& move : detector.update(poses)) moves.push_back(std::move(move));
      poses.time_s = clock_is_stuck ? poses.time_s : ++poses.frame / 10.0;
    }
  }
  Vec2& place(int index) { return poses.stands[index].pose.position_mm; }

  MoveDetector detector{one_unit()};
  PoseFrame poses{0, 0, {{1, {{100, 100}, 90}}, {2, {{160, 100}, 90}}}};
  std::vector<Move> moves;
  bool clock_is_stuck = false;
};

TEST_F(Moves, ASlideIsOneMoveFromStartToEnd) {
  wait(2);
  for (int step = 0; step < 15; ++step) {
    place(0).y = place(1).y += 10;
    wait(0.1);
  }
  wait(2);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].unit, "44th");
  EXPECT_NEAR(moves[0].distance_mm, 150, 1e-9);
  EXPECT_NEAR(moves[0].start_s, 1.9, 1e-9);
  EXPECT_NEAR(moves[0].end_s, 3.4, 1e-9);
  EXPECT_EQ(moves[0].from[1].pose.position_mm, (Vec2{160, 100}));
  EXPECT_EQ(moves[0].to[1].pose.position_mm, (Vec2{160, 250}));
}

TEST_F(Moves, StandByStandIsOneMove) {
  wait(2);
  place(0).y += 100;
  wait(10);
  place(1).y += 104;
  wait(20);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_NEAR(moves[0].distance_mm, 104, 1e-9);
}

TEST_F(Moves, TheDistanceIsThatOfTheFarthestCorner) {
  wait(2);
  poses.stands[0].pose.heading_deg = 270;
  wait(40);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_NEAR(moves[0].distance_mm, std::hypot(60, 40), 1e-9);
}

TEST_F(Moves, ANudgeAHandAndAChangeOfMindAreNone) {
  wait(2);
  place(0).x += 4;
  wait(2);
  place(0).x += 4;
  poses.stands[1].state = StandState::kHeld;
  wait(20);
  place(0).y += 80;
  wait(1);
  place(0).y -= 80;
  wait(20);
  EXPECT_TRUE(moves.empty());
  EXPECT_TRUE(detector.finish().empty());
}

TEST_F(Moves, APoseThatChangesWithinItsOwnSigmaIsNone) {
  for (StandPose& stand : poses.stands) stand.sigma_mm = 5;
  wait(2);
  for (StandPose& stand : poses.stands) stand.sigma_mm = 2;
  place(0).y = place(1).y += 11;
  wait(40);
  EXPECT_TRUE(moves.empty());
  place(0).y = place(1).y += 11;
  wait(2);
  EXPECT_EQ(moves.size(), 1U);
}

TEST_F(Moves, AnUnknownScaleHidesNoMove) {
  for (StandPose& stand : poses.stands) {
    stand.sigma_mm = std::hypot(0.5, 40);
    stand.sigma_shared_mm = 40;
    stand.sigma_scale = 0.04;
  }
  wait(2);
  place(0).y = place(1).y += 8;
  wait(2);
  poses.is_photograph = true;
  place(0).y = place(1).y += 25;
  wait(0.1);
  EXPECT_EQ(moves.size(), 2U);
}

TEST_F(Moves, AStandLaidAsideIsNoPartOfAMove) {
  wait(2);
  place(1) = {1150, 30};
  wait(10);
  place(0).y += 100;
  wait(2);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].path_mm, (std::vector<Vec2>{{100, 100}, {100, 200}}));
  place(1) = {1250, -40};
  wait(40);
  place(1) = {160, 200};
  wait(40);
  EXPECT_EQ(moves.size(), 1U);
}

TEST_F(Moves, AStandCarriedOnToTheTableHasNotMoved) {
  const StandPose late = poses.stands.back();
  poses.stands.pop_back();
  wait(2);
  poses.stands.push_back(late);
  for (int step = 0; step < 10; ++step) {
    place(1).y += 20;
    wait(0.1);
  }
  wait(20);
  EXPECT_TRUE(moves.empty());
}

TEST_F(Moves, AMoveStillOpenAtTheEndIsGiven) {
  wait(2);
  place(0).y += 50;
  wait(0.5);
  EXPECT_TRUE(moves.empty());
  ASSERT_EQ(detector.finish().size(), 1U);
}

TEST_F(Moves, HalfAMinuteBetweenStandsIsStillOneMove) {
  wait(2);
  place(0).y += 100;
  wait(30);
  place(1).y += 100;
  wait(40);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].path_mm, (std::vector<Vec2>{{130, 100}, {130, 200}}));
}

TEST_F(Moves, ThePathFollowsASlideRoundACorner) {
  wait(2);
  for (int step = 0; step < 20; ++step) {
    for (const int index : {0, 1}) place(index) = place(index) + (step < 10 ? Vec2{0, 10} : Vec2{10, 0});
    wait(0.1);
  }
  wait(2);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].path_mm, (std::vector<Vec2>{{130, 100}, {130, 200}, {230, 200}}));
}

TEST_F(Moves, NothingOfAFlightIsInThePath) {
  wait(2);
  // The start and the end of a flight are too low to be told from the ground.
  for (int step = 0; step < 20; ++step) {
    for (const int index : {0, 1}) place(index) = place(index) + (step < 10 ? Vec2{20, 10} : Vec2{-20, 10});
    poses.lifted = step > 3 && step < 16 ? poses.stands : std::vector<StandPose>();
    wait(0.1);
  }
  wait(2);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].path_mm, (std::vector<Vec2>{{130, 100}, {130, 300}}));
}

TEST_F(Moves, TimeInTheAirIsNoTimeAtRest) {
  wait(2);
  const std::vector<StandPose> at_rest = poses.stands;
  for (const int index : {0, 1}) place(index).x += 7;
  const std::vector<StandPose> just_off_the_ground = poses.stands;
  wait(0.1);
  poses.lifted = poses.stands;
  for (StandPose& stand : poses.stands) stand.state = StandState::kHeld;
  wait(3);
  poses.lifted.clear();
  poses.stands = just_off_the_ground;
  wait(0.1);
  poses.stands = at_rest;
  wait(40);
  EXPECT_TRUE(moves.empty());
}

TEST_F(Moves, AStandLastSeenInTheAirDoesNotEndAMoveThere) {
  wait(2);
  place(0).y += 100;
  place(1).y += 300;
  wait(0.1);
  poses.stands[1].state = StandState::kHeld;
  wait(40);
  poses.stands[1] = {2, {{160, 200}, 90}};
  wait(40);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_NEAR(moves[0].distance_mm, 100, 1e-9);
}

TEST_F(Moves, AStandTakenAwayHoldsNoMoveOpenAndMakesNoneWhenPutBack) {
  wait(2);
  poses.stands[1].state = StandState::kLost;
  wait(60);
  poses.stands[1] = {2, {{175, 100}, 90}};
  wait(40);
  EXPECT_TRUE(moves.empty());
  poses.stands[1].state = StandState::kLost;
  wait(60);
  place(0).y += 100;
  wait(2);
  EXPECT_EQ(moves.size(), 1U);
  poses.stands[1] = {2, {{160, 200}, 90}};
  wait(40);
  EXPECT_EQ(moves.size(), 1U);
}

TEST_F(Moves, TheWayToTheCasualtiesIsNoPartOfAMove) {
  wait(2);
  place(0).y += 100;
  place(1) = {850, 50};
  wait(3);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_NEAR(moves[0].distance_mm, 100, 1e-9);
  place(1) = {870, 70};
  wait(40);
  place(1) = {160, 200};
  wait(40);
  EXPECT_EQ(moves.size(), 1U);
}

TEST_F(Moves, AClockThatJumpsEitherWayBetweenTwoStandsLeavesOneMove) {
  poses.frame = 100000;
  for (const int frames : {36000, -72000}) {
    moves.clear();
    wait(2);
    place(0).y += 100;
    wait(3);
    poses.frame += frames;
    wait(3);
    place(1).y += 100;
    wait(2);
    ASSERT_EQ(moves.size(), 1U);
    EXPECT_NEAR(moves[0].distance_mm, 100, 1e-9);
    EXPECT_NEAR(moves[0].end_s, poses.time_s - 2, 0.01);
    EXPECT_NEAR(moves[0].end_s - moves[0].start_s, 7, 1.1);
  }
}

TEST_F(Moves, AMoveEndsThoughTheClockHasStuck) {
  wait(2);
  clock_is_stuck = true;
  place(0).y = place(1).y += 100;
  wait(6);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_LE(moves[0].end_s, poses.time_s);
}

TEST_F(Moves, AStandMovedWhileNoPicturesCameIsNotTakenForOnePutBack) {
  wait(2);
  poses.time_s = (poses.frame += 3000) / 10.0;
  place(0).y += 100;
  wait(40);
  EXPECT_EQ(moves.size(), 1U);
}

TEST_F(Moves, ATimeLapseFilmKeepsItsOwnPace) {
  for (int frame = 0; frame < 10; ++frame) {
    if (frame == 4) place(0).y += 100;
    poses.time_s = 10.0 * frame;
    for (const Move& move : detector.update(poses)) moves.push_back(move);
  }
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].start_s, 30);
  EXPECT_EQ(moves[0].end_s, 40);
}

TEST_F(Moves, AStandThatNeverComesToRestTakesNoMoreMemory) {
  const auto fidget = [&](int seconds) {
    for (int frame = 0; frame < 10 * seconds; ++frame) {
      place(0).y = 200 + 10 * (frame % 2);
      wait(0.1);
    }
  };
  wait(2);
  fidget(600);
  const long before = test::bytes_in_use();
  fidget(6 * 3600);
  EXPECT_LE(test::bytes_in_use(), before);
  wait(40);
  EXPECT_EQ(moves.size(), 1U);
}

TEST_F(Moves, EachPhotographEndsAMove) {
  poses.is_photograph = true;
  for (int photograph = 0; photograph < 3; ++photograph) {
    wait(0.1);
    place(0).y += 70;
  }
  ASSERT_EQ(moves.size(), 2U);
  EXPECT_NEAR(moves[1].distance_mm, 70, 1e-9);
}

}  // namespace
}  // namespace vedette
