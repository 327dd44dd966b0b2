#include <gmock/gmock.h>

#include "tests/rules/tabletop.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kMacDuff = "macduff-2012";

Tabletop macduff_apart(const std::string& a, const std::string& b, double gap_in) {
  return std::move(Tabletop(kMacDuff).facing(a, b, inches(gap_in)));
}

TEST(MacDuff, RangesAndArcs) {
  EXPECT_EQ(bands_of(kMacDuff, "infantry"), "half 4, full 8");
  EXPECT_EQ(bands_of(kMacDuff, "infantry weapon=rifle"), "half 8, full 16");
  EXPECT_EQ(bands_of(kMacDuff, "horse-artillery"),
            "canister half 8, shot half 12, canister full 16, shot full 24");
  EXPECT_EQ(bands_of(kMacDuff, "foot-artillery"),
            "canister half 8, canister full 16, shot half 16, shot full 32");
  EXPECT_EQ(bands_of(kMacDuff, "foot-artillery weapon=heavy-gun"),
            "canister half 8, canister full 16, shot half 24, shot full 48");
  EXPECT_EQ(macduff_apart("infantry", "infantry", 4).plan().half_arc_deg, 45);
  EXPECT_EQ(macduff_apart("infantry formation=square", "infantry", 4).plan().half_arc_deg, 180);
  EXPECT_FALSE(
      Tabletop(kMacDuff).enfilading("infantry", "infantry formation=square", 100).answers().enfilade);
}

TEST(MacDuff, DiceAndScores) {
  for (const auto& [a, b, range_in, dice, hit_on] : {std::tuple("infantry figures=14", "infantry", 4, 3, 4),
                                                     {"infantry figures=15", "infantry", 8, 4, 5},
                                                     {"infantry disordered", "infantry", 4, 2, 5},
                                                     {"infantry", "cavalry formation=skirmish", 4, 2, 5},
                                                     {"infantry", "foot-artillery", 4, 2, 5},
                                                     {"foot-artillery figures=7", "infantry", 8, 3, 4},
                                                     {"foot-artillery figures=7", "infantry", 32, 2, 5},
                                                     {"infantry figures=2", "infantry", 4, 0, 0}}) {
    const Answers answers = macduff_apart(a, b, range_in).answers();
    EXPECT_EQ(std::pair(answers.dice, answers.hit_on), std::pair(dice, hit_on)) << a << " at " << b;
  }
  EXPECT_EQ(macduff_apart("infantry", "cavalry", 4).across("wall", 320).answers().hit_on, 5);
  EXPECT_EQ(
      macduff_apart("infantry", "cavalry", 4).across("wall", 320, 0, R"("fortified": true)").answers().hit_on,
      6);
  EXPECT_NEAR(macduff_apart("infantry", "infantry formation=column", 4).answers().expected_hits, 2 * 4 / 6.0,
              1e-12);
  EXPECT_NEAR(macduff_apart("foot-artillery", "infantry formation=mass", 4).answers().expected_hits,
              2 * 4 / 6.0 * 1.5, 1e-12);
  EXPECT_THAT(macduff_apart("foot-artillery", "infantry formation=mass figures=40", 4)
                  .send("fire unit=a target=b rolls=[6,3,4]"),
              HasSubstr("3 hits"));
}

TEST(MacDuff, TakesTheBetterOfCanisterAndShotAndCanisterOnATie) {
  Tabletop tie = macduff_apart("foot-artillery", "infantry", 12);
  EXPECT_EQ(tie.answers().band, "full");
  EXPECT_THAT(tie.why(), HasSubstr("or shot in the half band: 1 die hitting on 4"));
  EXPECT_THAT(tie.send("fire unit=a target=b name=shot rolls=[6]"), HasSubstr("2 hits"));
  EXPECT_EQ(macduff_apart("foot-artillery figures=3", "infantry", 12).answers().band, "half");
  EXPECT_EQ(macduff_apart("foot-artillery figures=3 formation=limbered", "infantry", 12).answers().band,
            "half");
}

TEST(MacDuff, MovesAndCharges) {
  for (const auto& [words, move_in, figures] : {std::tuple("infantry", 12, 8),
                                                {"spearmen formation=column", 16, 8},
                                                {"cavalry formation=column", 24, 8},
                                                {"light-cavalry", 24, 8},
                                                {"foot-artillery marks.changed_formation", 8, 4},
                                                {"horse-artillery marks.fired", 20, 4},
                                                {"infantry marks.turns_made=2", 4, 8},
                                                {"infantry disordered marks.turns_made=2", 12, 8}}) {
    Tabletop table = macduff_apart(words, "infantry", 8);
    EXPECT_NEAR(table.plan().move_mm, inches(move_in), 1e-9) << words;
    EXPECT_EQ(table.state("a").figures, figures) << words;
  }
  EXPECT_EQ(longest_charge(kMacDuff, "infantry", "stream"), 8);
  EXPECT_EQ(longest_charge(kMacDuff, "infantry", "woods"), 11);
  EXPECT_EQ(longest_charge(kMacDuff, "cavalry", "rough"), 0);
  EXPECT_EQ(longest_charge(kMacDuff, "cavalry formation=skirmish", "rough"), 24);
  EXPECT_EQ(longest_charge(kMacDuff, "infantry formation=square"), 0);
  const auto about_turn = [](const std::string& words, double gap_in) {
    return Tabletop(kMacDuff)
        .unit("a", words, {{500, 200}, 270})
        .unit("b", "infantry", {{500, 240 + inches(gap_in)}, 270})
        .answers()
        .charge_chance;
  };
  EXPECT_EQ(about_turn("infantry", 8), 1);
  EXPECT_EQ(about_turn("infantry", 8.01), 0);
  EXPECT_EQ(about_turn("infantry disordered", 12), 1);

  Tabletop table = macduff_apart("infantry", "infantry", 6);
  table.across("rough", 230, 240).send("next_turn");
  EXPECT_THAT(table.move("a", {0, inches(5)}), Not(HasSubstr("must stop")));
  EXPECT_EQ(table.state("a").mark("disordered"), 1);
  EXPECT_THAT(table.move("a", {0, 1}), HasSubstr("must stop 1\" short"));
}

TEST(MacDuff, MeleeMatchesFrontRanksAndFightsTiesAgain) {
  EXPECT_THAT(macduff_apart("infantry figures=24", "infantry figures=12", 0).melee(),
              ElementsAre(6, 1, 6, 0));
  EXPECT_THAT(macduff_apart("cavalry quality=elite figures=24",
                            "infantry quality=militia formation=column figures=20", 0)
                  .melee(),
              ElementsAre(5, 3, 5, 0));
  EXPECT_THAT(macduff_apart("cavalry marks.front_rank=1", "infantry formation=square", 0).melee(),
              ElementsAre(1, 0, 1, 0));
  EXPECT_THAT(macduff_apart("infantry marks.fired", "infantry", 0).across("wall", 220).melee(),
              ElementsAre(4, 0, 4, 1));
  // One pair at +1: 21 rolls of 36 win and 10 lose, and the other 5 are rolled again.
  EXPECT_NEAR(figure(macduff_apart("infantry figures=2", "infantry figures=2", 0).odds("melee", "a", "b"),
                     "win_chance"),
              21 / 31.0, 1e-12);
  EXPECT_NEAR(
      figure(macduff_apart("infantry marks.fired", "infantry", 0).odds("melee", "a", "b"), "win_chance"), 0.5,
      1e-12);

  Tabletop table = macduff_apart("infantry", "infantry", 0);
  EXPECT_THAT(table.send("melee unit=a target=b rolls=[3,3,3,3] target_rolls=[1,3,4,5]"),
              HasSubstr("a beat b, by 2 hits to 1"));
  EXPECT_EQ(table.state("b").mark("disordered"), 1);
  EXPECT_TRUE(table.state("b").must_move);
  EXPECT_NEAR(figure(table.odds("orders"), "pass_chance"), 4 / 6.0, 1e-12);
}

TEST(MacDuff, MoraleGoesByTheShareLostToOneShot) {
  for (const auto& [quality, retires_at, routs_at] :
       {std::tuple("militia", 10, 20), {"regular", 15, 30}, {"elite", 20, 40}}) {
    const std::string words = std::string("infantry figures=60 quality=") + quality;
    for (const auto& [lost, outcome] : {std::pair(retires_at - 1, "holds"),
                                        {retires_at, "retires"},
                                        {routs_at - 1, "retires"},
                                        {routs_at, "routs"}}) {
      Tabletop table = macduff_apart(words, "infantry", 4);
      table.send("casualties unit=a hits=" + std::to_string(lost));
      EXPECT_EQ(figure(table.odds("morale"), outcome), 1) << quality << " losing " << lost;
    }
  }
  // One die at 8 figures: only the double hit takes a quarter.
  EXPECT_NEAR(
      figure(macduff_apart("infantry figures=4", "infantry", 4).odds("fire", "a", "b"), "morale:retires"),
      1 / 6.0, 1e-12);
}

TEST(MacDuff, OrdersReactionEvadingAndRallying) {
  EXPECT_NEAR(figure(macduff_apart("infantry", "infantry", 4).odds("orders"), "stands"), 1 / 6.0, 1e-12);
  const Odds worst = macduff_apart("cavalry disordered marks.engaged", "infantry", 4).odds("orders");
  EXPECT_NEAR(figure(worst, "retreats"), 1 / 6.0, 1e-12);
  EXPECT_NEAR(figure(worst, "charges"), 2 / 6.0, 1e-12);
  EXPECT_NEAR(figure(macduff_apart("infantry", "infantry", 4).odds("reaction"), "pass_chance"), 5 / 6.0,
              1e-12);
  EXPECT_FALSE(macduff_apart("cavalry", "infantry", 4).odds("evade").possible);

  Tabletop table = macduff_apart("light-cavalry weapon=musket", "infantry", 4);
  EXPECT_THAT(table.send("fire unit=a target=b hits=0"), HasSubstr("b: may charge, or fire back"));
  EXPECT_EQ(table.state("a").mark("engaged"), 1);
  table.send("next_turn");
  EXPECT_THAT(table.send("roll name=evade unit=a"), HasSubstr("must move 24\""));
  EXPECT_EQ(table.answers().hit_on, 5);
  table.send("roll name=rally unit=a");
  EXPECT_EQ(table.state("a").mark("disordered"), 0);
  EXPECT_FALSE(table.answers().can_fire);
}

TEST(MacDuff, AGeneralTakesBackHitsAtHisOwnRisk) {
  for (const auto& [roll, figures] : {std::pair(1, 5), {2, 5}, {3, 5}, {4, 6}, {5, 6}, {6, 7}}) {
    Tabletop table = macduff_apart("infantry", "infantry", 4);
    table.unit("a-general", "general", {{500, 155}, 90}).send("casualties unit=a hits=3");
    EXPECT_NEAR(figure(table.odds("generals-rally"), "two"), 1 / 6.0, 1e-12);
    table.send("roll name=generals-rally unit=a total=" + std::to_string(roll));
    EXPECT_EQ(table.state("a").figures, figures);
    EXPECT_EQ(table.state("a-general").status == UnitStatus::kLost, roll == 1);
  }
}

TEST(MacDuff, OrdersClearAnEngagementWhateverTheirResult) {
  for (const auto& [type, roll] :
       {std::pair("infantry", "6"), {"infantry", "2"}, {"cavalry", "2"}, {"cavalry", "1"}}) {
    Tabletop table = macduff_apart(std::string(type) + " disordered marks.engaged", "infantry", 4);
    table.send(std::string("roll name=orders unit=a total=") + roll);
    EXPECT_EQ(table.state("a").mark("engaged"), 0) << type << " rolling " << roll;
  }
}

TEST(MacDuff, CardsActivateSidesAndHalfAnArmyConcedes) {
  Tabletop table = macduff_apart("infantry", "infantry", 4);
  for (const int place : {2, 3, 4, 5, 6})
    table.unit("a" + std::to_string(place), "infantry", {{500.0 + 100 * place, 200}, 90});
  table.send("initiative values.card=7S");
  EXPECT_EQ(active_side(table.scenario(), table.game()), "Blue");
  EXPECT_THAT(table.move("a", {0, 10}), HasSubstr("while it was the turn of Blue"));
  table.send("initiative values.card=7H");
  EXPECT_EQ(active_side(table.scenario(), table.game()), "Red");
  table.send("casualties unit=a2 hits=8");
  table.send("casualties unit=a4 hits=8");
  EXPECT_FALSE(table.game().victory);
  table.send("casualties unit=a3 hits=8");
  EXPECT_EQ(table.game().victory.value().side, "Blue");
}

}  // namespace
}  // namespace vedette::test
