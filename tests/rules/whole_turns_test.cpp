// What happens when: what one action forbids of the next, what lapses, and what a correction gives back.

#include <gmock/gmock.h>

#include "model/error.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The players keep the turns.
Tabletop in_turn_two(const std::string& rules, const std::string& a, const std::string& b, double gap_in,
                     const std::string& more = "") {
  Tabletop table(rules, more);
  table.facing(a, b, inches(gap_in)).send("next_turn");
  return table;
}

TEST(WholeTurns, AUnitFiresOnceATurn) {
  for (const auto& [rules, type] : {std::pair("one-brain-cell", "regulars"),
                                    {"awi-1812", "militia"},
                                    {"macduff-2012", "infantry"},
                                    {"model-major-general", "infantry"}}) {
    SCOPED_TRACE(rules);
    Tabletop table = in_turn_two(rules, type, type, 6);
    EXPECT_THAT(table.send("fire unit=a target=b hits=0"), Not(HasSubstr("already")));
    EXPECT_FALSE(table.answers().can_fire);
    EXPECT_THROW(table.send("fire unit=a target=b seed=1"), InputError);
    EXPECT_THAT(table.send("fire unit=a target=b hits=0"), HasSubstr("had already fired"));
    table.send("next_turn");
    EXPECT_TRUE(table.answers().can_fire);
  }
}

TEST(WholeTurns, AnOrderToFallBackLapsesAndNeverMakesAnAdvanceARetreat) {
  Tabletop table = in_turn_two("one-brain-cell", "regulars figures=7 full_figures=12", "regulars", 12);
  table.send("roll name=morale unit=a total=9");
  EXPECT_EQ(table.answers().charge_chance, 0);
  EXPECT_THAT(table.move("a", {0, 30}), HasSubstr("a moved"));
  table.send("next_turn");
  EXPECT_FALSE(table.state("a").must_move);
  EXPECT_THAT(table.move("a", {0, -30}), HasSubstr("a moved"));
}

TEST(WholeTurns, ADeclaredChargeThatFallsShortIsStillACharge) {
  Tabletop table = in_turn_two("one-brain-cell", "regulars", "regulars", 9);
  table.send("roll name=charge unit=a target=b total=8");
  EXPECT_EQ(table.move("a", {0, inches(8)}), "a charged 8\".\n");
}

TEST(WholeTurns, AHaltForbidsAChargeAndAnAdvanceButNotAStepBack) {
  Tabletop table = in_turn_two("one-brain-cell", "regulars figures=7 full_figures=12", "regulars", 6);
  table.send("roll name=morale unit=a total=7");
  table.send("next_turn");
  EXPECT_EQ(table.answers().charge_chance, 0);
  EXPECT_THAT(table.move("a", {0, -20}), Not(HasSubstr("may not advance")));
  EXPECT_THAT(table.move("a", {0, 40}), HasSubstr("may not advance"));
  table.send("next_turn");
  EXPECT_GT(table.answers().charge_chance, 0);
}

TEST(WholeTurns, AChargeIntoAWoodIsFoughtFormedAndUnformsAfterwards) {
  Tabletop table("one-brain-cell");
  table.facing("regulars", "natives formation=skirmish", 100).across("woods", 290, 500).send("next_turn");
  table.move("a", {0, 100});
  EXPECT_EQ(figure(table.odds("melee", "a", "b"), "hit_on"), 4);
  table.send("next_turn");
  EXPECT_EQ(table.state("a").formation, "unformed");
}

TEST(WholeTurns, NativesWhoLineAWallAreInCover) {
  Tabletop table("one-brain-cell");
  table.facing("natives formation=skirmish figures=7 full_figures=12", "regulars", 200).across("wall", 222);
  EXPECT_NEAR(figure(table.odds("morale"), "pass_chance"), 8 / 12.0, 1e-12);
}

TEST(WholeTurns, EndingATurnTellsOfTheTestsThatWereOwed) {
  Tabletop table = in_turn_two("one-brain-cell", "regulars", "regulars", 6);
  table.send("fire unit=a target=b hits=1");
  EXPECT_THAT(table.send("next_turn"), HasSubstr("b: Morale was due last turn, and was not entered."));
}

TEST(WholeTurns, ReturnFireIsSimultaneousAndIsNotItselfAnswered) {
  Tabletop table = in_turn_two("macduff-2012", "infantry", "infantry", 3);
  const Answers before = table.answers("b", "a");
  table.send("fire unit=a target=b hits=3");
  table.send("roll name=morale unit=b");
  EXPECT_EQ(table.state("b").mark("disordered"), 1);
  EXPECT_EQ(table.answers("b", "a").expected_hits, before.expected_hits);
  EXPECT_THAT(table.send("fire unit=b target=a rolls=[1,1]"), Not(HasSubstr("fire back")));
  EXPECT_FALSE(table.answers().can_fire);
  EXPECT_EQ(table.answers("b", "a").dice, 1) << "its own shot is with what it has left";
}

TEST(WholeTurns, ShootingTakesFourInchesOfAMove) {
  Tabletop table = in_turn_two("macduff-2012", "infantry", "infantry", 14);
  table.move("a", {0, inches(8)});
  EXPECT_TRUE(table.answers().can_fire);
  table.move("a", {0, inches(1)});
  EXPECT_FALSE(table.answers().can_fire);
  table.send("fire unit=b target=a hits=0");
  EXPECT_TRUE(table.answers().can_fire) << "it may always reply";
}

TEST(WholeTurns, OrdersToStandForbidAChargeUntilTheGeneralRollsAgain) {
  Tabletop table = in_turn_two("macduff-2012", "infantry marks.engaged", "infantry", 6);
  table.send("roll name=orders unit=a total=2");
  EXPECT_EQ(table.answers().charge_chance, 0);
  EXPECT_THAT(table.send("roll name=orders unit=a total=3"), HasSubstr("scoring 2: obeys"));
  EXPECT_EQ(table.answers().charge_chance, 1);
}

TEST(WholeTurns, OnEqualCardsBothStand) {
  Tabletop table = in_turn_two("awi-1812", "militia", "militia", 6);
  EXPECT_THAT(table.send("activate unit=a target=b values.a=9h values.b=9s"),
              HasSubstr("a had the 9 of hearts and b had the 9 of spades: both stand."));
  EXPECT_FALSE(table.answers("b", "a").can_fire);
  EXPECT_EQ(table.answers().charge_chance, 0);
  EXPECT_THAT(table.move("a", {0, 30}), HasSubstr("should have stood"));
}

TEST(WholeTurns, EachSideSeesOnlyItsOwnCardsUntilTheyAreTurnedUp) {
  Tabletop table = in_turn_two("awi-1812", "militia", "militia", 6);
  table.send("initiative seed=3");
  const auto cards_of = [&](const Seat& seat) {
    const GameState state = table.battle().view(seat).state;
    return std::vector{state.units[0].card, state.units[1].card};
  };
  EXPECT_THAT(cards_of({Role::kSide, "Red"}), ElementsAre(Not(IsEmpty()), ""));
  EXPECT_THAT(cards_of({Role::kPlayers}), ElementsAre("", ""));
  table.send("activate unit=a target=b");
  EXPECT_EQ(cards_of({}), cards_of(umpire_seat()));
}

TEST(WholeTurns, APursuitIsUnansweredAndHappensOnce) {
  Tabletop table("model-major-general");
  table.facing("cavalry", "infantry", 0)
      .unit("b2", "infantry", {{500, 330}, 270})
      .unit("b3", "infantry", {{500, 420}, 270});
  table.unit("b4", "infantry", {{900, 900}, 270})
      .unit("b5", "infantry", {{1000, 900}, 270})
      .send("next_turn");
  EXPECT_THAT(table.send("melee unit=a target=b hits=4 target_hits=0"), HasSubstr("charge once more"));
  table.move("a", {0, 80});
  EXPECT_EQ(figure(table.odds("melee", "a", "b2"), "target_dice"), 0);
  EXPECT_THAT(table.send("melee unit=a target=b2 hits=4"), Not(HasSubstr("charge once more")));
  EXPECT_EQ(table.answers("a", "b3").charge_chance, 0);
}

TEST(Corrections, GiveBackTheChipsAndThenTheTest) {
  Tabletop table = in_turn_two("awi-1812", "militia", "continentals", 6);
  table.send("casualties unit=b hits=3");
  table.send("casualties unit=b hits=-2");
  EXPECT_EQ(table.state("b").mark("chips"), 1);
  EXPECT_THAT(table.state("b").rolls_due, ElementsAre("morale"));
  EXPECT_THAT(table.send("casualties unit=b hits=-1"), HasSubstr("Morale is no longer due"));
  EXPECT_EQ(table.state("b").mark("chips"), 0);
}

TEST(Corrections, LeaveTheTestThatAnEarlierVolleyCalledFor) {
  Tabletop table = in_turn_two("one-brain-cell", "regulars", "regulars", 6);
  table.send("fire unit=a target=b hits=2");
  table.send("casualties unit=b hits=1");
  table.send("casualties unit=b hits=-1");
  EXPECT_THAT(table.state("b").rolls_due, ElementsAre("morale"));
}

TEST(Corrections, WithdrawATestThatTheSmallerLossWouldNotHaveCalledFor) {
  Tabletop table = in_turn_two("macduff-2012", "infantry", "infantry", 6);
  table.send("fire unit=a target=b hits=3");
  table.send("casualties unit=b hits=-2");
  EXPECT_THAT(table.state("b").rolls_due, IsEmpty());
}

TEST(Corrections, BringBackABrokenUnitAndTheGameThatItLost) {
  Tabletop table = in_turn_two("model-major-general", "infantry", "infantry", 6);
  EXPECT_THAT(table.send("casualties unit=b hits=4"), HasSubstr("Victory to Red"));
  EXPECT_THAT(table.send("casualties unit=b hits=-1"),
              AllOf(HasSubstr("back in the game"), HasSubstr("not over")));
  EXPECT_EQ(table.state("b").status, UnitStatus::kInPlay);
  EXPECT_FALSE(table.game().victory);
}

TEST(Corrections, LeaveAShipAsTheSmallerLossWouldHave) {
  const auto after = [](std::initializer_list<int> entries) {
    Tabletop table("starter-ships");
    table.facing("frigate", "two-decker", 300);
    for (const int hits : entries) table.send("casualties unit=b hits=" + std::to_string(hits));
    const UnitState& ship = table.state("b");
    return std::pair(ship.hits, ship.status == UnitStatus::kLost ? "lost" : ship.morale);
  };
  EXPECT_EQ(after({10, -10}), std::pair(0, std::string("steady")));
  for (const int first : {3, 9, 10, 18}) {
    for (const int second : {1, 7, 12, 20}) {
      for (int back = 1; back < first + second; back += 2)
        EXPECT_EQ(after({first, second, -back}), after({first + second - back})) << first << " " << second;
    }
  }
}

TEST(Corrections, GiveBackWhateverAHouseRuleDidToTheUnitAndToOthers) {
  const ScratchFolder folder;
  Tabletop table(folder
                     .write("house.json", R"({"extends": "one-brain-cell", "consequences": {
    "hit": {"mauled": {"when": "just_lost >= 3", "why": "is mauled", "formation": "unformed", "retire": 2,
                       "marks": {"disordered": 1}, "target": {"marks": {"with_leader": 1}}},
            "spent": {"when": "figures <= 4", "why": "is spent", "lost": true}},
    "saw_friend_lost": {"dread": {"why": "takes fright", "marks": {"disordered": 1}, "rolls_due": ["morale"]}}}})")
                     .generic_string());
  table.facing("regulars", "regulars figures=12", 100).unit("b2", "regulars", {{700, 340}, 270});
  const GameState start = table.game();
  table.send("fire unit=a target=b hits=8");
  ASSERT_EQ(table.state("b2").mark("disordered"), 1);
  table.send("casualties unit=b hits=-5");
  EXPECT_EQ(table.state("b").status, UnitStatus::kInPlay);
  EXPECT_EQ(table.state("b").formation, "unformed");
  EXPECT_THAT(table.state("b").rolls_due, ElementsAre("morale"));
  EXPECT_EQ(table.state("b2"), start.units[2]);
  EXPECT_THAT(table.send("casualties unit=b hits=-1"), HasSubstr("Taken back: b is mauled."));
  EXPECT_EQ(table.state("a").mark("with_leader"), 0);
  table.send("casualties unit=b hits=-2");
  EXPECT_EQ(table.state("b"), start.units[1]);
}

TEST(Corrections, LeaveAUnitThatWasWipedOutWithTheChipsOfWhatItReallyLost) {
  Tabletop table = in_turn_two("awi-1812", "militia", "continentals figures=8", 6);
  table.send("casualties unit=b hits=1");
  table.send("casualties unit=b hits=7");
  table.send("casualties unit=b hits=-5");
  EXPECT_EQ(table.state("b").mark("chips"), 3);
  EXPECT_THAT(table.state("b").rolls_due, ElementsAre("morale"));
}

TEST(Quebec1690Turns, OpenOrderChargesTheShakenOrWithALeaderWhoTouchesIt) {
  const std::string supplement = R"("supplements": ["quebec-1690"],)";
  const std::string canadians = "militia troops=canadian-militia formation=skirmish";
  Tabletop table("awi-1812", supplement);
  table.facing(canadians, "militia troops=new-englanders", 100).unit("a2", "leader", {{500, 100}, 90});
  EXPECT_EQ(table.answers().charge_chance, 0);
  table.move("a2", {0, 60});
  EXPECT_EQ(table.answers().charge_chance, 1);
  table.move("a2", {0, -60});
  EXPECT_EQ(table.answers().charge_chance, 0);
  table.send("set unit=b values.morale=routed");
  EXPECT_EQ(table.answers().charge_chance, 1);

  Tabletop charged = in_turn_two("one-brain-cell", "militia troops=new-englanders",
                                 canadians + " figures=8 full_figures=12", 6, supplement);
  charged.send("declare unit=a target=b name=charge");
  charged.send("roll name=morale unit=b total=9");
  EXPECT_THAT(charged.send("roll name=retirement unit=b"), HasSubstr("leaves the field for good"));
}

}  // namespace
}  // namespace vedette::test
