#include <gmock/gmock.h>

#include "rules/play/victory.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kAwi = "awi-1812";

Tabletop awi_apart(const std::string& a, const std::string& b, double gap_in) {
  return std::move(Tabletop(kAwi).facing(a, b, inches(gap_in)));
}
int morale(Tabletop& table, const std::string& roll = "morale") {
  return static_cast<int>(std::lround(100 * figure(table.odds(roll), "pass_chance")));
}
int morale_of(const std::string& words) {
  Tabletop table = awi_apart(words, "militia", 8);
  return morale(table);
}

TEST(Awi1812, RangesAndArcs) {
  EXPECT_EQ(bands_of(kAwi, "militia"), "half 6, full 12");
  EXPECT_EQ(bands_of(kAwi, "riflemen"), "half 8, full 16");
  EXPECT_EQ(bands_of(kAwi, "artillery"), "6 6, 12 12, 24 24, 36 36");
  EXPECT_EQ(awi_apart("militia", "militia", 4).plan().half_arc_deg, 45);
  EXPECT_EQ(awi_apart("militia formation=skirmish", "militia", 4).plan().half_arc_deg, 180);
  EXPECT_NEAR(awi_apart("militia formation=skirmish", "militia", 4).pair().range_mm, inches(4) + 20, 1e-9);
}

TEST(Awi1812, RiflemenSkirmish) {
  EXPECT_NEAR(awi_apart("riflemen", "militia", 4).plan().move_mm, inches(12), 1e-9);
}

TEST(Awi1812, DiceAndScores) {
  for (const auto& [a, range_in, dice, hit_on] : {std::tuple("hessians figures=13", 12, 5, 5),
                                                  {"continentals figures=13", 6, 7, 5},
                                                  {"militia figures=13", 12, 4, 5},
                                                  {"volunteers figures=13", 6, 5, 5},
                                                  {"riflemen formation=line figures=7", 16, 4, 4},
                                                  {"cavalry weapon=musket figures=7", 12, 4, 5},
                                                  {"artillery", 6, 4, 5},
                                                  {"artillery", 12, 3, 5},
                                                  {"artillery", 24, 2, 5},
                                                  {"artillery", 36, 1, 5}}) {
    const Answers answers = awi_apart(a, "militia", range_in).answers();
    EXPECT_EQ(std::pair(answers.dice, answers.hit_on), std::pair(dice, hit_on)) << a << " at " << range_in;
  }
  EXPECT_EQ(Tabletop(kAwi).enfilading("artillery", "artillery", 100).answers().hit_on, 3);
  EXPECT_EQ(awi_apart("artillery", "militia", 4).across("wall", 320).answers().hit_on, 6);
}

TEST(Awi1812, MovesAndUsualStrengths) {
  for (const auto& [words, move_in, figures] :
       {std::tuple("british-regulars", 10.0, 12),
        {"hessians", 10, 12},
        {"continentals", 10, 12},
        {"late-continentals", 10, 12},
        {"volunteers", 10, 16},
        {"militia", 10, 16},
        {"natives", 10, 16},
        {"frontiersmen", 10, 16},
        {"riflemen formation=skirmish", 12, 8},
        {"cavalry", 20, 8},
        {"cavalry marks.pursuing", 23, 8},
        {"leader", 20, 1},
        {"artillery", 3, 4},
        {"artillery formation=limbered", 18, 4},
        {"artillery formation=limbered marks.changed_formation", 12, 4}}) {
    Tabletop table = awi_apart(words, "militia", 8);
    EXPECT_NEAR(table.plan().move_mm, inches(move_in), 1e-9) << words;
    EXPECT_EQ(table.state("a").figures, figures) << words;
  }
  EXPECT_NEAR(figure(awi_apart("militia", "militia", 8).across("road", 200).odds("move"), "most_mm"),
              inches(11), 1e-9);
  EXPECT_EQ(longest_charge(kAwi, "militia"), 10);
  EXPECT_EQ(longest_charge(kAwi, "cavalry", "fence"), 10);
  EXPECT_EQ(longest_charge(kAwi, "natives", "woods"), 10);
  EXPECT_EQ(longest_charge(kAwi, "natives", "rough"), 5);
  EXPECT_EQ(awi_apart("militia", "militia", 5)
                .across("hedge", 250)
                .across("woods", 260, 300)
                .answers()
                .charge_chance,
            1);
  EXPECT_EQ(Tabletop(kAwi)
                .unit("a", "militia", {{500, 200}, 90})
                .unit("b", "militia", {{500, 100}, 90})
                .answers()
                .charge_chance,
            0);
}

TEST(Awi1812, Melee) {
  EXPECT_THAT(awi_apart("british-regulars", "militia", 0).melee(), ElementsAre(6, 2, 6, -2));
  EXPECT_THAT(awi_apart("continentals", "riflemen", 0).melee(), ElementsAre(6, 1, 4, -1));
  EXPECT_THAT(awi_apart("volunteers", "militia", 0).across("fence", 220).melee(), ElementsAre(6, 0, 6, 1));
  EXPECT_THAT(awi_apart("frontiersmen", "natives", 0).across("woods", 220, 300).melee(),
              ElementsAre(6, 1, 6, 1));
  EXPECT_THAT(awi_apart("militia marks.shelled marks.turns_shelled", "volunteers", 0).melee(),
              ElementsAre(6, -2, 6, 0));
  Tabletop pursuit = awi_apart("cavalry", "volunteers", 0);
  pursuit.send("set unit=b values.morale=routed");
  EXPECT_THAT(pursuit.melee(), ElementsAre(4, 1, 6, 0));
  EXPECT_EQ(figure(pursuit.odds("melee", "a", "b"), "target_hit_on"), 5);
}

TEST(Awi1812, Morale) {
  for (const auto& [words, percent] : {std::pair("late-continentals", 85),
                                       {"continentals", 80},
                                       {"volunteers", 75},
                                       {"riflemen", 75},
                                       {"militia", 60},
                                       {"natives", 50},
                                       {"militia marks.chips=3", 45},
                                       {"natives marks.shelled marks.turns_shelled", 48},
                                       {"natives marks.shelled", 50},
                                       {"militia marks.saw_commander_fall", 55},
                                       {"militia marks.saw_leaders_fall=2", 52},
                                       {"militia marks.colours_lost marks.turns_without_colours=2", 58},
                                       {"militia marks.colours_lost marks.turns_without_colours=1", 60}}) {
    EXPECT_EQ(morale_of(words), percent) << words;
  }
  Tabletop near_cavalry = awi_apart("militia", "cavalry", 20);
  Tabletop far_cavalry = awi_apart("militia", "cavalry", 20.1);
  EXPECT_EQ(morale(near_cavalry), 58);
  EXPECT_EQ(morale(far_cavalry), 60);
}

TEST(Awi1812, MoraleWearsDownAsTheGameGoesOn) {
  Tabletop table = awi_apart("natives marks.colours_lost", "artillery", 8);
  table.unit("a2", "militia", {{800, 200}, 90})
      .unit("a-chief", "leader marks.commander_in_chief", {{900, 300}, 90})
      .unit("a-aide", "leader", {{900, 400}, 90});
  table.send("set unit=a2 values.morale=routed");
  EXPECT_EQ(morale(table), 49);
  table.send("fire unit=b target=a hits=1");
  EXPECT_EQ(morale(table), 44);
  table.send("next_turn");
  table.send("fire unit=b target=a hits=0");
  EXPECT_EQ(morale(table), 41);  // The routers again, and a second turn under the guns.
  table.send("next_turn");
  EXPECT_EQ(morale(table), 40);  // The routers and the colours, but no guns.
  table.send("set unit=a-chief values.status=lost");
  table.send("set unit=a-aide values.status=lost");
  EXPECT_EQ(morale(table), 31);
  EXPECT_THAT(table.send("roll name=morale unit=a total=32"), HasSubstr("must move 10\""));
}

TEST(Awi1812, LeadersSpendPipsToRally) {
  const auto shaken = [](const std::string& leader) {
    Tabletop table = awi_apart("militia", "militia", 8);
    table.unit("a-leader", leader, {{500, 155}, 90}).send("set unit=a values.morale=falling-back");
    return table;
  };
  Tabletop chief = shaken("leader marks.commander_in_chief");
  EXPECT_FALSE(chief.odds("rally").possible);
  EXPECT_THAT(chief.odds("personality", "a-leader").summary, HasSubstr("3D6"));
  chief.send("roll name=personality unit=a-leader rolls=[1,1,2]");
  EXPECT_EQ(morale(chief, "rally"), 75);
  for (int attempt = 0; attempt < 3; ++attempt) {
    EXPECT_EQ(chief.state("a").status, UnitStatus::kInPlay);
    chief.send("roll name=rally unit=a total=76");
  }
  EXPECT_EQ(chief.state("a").status, UnitStatus::kLost);
  EXPECT_EQ(chief.state("a-leader").mark("pips"), 1);

  Tabletop aide = shaken("leader");
  EXPECT_THAT(aide.odds("personality", "a-leader").summary, HasSubstr("2D6"));
  aide.send("roll name=personality unit=a-leader rolls=[1,1]");
  EXPECT_EQ(morale(aide, "rally"), 70);
  EXPECT_NEAR(figure(aide.odds("leader-risk"), "falls"), 0.2, 1e-12);
  aide.send("roll name=rally unit=a total=71");
  aide.send("roll name=rally unit=a total=70");
  EXPECT_EQ(aide.state("a").morale, "steady");
  EXPECT_EQ(aide.state("a-leader").status, UnitStatus::kLost);
}

TEST(Awi1812, ALeaderHelpsOnlyWhileTouchingAndARallyCostsOnePip) {
  Tabletop table = awi_apart("militia marks.rally_attempts marks.turns_routed", "militia", 8);
  table.unit("a-leader", "leader marks.pips=5", {{500, 154.5}, 90}).send("set unit=a values.morale=routed");
  EXPECT_FALSE(table.odds("rally").possible);
  EXPECT_FALSE(table.odds("leader-risk").possible);
  table.stand(3).pose.position_mm.y = 155;
  table.send("roll name=rally unit=a total=1");
  EXPECT_EQ(table.state("a-leader").mark("pips"), 4);
  EXPECT_TRUE(table.state("a").marks.empty());
}

TEST(Awi1812, OneRollDecidesForAllNativeAllies) {
  Tabletop table = awi_apart("natives", "militia", 8);
  table.unit("a2", "natives", {{800, 200}, 90}).unit("a3", "hessians figures=40", {{1000, 200}, 90});
  EXPECT_NEAR(figure(table.odds("allies"), "steadfast"), 0.6, 1e-12);
  EXPECT_NEAR(figure(table.odds("allies"), "reluctant"), 0.2, 1e-12);
  table.send("roll name=allies side=Red total=9");
  EXPECT_EQ(table.state("a2").status, UnitStatus::kLost);
  EXPECT_EQ(table.state("a3").status, UnitStatus::kInPlay);
  EXPECT_EQ(points_of(table.scenario(), table.game(), "Blue"), 320);
}

TEST(Awi1812, PointsDecideOnceASideHasLostSixtyPercent) {
  Tabletop table = awi_apart("militia figures=46", "hessians marks.colours_lost", 8);
  table.unit("a-gun", "artillery", {{800, 200}, 90})
      .unit("a-chief", "leader marks.commander_in_chief", {{900, 200}, 90})
      .unit("a-aide", "leader", {{1000, 200}, 90});
  const auto points = [&] { return points_of(table.scenario(), table.game(), "Blue"); };
  EXPECT_EQ(points_of(table.scenario(), table.game(), "Red"), 50);
  table.send("set unit=a-chief values.status=lost");
  EXPECT_EQ(points(), 100);
  table.send("set unit=a-aide values.status=lost");
  EXPECT_EQ(points(), 175);
  table.send("casualties unit=a-gun hits=4");
  EXPECT_EQ(points(), 175 + 40 + 50);
  table.send("casualties unit=a hits=25");
  table.send("set unit=a values.morale=routed");
  EXPECT_FALSE(table.game().victory);
  EXPECT_THAT(table.send("casualties unit=a hits=1"),
              HasSubstr("Victory to Blue: Red lost 60% of its figures, and the points stand at 575 to 50"));
}

TEST(Awi1812, CardsSettleTheInitiativeAndWhoActsFirst) {
  Tabletop table = awi_apart("militia", "militia", 8);
  table.send("initiative values.Red=KH values.Blue=as values.a=10D values.b=9C");
  table.send("next_phase");
  EXPECT_EQ(active_side(table.scenario(), table.game()), "Blue");
  EXPECT_THAT(table.send("activate unit=b target=a"), HasSubstr("a may move or shoot first"));
  table.send("next_turn");
  table.send("initiative values.a=2D values.b=2C seed=1");
  EXPECT_THAT(table.send("activate unit=b target=a"), HasSubstr("both stand"));
  table.send("next_turn");
  table.send("initiative seed=2");
  const std::vector<std::string>& dealt = table.game().cards_out;
  EXPECT_THAT(dealt, Contains(table.state("a").card));
  EXPECT_EQ(std::set(dealt.begin(), dealt.end()).size(), dealt.size());
}

TEST(Awi1812, CardsAreDealtAgainInATurnOnlyByAgreement) {
  Tabletop table = awi_apart("militia", "militia", 8);
  table.send("initiative seed=2");
  const GameState dealt = table.game();
  EXPECT_THAT(input_error_of([&] { table.send("initiative seed=3"); }),
              HasSubstr("has been settled this turn"));
  EXPECT_EQ(table.game(), dealt);
  EXPECT_THAT(table.send("initiative seed=3 agreed"), HasSubstr("had already been settled"));
  EXPECT_NE(table.game().cards_out, dealt.cards_out);
}

TEST(Awi1812, ASeedDoesNotDrawACardThatWasEntered) {
  Tabletop table = awi_apart("militia", "militia", 8);
  table.send("initiative seed=2");
  const std::string drawn_first = table.state("a").card;
  table.send("undo");
  table.send("initiative seed=2 values.b=" + drawn_first);
  EXPECT_EQ(table.state("b").card, drawn_first);
  EXPECT_NE(table.state("a").card, drawn_first);
}

TEST(Awi1812, AnAmbushCancelsItsVictimsMoveAndEndsWithTheVolley) {
  Tabletop table = awi_apart("riflemen hidden", "hessians", 8);
  table.across("woods", 100, 250).send("fire unit=a target=b hits=1");
  EXPECT_FALSE(table.state("a").hidden);
  EXPECT_THAT(table.move("b", {50, 0}), HasSubstr("lost its move to the ambush"));
}

}  // namespace
}  // namespace vedette::test
