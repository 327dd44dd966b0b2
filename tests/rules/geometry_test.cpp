// The measuring that is common to all rule sets, and its close calls.

#include <gmock/gmock.h>

#include "rules/measuring/survey.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Tabletop from_centre() { return Tabletop("one-brain-cell"); }
Tabletop from_front() { return Tabletop(source_path("tests/rules/to_the_nearest.json").generic_string()); }
Tabletop lines_apart(double gap_mm = 200) {
  return std::move(from_front().facing("militia", "militia", gap_mm));
}

TEST(Footprint, FrontRunsThroughTheForemostCornerAndSpansAllStands) {
  Tabletop table = from_front();
  table.unit("a", "militia", {{500, 200}, 90}, 2).stand(2).pose.position_mm = {550, 210};
  const UnitPlan plan = table.plan();
  EXPECT_LT(distance(plan.front_mm.from, {440, 230}), 1e-9);
  EXPECT_LT(distance(plan.front_mm.to, {580, 230}), 1e-9);
  EXPECT_LT(distance(plan.centre_mm, {510, 205}), 1e-9);
}

TEST(Footprint, FacingIsTheCircularMeanUnlessHeadingsCancel) {
  const auto facing_deg = [](double first_deg, double second_deg) {
    Tabletop table = from_front();
    table.unit("a", "militia", {{500, 200}, first_deg}, 2).stand(2).pose.heading_deg = second_deg;
    return table.plan().facing_deg;
  };
  EXPECT_NEAR(facing_deg(350, 30), 10, 1e-9);
  EXPECT_NEAR(facing_deg(10, 166), 88, 1e-9);  // The mean vector is 0.208 long,
  EXPECT_NEAR(facing_deg(10, 168), 10, 1e-9);  // and here 0.191.
}

TEST(Pairs, LeaveOutLeadersLostStandsAndEmptyUnits) {
  Tabletop table = lines_apart();
  table.unit("b-leader", "leader", {{500, 280}, 90}).unit("b-empty", "militia figures=0", {{500, 330}, 90});
  table.unit("b-lost", "militia", {{500, 380}, 90}).stand(5).state = StandState::kLost;
  EXPECT_EQ(table.measurer().pairs().size(), 2U);
  EXPECT_FALSE(table.answers().blocked);
  table.stand(5).state = StandState::kHeld;
  EXPECT_TRUE(table.answers().blocked);
}

TEST(Range, ExactlyOnALimitIsInsideIt) {
  EXPECT_EQ(lines_apart(inches(6) + 5e-7).answers().band, "half");
  EXPECT_EQ(lines_apart(inches(6) + 2e-6).answers().band, "full");
  EXPECT_EQ(lines_apart(inches(12) + 2e-6).answers().band, "");
}

TEST(ChargePath, IsTheMiddleOfARunAcrossSeveralStands) {
  Tabletop table = from_front();
  table.unit("a", "militia", {{500, 200}, 90}, 3).unit("b", "militia", {{540, 400}, 270}, 3);
  EXPECT_LT(distance(table.pair().charge_path.from, {520, 220}), 1e-6);
  EXPECT_LT(distance(table.pair().charge_path.to, {520, 380}), 1e-6);
}

TEST(Gap, IsZeroBetweenStandsThatCrossWithNoCornerInside) {
  Tabletop table = from_front();
  table.unit("a", "militia", {{500, 200}, 90}).unit("b", "militia", {{500, 200}, 0});
  EXPECT_EQ(table.pair().gap_mm, 0);
  EXPECT_EQ(table.answers().charge_chance, 1);
}

TEST(Arc, HoldsATargetWhoseCornerIsOnItsEdgeOrWhoseCornersAreAllOutside) {
  const auto in_arc = [](Vec2 centre) {
    return from_front()
        .unit("a", "militia", {{500, 200}, 90})
        .unit("b", "militia", {centre, 270})
        .answers()
        .in_arc;
  };
  EXPECT_TRUE(in_arc({630, 300}));
  EXPECT_FALSE(in_arc({630.001, 300}));
  EXPECT_TRUE(in_arc({500, 205}));
  EXPECT_FALSE(in_arc({500, 100}));
}

TEST(Enfilade, NeedsTheLineOfTheTargetsFrontToMeetTheShootersFront) {
  const auto enfilade = [](double x_mm) {
    return from_front()
        .unit("a", "militia", {{500, 200}, 90})
        .unit("b", "militia", {{x_mm, 400}, 0})
        .answers()
        .enfilade;
  };
  EXPECT_TRUE(enfilade(510));
  EXPECT_FALSE(enfilade(510.001));
}

TEST(Enfilade, IsNotHadByAFrontThatLiesAlongTheTargets) {
  EXPECT_FALSE(lines_apart(0).answers().enfilade);
  EXPECT_FALSE(from_front()
                   .unit("a", "militia", {{500, 200}, 90})
                   .unit("b", "militia", {{700, 200}, 90})
                   .answers()
                   .enfilade);
  EXPECT_THAT(too_close(lines_apart(0).sigmas(0.3, 0.3).pair()), Contains("enfilade"));
}

TEST(LineOfFire, DoesNotCrossAnOutlineThatItEndsOn) {
  // The two fronts are at 220 and 420.
  EXPECT_FALSE(lines_apart().across("woods", 300, 420).answers().blocked);
  EXPECT_FALSE(lines_apart().across("woods", 220, 300).answers().blocked);
  EXPECT_TRUE(lines_apart().across("woods", 300, 419.999).answers().blocked);
  EXPECT_TRUE(lines_apart().across("woods", 220.001, 300).answers().blocked);
  EXPECT_THAT(too_close(lines_apart().across("woods", 300, 420).sigmas(0.3, 0).pair()),
              Contains("line_of_fire"));
}

TEST(LineOfFire, DoesNotSlipBetweenTheStandsOfAThirdUnit) {
  Tabletop table = lines_apart();
  table.unit("a2", "militia", {{500, 320}, 90}, 2);
  table.stand(3).pose.position_mm.x = 400;
  table.stand(4).pose.position_mm.x = 600;
  EXPECT_TRUE(table.answers().blocked);
  EXPECT_EQ(table.answers().charge_chance, 0);
  EXPECT_THAT(table.why(), HasSubstr("blocked by a2"));
}

TEST(LineOfFire, IsBlockedByTwoEdgesOfAWoodButNotByOneOrByAGraze) {
  for (const char* kind : {"woods", "building", "town", "hill"})
    EXPECT_TRUE(lines_apart().across(kind, 300, 350).answers().blocked) << kind;
  for (const char* kind : {"rough", "water", "bridge", "ford"})
    EXPECT_FALSE(lines_apart().across(kind, 300, 350).answers().blocked) << kind;
  EXPECT_FALSE(lines_apart().across("woods", 300, 500).answers().blocked);
  EXPECT_FALSE(lines_apart().terrain("woods", {{500, 300}, {600, 250}, {600, 350}}).answers().blocked);
  EXPECT_FALSE(
      lines_apart().terrain("woods", {{500, 250}, {600, 250}, {600, 350}, {500, 350}}).answers().blocked);
  EXPECT_TRUE(
      lines_apart().terrain("woods", {{500, 250}, {550, 300}, {500, 350}, {450, 300}}).answers().blocked);
  const std::vector<Vec2> horseshoe{{400, 150}, {700, 150}, {700, 500}, {400, 500},
                                    {400, 400}, {600, 400}, {600, 250}, {400, 250}};
  EXPECT_TRUE(lines_apart().terrain("woods", horseshoe).answers().blocked);
}

TEST(LineOfFire, PassesOverAHillFromOneAtLeastAsHigh) {
  const auto blocked = [](const std::string& own_height) {
    Tabletop table = lines_apart();
    table.across("hill", 300, 350, R"("height_mm": 40)")
        .across("hill", 150, 200, R"("height_mm": )" + own_height);
    EXPECT_EQ(table.answers("b", "a").blocked, table.answers().blocked);
    return table.answers().blocked;
  };
  EXPECT_FALSE(blocked("40"));
  EXPECT_TRUE(blocked("39"));
}

TEST(Cover, NeedsATouchAndForALineACrossing) {
  for (const char* kind : {"hedge", "wall", "fortification"})
    EXPECT_TRUE(lines_apart().across(kind, 415).answers().cover) << kind;
  for (const char* kind : {"fence", "stream", "road"})
    EXPECT_FALSE(lines_apart().across(kind, 415).answers().cover) << kind;
  EXPECT_FALSE(lines_apart().across("hedge", 414.99).answers().cover);
  EXPECT_FALSE(lines_apart().across("hedge", 462).answers().cover);
  EXPECT_TRUE(lines_apart().across("woods", 465, 600).answers().cover);
  EXPECT_FALSE(lines_apart().across("woods", 465.01, 600).answers().cover);
  EXPECT_FALSE(lines_apart().across("rough", 300, 600).answers().cover);
}

TEST(Terrain, CanSetItsOwnGoingCoverAndSight) {
  EXPECT_FALSE(lines_apart().across("woods", 300, 350, R"("blocks_sight": false)").answers().blocked);
  EXPECT_TRUE(lines_apart().across("wall", 300, 0, R"("blocks_sight": true)").answers().blocked);
  EXPECT_FALSE(lines_apart().across("wall", 417, 0, R"("blocks_sight": true)").answers().blocked);
  EXPECT_TRUE(lines_apart().across("rough", 300, 600, R"("cover": true)").answers().cover);
  EXPECT_EQ(lines_apart().across("woods", 300, 350, R"("going": "open")").answers().charge_chance, 1);
  EXPECT_EQ(lines_apart(100).across("hedge", 300, 0, R"("going": "impassable")").answers().charge_chance, 0);
}

TEST(Terrain, WaterIsCrossedOnlyByABridgeOrAFord) {
  EXPECT_EQ(lines_apart().across("water", 300, 350).answers().charge_chance, 0);
  EXPECT_EQ(lines_apart().across("water", 300, 350).across("bridge", 290, 360).answers().charge_chance, 1);
  EXPECT_EQ(lines_apart().across("water", 300, 350).across("bridge", 290, 340).answers().charge_chance, 0);
  EXPECT_EQ(lines_apart().across("stream", 300).across("bridge", 290, 310).answers().charge_chance, 1);
  EXPECT_EQ(lines_apart().across("water", 300, 320).across("ford", 300, 320).answers().charge_chance, 0);
  EXPECT_EQ(lines_apart(120).across("water", 300, 320).across("ford", 300, 320).answers().charge_chance, 1);
}

TEST(Terrain, OverlappingBadGoingAndAWindingHedgeEachCountOnce) {
  const auto table = [] { return std::move(from_centre().facing("regulars", "regulars", 200)); };
  EXPECT_EQ(table().across("woods", 250, 300).across("rough", 270, 330).answers().charge_chance,
            table().across("rough", 250, 330).answers().charge_chance);
  EXPECT_EQ(table().terrain("hedge", {{400, 250}, {600, 270}, {400, 290}}).answers().charge_chance,
            table().across("hedge", 250).answers().charge_chance);
}

TEST(Contact, NamesTheFaceThatIsTouched) {
  const auto face = [](Pose centre) {
    Tabletop table = from_front();
    table.unit("a", "militia", centre).unit("b", "militia", {{500, 500}, 90});
    return contact_face(table.measurer().field(), 0, 1);
  };
  EXPECT_EQ(face({{500, 545}, 270}), "front");
  EXPECT_EQ(face({{500, 546}, 270}), "");
  EXPECT_EQ(face({{450, 500}, 0}), "left");
  EXPECT_EQ(face({{550, 500}, 180}), "right");
  EXPECT_EQ(face({{520, 460}, 90}), "rear");
}

TEST(CloseCalls, AreNeverMadeOfExactPosesOrFarFromALimit) {
  EXPECT_THAT(too_close(lines_apart(inches(6)).pair()), IsEmpty());
  EXPECT_THAT(too_close(lines_apart(inches(6) + 3).sigmas(1, 0.1).pair()), IsEmpty());
}

TEST(CloseCalls, GiveBothOutcomesOfARange) {
  Tabletop table = lines_apart(inches(6) + 2.5);
  const Pair& pair = table.sigmas(1, 0.1).pair();
  EXPECT_THAT(too_close(pair), ElementsAre("band", "dice", "expected_hits"));
  EXPECT_EQ(pair.answers.dice, 4);
  ASSERT_EQ(pair.close_calls.size(), 1U);
  EXPECT_EQ(pair.close_calls[0].otherwise.dice, 6);
  EXPECT_NEAR(pair.close_calls[0].margin_mm, 2.5, 0.2);
  EXPECT_THAT(table.why(), HasSubstr("too close to call"));
}

TEST(CloseCalls, AnErrorOfHeadingGrowsWithDistance) {
  const auto fields = [](double beyond_mm) {
    return too_close(from_front()
                         .unit("a", "artillery", {{500, 200}, 90})
                         .unit("b", "militia", {{1030 + beyond_mm, 700}, 270})
                         .sigmas(0, 0.5)
                         .pair());
  };
  EXPECT_THAT(fields(15), Contains("in_arc"));
  EXPECT_THAT(fields(15), Contains("can_fire"));
  EXPECT_THAT(fields(20), IsEmpty());
}

TEST(CloseCalls, CoverEachOfTheOtherLimits) {
  EXPECT_THAT(too_close(lines_apart().across("hedge", 414.5).sigmas(0.5, 0).pair()), Contains("cover"));
  EXPECT_THAT(too_close(lines_apart(inches(10) + 0.5).sigmas(0.5, 0).pair()), ElementsAre("charge_chance"));
  EXPECT_THAT(too_close(lines_apart().unit("a2", "militia", {{530.5, 320}, 90}).sigmas(0.5, 0).pair()),
              Contains("line_of_fire"));
  EXPECT_THAT(too_close(lines_apart().unit("a2", "militia", {{529.5, 320}, 90}).sigmas(0.5, 0).pair()),
              Contains("line_of_fire"));
  EXPECT_THAT(too_close(lines_apart().unit("a2", "militia", {{520, 320}, 90}).sigmas(0.5, 0).pair()),
              Not(Contains("line_of_fire")));
  Tabletop flank = from_front();
  flank.unit("a", "militia", {{500, 200}, 90}).unit("b", "militia", {{511, 420}, 0}).sigmas(0, 0.3);
  EXPECT_THAT(too_close(flank.pair()), Contains("enfilade"));
  Tabletop brow = lines_apart();
  brow.across("hill", 300, 350).across("hill", 150, 199.5).sigmas(0.5, 0);
  EXPECT_THAT(too_close(brow.pair()), Contains("line_of_fire"));
}

TEST(CloseCalls, EitherOfTwoStandsAlmostAsNearMayBeTheOneAimedAt) {
  Tabletop table = from_front();
  table.unit("a", "militia", {{500, 200}, 90}).unit("b", "militia", {{500, 420}, 270}, 2).sigmas(0.5, 0);
  table.stand(2).pose.position_mm.x = 625.3;
  table.stand(3).pose.position_mm.x = 375;
  table.terrain("building", {{530, 280}, {620, 280}, {620, 330}, {530, 330}});
  EXPECT_TRUE(table.answers().can_fire);
  EXPECT_THAT(too_close(table.pair()), Contains("can_fire"));
  EXPECT_THAT(too_close(table.pair()), Contains("charge_chance"));
}

TEST(CloseCalls, OverheadFireHangsOnWhoIsOnTheHill) {
  const auto fields = [](double hill_ends_mm) {
    Tabletop table = from_centre();
    table.facing("artillery", "regulars", 300)
        .unit("a2", "regulars", {{500, 300}, 90})
        .across("hill", 150, hill_ends_mm);
    return too_close(table.sigmas(0.5, 0).pair());
  };
  for (const double hill_ends_mm : {199.7, 200.3, 299.7, 300.3})
    EXPECT_THAT(fields(hill_ends_mm), Contains("can_fire")) << hill_ends_mm;
  EXPECT_THAT(fields(250), IsEmpty());
}

TEST(CloseCalls, ALongWheelMagnifiesAnErrorOfPosition) {
  // A quarter turn of 120 mm takes a move of 377 mm, which is 4 mm short of 15".
  const auto fields = [](double sigma_mm) {
    Tabletop table = from_centre();
    table.unit("a", "regulars", {{500, 200}, 90}, 2).unit("b", "regulars", {{700, 199.99}, 90});
    return too_close(table.sigmas(sigma_mm, 0).pair());
  };
  EXPECT_THAT(fields(0.5), Contains("charge_chance"));
  EXPECT_THAT(fields(0.1), Not(Contains("charge_chance")));
}

TEST(CloseCalls, AGapBetweenAlmostParallelSidesMayLieAtEitherEnd) {
  // The target stands in a lane 100 mm wide, so the gap is before it or behind it.
  const auto lane = [](double far_end_wider_mm) {
    Tabletop table = from_centre();
    table.unit("a", "regulars", {{500, 200}, 90}, 2).unit("b", "regulars", {{500, 420}, 270});
    table.unit("b2", "regulars", {{430, 420}, 0}, 3);
    table.terrain("building", {{550, 330}, {600, 330}, {600, 510}, {550 + far_end_wider_mm, 510}});
    return std::move(table.sigmas(0.3, 0));
  };
  for (const double wider_mm : {-5.0, -0.3, 0.3, 5.0}) {
    Tabletop table = lane(wider_mm);
    EXPECT_EQ(table.answers().blocked, wider_mm > 0);
    EXPECT_EQ(testing::Value(too_close(table.pair()), Contains("line_of_fire")), std::abs(wider_mm) < 1)
        << wider_mm;
  }
}

TEST(CloseCalls, AChargeBetweenParallelLinesMayRunFromEitherEnd) {
  Tabletop table = lines_apart();
  table.terrain("hedge", {{520, 300}, {600, 300}}).sigmas(0.2, 0.3);
  EXPECT_EQ(table.answers().charge_chance, 1);
  EXPECT_THAT(too_close(table.pair()), ElementsAre("charge_chance"));
}

}  // namespace
}  // namespace vedette::test
