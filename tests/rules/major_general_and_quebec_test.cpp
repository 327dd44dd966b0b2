#include <gmock/gmock.h>

#include "tests/rules/tabletop.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kMajorGeneral = "model-major-general";
constexpr const char* kQuebec = R"("supplements": ["quebec-1690"])";

Tabletop apart(const std::string& a, const std::string& b, double gap_in) {
  return std::move(Tabletop(kMajorGeneral).facing(a, b, inches(gap_in)));
}
Tabletop quebec(const std::string& a, const std::string& b, double gap_in,
                const std::string& base = "one-brain-cell") {
  return std::move(Tabletop(base, kQuebec).facing(a, b, inches(gap_in)));
}

TEST(MajorGeneral, TheTypeFixesTheFire) {
  for (const auto& [type, range_in, dice, hit_on] : {std::tuple("infantry", 12, 2, 5),
                                                     {"irregulars", 12, 2, 5},
                                                     {"sharpshooters", 18, 1, 4},
                                                     {"dismounted-cavalry", 9, 2, 5},
                                                     {"gatling", 18, 3, 5},
                                                     {"artillery weapon=musket", 36, 2, 4}}) {
    EXPECT_EQ(bands_of(kMajorGeneral, type), "full " + std::to_string(range_in));
    const Answers answers = apart(type, "infantry", range_in).answers();
    EXPECT_EQ(std::pair(answers.dice, answers.hit_on), std::pair(dice, hit_on)) << type;
  }
  EXPECT_EQ(bands_of(kMajorGeneral, "cavalry"), "");
  EXPECT_EQ(apart("infantry", "infantry", 4).plan().half_arc_deg, 45);
  EXPECT_FALSE(Tabletop(kMajorGeneral).enfilading("infantry", "infantry", 100).answers().enfilade);
}

TEST(MajorGeneral, DifficultTargetsHalveOnce) {
  for (const char* type : {"artillery", "gatling", "cavalry", "sharpshooters"})
    EXPECT_NEAR(apart("artillery", type, 4).answers().expected_hits, 0.75, 1e-12) << type;
  EXPECT_NEAR(apart("artillery", "dismounted-cavalry", 4).answers().expected_hits, 1, 1e-12);
  EXPECT_NEAR(apart("gatling", "cavalry", 4).across("hedge", 320).answers().expected_hits, 20 / 27.0, 1e-12);
}

TEST(MajorGeneral, ChargesReachWithinAnInch) {
  for (const auto& [words, kind, gap_in] : {std::tuple("infantry", "", 10),
                                            {"sharpshooters formation=column", "", 13},
                                            {"irregulars formation=column", "", 13},
                                            {"dismounted-cavalry formation=column", "rough", 10},
                                            {"cavalry", "wall", 19},
                                            {"cavalry", "rough", 18},
                                            {"cavalry", "woods", 0},
                                            {"infantry", "building", 9},
                                            {"gatling", "", 0}}) {
    EXPECT_EQ(longest_charge(kMajorGeneral, words, kind), gap_in) << words << " through " << kind;
  }
  EXPECT_NEAR(apart("gatling", "infantry", 8).plan().move_mm, inches(12), 1e-9);
  EXPECT_NEAR(apart("artillery marks.changed_formation", "infantry", 8).plan().move_mm, inches(6), 1e-9);
  EXPECT_EQ(apart("infantry", "infantry", 8).unit("a2", "infantry", {{500, 300}, 90}).answers().charge_chance,
            1);
  EXPECT_EQ(apart("infantry", "infantry", 8).unit("b2", "infantry", {{500, 300}, 90}).answers().charge_chance,
            0);

  Tabletop table = apart("infantry", "infantry", 8);
  table.send("next_phase");
  EXPECT_EQ(table.move("a", {0, inches(6.9)}), "a moved 6.9\".\n");
  EXPECT_THAT(table.move("a", {0, inches(0.1)}), HasSubstr("pins an enemy"));
  EXPECT_THAT(table.move("b", {0, 50}), HasSubstr("is pinned"));
}

TEST(MajorGeneral, Melee) {
  EXPECT_THAT(apart("infantry marks.shock", "infantry", 1).melee(), ElementsAre(4, 1, 4, 0));
  EXPECT_THAT(apart("infantry", "infantry marks.fired", 1).melee(), ElementsAre(4, 0, 0, 0));
  EXPECT_NEAR(figure(apart("infantry", "infantry marks.fired", 1).odds("melee", "a", "b"), "win_chance"),
              1 / 81.0, 1e-12);
  const auto expected = [](const std::string& charger, const std::string& kind) {
    return figure(apart(charger, "infantry", 1).across(kind, 243).odds("melee", "a", "b"), "expected_hits");
  };
  EXPECT_NEAR(expected("infantry", "hedge"), 4 / 3.0, 1e-12);
  EXPECT_NEAR(expected("cavalry", "hedge"), 74 / 81.0, 1e-12);
  EXPECT_NEAR(expected("infantry", "fortification"), 74 / 81.0, 1e-12);
  EXPECT_THAT(apart("cavalry", "infantry", 1).send("melee unit=a target=b hits=3 target_hits=0"),
              HasSubstr("a must move 18\""));
}

TEST(MajorGeneral, UnitsBreakOnHits) {
  for (const auto& [words, stamina] : {std::pair("infantry", 4),
                                       {"infantry quality=veteran", 5},
                                       {"infantry quality=militia", 3},
                                       {"irregulars quality=militia", 3}}) {
    Tabletop table = apart(words, "infantry", 8);
    table.send("casualties unit=a hits=" + std::to_string(stamina - 1));
    EXPECT_EQ(table.state("a").status, UnitStatus::kInPlay) << words;
    EXPECT_THAT(table.send("casualties unit=a hits=1"), HasSubstr("Victory to Blue")) << words;
  }
}

TEST(MajorGeneral, AnArmyConcedesAtHalfItsUnits) {
  Tabletop table = apart("infantry", "infantry", 8);
  table.unit("a2", "infantry", {{700, 200}, 90}).unit("a3", "infantry", {{900, 200}, 90});
  EXPECT_THAT(table.odds("orders").summary, HasSubstr("D6"));
  EXPECT_THAT(table.send("casualties unit=a2 hits=4"), Not(HasSubstr("Victory")));
  EXPECT_THAT(table.send("casualties unit=a3 hits=4"), HasSubstr("Victory to Blue"));
}

TEST(MajorGeneral, CommandersAndTheHospitalCancelHits) {
  Tabletop table = apart("infantry", "infantry", 8);
  table.unit("a-general", "commander", {{500, 160 - inches(3)}, 90}).send("casualties unit=a hits=4");
  EXPECT_THAT(table.state("a").rolls_due, ElementsAre("rally", "morale"));
  EXPECT_NEAR(figure(table.odds("rally"), "rallies"), 2 / 6.0, 1e-12);
  EXPECT_NEAR(figure(table.odds("rally"), "falls"), 1 / 6.0, 1e-12);
  table.send("roll name=rally unit=a total=5");
  EXPECT_FALSE(table.odds("rally").possible);
  EXPECT_THAT(table.send("roll name=morale unit=a"), HasSubstr("holds"));
  EXPECT_NEAR(figure(table.odds("hospital"), "pass_chance"), 2 / 6.0, 1e-12);
  table.send("roll name=hospital unit=a total=5");
  EXPECT_EQ(table.state("a").hits, 2);

  Tabletop far = apart("infantry", "infantry", 8);
  far.unit("a-general", "commander", {{500, 159 - inches(3)}, 90}).send("casualties unit=a hits=1");
  EXPECT_FALSE(far.odds("rally").possible);
  far.send("casualties unit=a hits=3");
  EXPECT_EQ(far.state("a").status, UnitStatus::kLost);
}

TEST(MajorGeneral, OrdersAndTheOrderOfPlay) {
  Tabletop table(kMajorGeneral, R"("brigades": [{"id": "first"}])");
  table.facing("infantry brigade=first", "infantry", 400)
      .unit("a2", "infantry brigade=first", {{600, 200}, 90})
      .unit("a3", "infantry", {{900, 200}, 90});
  table.unit("a-general", "commander marks.commander_in_chief", {{900, 50}, 90})
      .send("set unit=a-general values.status=lost");
  table.send("initiative values.Red=5 values.Blue=2");
  table.send("roll name=orders side=Red total=2");
  EXPECT_EQ(table.game().orders.at("Red"), 1);
  table.send("next_phase");
  EXPECT_THAT(table.move("a", {0, 20}) + table.move("a2", {0, 20}), Not(HasSubstr("order")));
  EXPECT_THAT(table.move("a3", {0, 20}), HasSubstr("order 2 of the 1"));
  std::vector<std::string> sides;
  for (; table.game().turn == 1; table.send("next_phase"))
    sides.push_back(active_side(table.scenario(), table.game()));
  EXPECT_THAT(sides, ElementsAre("Red", "Blue", "Blue", "Red", "Red", "Blue", "", ""));
}

TEST(Quebec, OpenOrderGetsWhatProtectsGunsOnce) {
  const std::string open = " troops=natives formation=skirmish";
  EXPECT_EQ(quebec("regulars has_fired", "natives" + open, 8).answers().hit_on, 6);
  EXPECT_EQ(quebec("militia", "natives" + open, 8, "awi-1812").answers().hit_on, 5);
  EXPECT_EQ(quebec("infantry", "infantry" + open, 4, "macduff-2012").answers().hit_on, 5);
  EXPECT_NEAR(quebec("artillery", "infantry" + open, 8, kMajorGeneral).answers().expected_hits, 0.75, 1e-12);
  EXPECT_NEAR(quebec("artillery", "infantry formation=skirmish", 8, kMajorGeneral).answers().expected_hits, 1,
              1e-12);
  EXPECT_EQ(quebec("infantry disordered" + open, "infantry", 2, "macduff-2012").answers().hit_on, 4);
}

TEST(Quebec, OpenOrderChargesOnlyTheDisorderedUnlessLed) {
  const auto chance = [](const std::string& a, const std::string& b) {
    return quebec("militia formation=skirmish " + a, b, 2).answers().charge_chance;
  };
  EXPECT_EQ(chance("troops=canadian-militia", "militia"), 0);
  EXPECT_EQ(chance("troops=canadian-militia", "militia disordered"), 1);
  EXPECT_EQ(chance("troops=french-regulars", "militia formation=unformed"), 1);
  EXPECT_EQ(chance("troops=natives with_leader", "militia"), 1);
  EXPECT_EQ(chance("troops=french-regulars with_leader", "militia"), 0);
  EXPECT_EQ(chance("troops=natives", "militia disordered troops=natives formation=skirmish"), 0);
  Tabletop behind(kMajorGeneral, kQuebec);
  behind.unit("a", "infantry troops=natives formation=skirmish with_leader", {{500, 200}, 270})
      .unit("b", "infantry", {{500, 240 + inches(10)}, 270});
  EXPECT_EQ(behind.across("woods", 250, 400).answers().charge_chance, 1);
}

TEST(Quebec, TheMissingBooksModifiersAreOnlyReminders) {
  Tabletop table = quebec("militia troops=canadian-militia formation=skirmish with_leader figures=7",
                          "regulars troops=french-regulars formation=skirmish", 3);
  EXPECT_EQ(table.answers().hit_on, 4);
  EXPECT_THAT(table.why(), HasSubstr("aimed fire by Canadians or natives: +2 (reminder, not applied)"));
  EXPECT_THAT(table.why("b", "a"), HasSubstr("open order: +1 (reminder, not applied)"));
  EXPECT_NEAR(figure(table.odds("morale"), "pass_chance"), 10 / 36.0, 1e-12);
  EXPECT_THAT(table.odds("morale").why, Contains("a minor leader: +2 (reminder, not applied)"));
}

TEST(Quebec, GunsAndMinorLeadersMoveAtFixedRates) {
  EXPECT_NEAR(quebec("leader", "regulars", 8).plan().move_mm, inches(6), 1e-9);
  EXPECT_NEAR(quebec("artillery", "regulars", 8).plan().move_mm, inches(4), 1e-9);
  EXPECT_EQ(quebec("regulars troops=french-regulars marks.changed_formation", "regulars", 8).plan().move_mm,
            0);
  EXPECT_THAT(quebec("artillery", "regulars", 8).across("woods", 100, 300).move("a", {0, inches(1)}),
              Not(HasSubstr("used")));
  EXPECT_THAT(quebec("artillery", "regulars", 8).across("woods", 100, 300).move("a", {0, inches(1.05)}),
              HasSubstr("used 4.2\""));
}

TEST(Quebec, RetirementAndSupport) {
  Tabletop table = quebec("militia troops=new-englanders", "natives troops=natives formation=skirmish", 8);
  table.send("declare unit=a target=b name=charge");
  EXPECT_THAT(table.state("b").rolls_due, ElementsAre("morale", "retirement"));
  EXPECT_THAT(table.odds("morale", "b").why, Contains(HasSubstr("charged in the open: -1")));
  EXPECT_THAT(table.send("roll name=retirement unit=b"), HasSubstr("b must move 10\""));
  Tabletop shaken = quebec("regulars troops=french-regulars formation=skirmish", "militia", 8);
  shaken.send("set unit=a values.morale=retreating");
  EXPECT_THAT(shaken.send("roll name=retirement unit=a"), HasSubstr("a must move 10\""));
  table.send("next_phase");
  table.move("a", {0, inches(8)});
  EXPECT_EQ(table.state("b").status, UnitStatus::kLost);

  const auto supported = [](const std::string& words, const std::string& friend_words, double gap_in) {
    return figure(quebec(words, "militia", 20)
                      .unit("a2", friend_words, {{560 + inches(gap_in), 200}, 90})
                      .odds("support"),
                  "pass_chance") == 1;
  };
  EXPECT_TRUE(supported("natives troops=natives formation=skirmish", "militia figures=7 full_figures=12", 6));
  EXPECT_FALSE(
      supported("natives troops=natives formation=skirmish", "militia figures=6 full_figures=12", 6));
  EXPECT_FALSE(supported("natives troops=natives formation=skirmish", "militia", 6.01));
  EXPECT_TRUE(supported("regulars troops=french-regulars", "militia", 6));
  EXPECT_FALSE(supported("regulars troops=french-regulars", "militia", 6.01));
}

TEST(Quebec, ALeadersFallShakesThoseWhoSeeIt) {
  Tabletop table = quebec("militia with_leader", "militia", 20);
  table.unit("a-chief", "commander", {{700, 200}, 90})
      .unit("a-behind", "militia", {{1100, 200}, 90})
      .terrain("woods", {{850, 50}, {950, 50}, {950, 400}, {850, 400}});
  EXPECT_NEAR(figure(table.odds("leader-casualty"), "falls"), 1 / 6.0, 1e-12);
  table.send("roll name=leader-casualty unit=a total=6");
  EXPECT_EQ(table.state("a").mark("with_leader"), 0);
  table.send("next_turn");
  table.send("set unit=a-chief values.status=lost");
  EXPECT_THAT(table.state("a").rolls_due, ElementsAre("morale"));
  EXPECT_THAT(table.odds("morale").why, Contains(HasSubstr("seen the commander fall: -3")));
  EXPECT_THAT(table.state("a-behind").rolls_due, ElementsAre());
}

}  // namespace
}  // namespace vedette::test
