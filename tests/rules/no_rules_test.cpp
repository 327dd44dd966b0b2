// The set that only measures, and stats.

#include <gmock/gmock.h>

#include "files/army_file.h"
#include "files/game_file.h"
#include "rules/roster_words.h"
#include "tests/files/made_up_dictionary.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(NoRules, IsTheDefaultAndTakesAnyUnitOfAnyPeriod) {
  Tabletop table("");
  table.facing("hoplites weapon=spear formation=phalanx quality=spartan", "panzer", 200);
  EXPECT_THAT(table.scenario().warnings(), IsEmpty());
  EXPECT_EQ(table.pair().range_mm, table.pair().gap_mm);
  EXPECT_EQ(table.move("a", {0, -150}), "a moved 5.9\".\n");
  EXPECT_EQ(table.odds("fire", "a", "b").summary, "a to b: 13.8\".");
  EXPECT_EQ(table.answers().charge_chance, 0);
}

TEST(NoRules, CountsFiguresWhereTheyAreGivenAndHitsWhereNot) {
  Tabletop table("none");
  table.facing("troops figures=10", "tank", 0);
  EXPECT_THAT(table.send("melee unit=a target=b hits=3 target_hits=2"),
              HasSubstr("a lost 2 figures.\nb took 3 hits."));
  EXPECT_EQ(table.send("fire unit=a target=b hits=0"), "a fired at b from 0\": 0 hits.\n");
  table.send("set unit=b values.morale=routed");
  EXPECT_EQ(table.state("b").status, UnitStatus::kInPlay);
}

TEST(NoRules, AUnitsOwnMoveRangeAndArcAreShownAndBindNobody) {
  Tabletop table("none");
  table.unit("a", "archers stats.move=6 stats.range=30cm stats.arc=45", {{500, 200}, 90});
  table.unit("b", "knights stats.move=fast", {{500, 530}, 0}).unit("b2", "knights", {{900, 200}, 0});
  EXPECT_THAT(table.scenario().warnings(),
              ElementsAre(HasSubstr("its move is left out, since “fast” is no length")));
  EXPECT_NEAR(table.plan().move_mm, inches(6), 1e-9);
  ASSERT_EQ(table.plan().bands.size(), 1U);
  EXPECT_NEAR(table.plan().bands[0].radius_mm, 300, 1e-9);
  EXPECT_THAT(table.plan("b").bands, IsEmpty());
  EXPECT_EQ(table.odds("fire", "a", "b").summary, "a to b: 11\", on its flank, in range.");
  EXPECT_THAT(table.odds("fire", "a", "b2").summary, HasSubstr("in its rear, out of range, out of arc"));
  EXPECT_EQ(table.move("a", {-400, 0}), "a moved 15.7\".\n");
}

TEST(NoRules, ARosterGivesThemInAnyMeasure) {
  const std::string army =
      import_roster("Unit,Type,Move (cm),Range,Arc\nArchers,Longbowmen,15,\"24\"\"\",45°\n",
                    {.words = roster_words({})}, made_up_dictionary)
          .text;
  for (const char* part : {"15 cm", "24\\\"", "45°", "longbowmen"}) EXPECT_THAT(army, HasSubstr(part));
}

TEST(Stats, ComeFromTheUnitOrElseItsTypeAndAFileKeepsItsOwnWords) {
  const ScratchFolder folder;
  const std::string rules = folder
                                .write("own.json", R"({"extends": "one-brain-cell",
      "stats": {"skill": {"name": "Skill", "usual": 6}}, "types": {"grenadiers": {"stats": {"skill": 4}}},
      "traits": {"refacing": "stat_skill"},
      "shooting": {"hit_on": {"skill": {"set": "refacing", "why": "skill"}}}})")
                                .generic_string();
  const auto hit_on = [&](const std::string& unit) {
    return Tabletop(rules).facing(unit + " has_fired", "regulars", 100).answers().hit_on;
  };
  EXPECT_EQ(hit_on("regulars"), 6);
  EXPECT_EQ(hit_on("grenadiers"), 4);
  EXPECT_EQ(hit_on("grenadiers stats.skill=3+"), 3);
}

TEST(Stats, AreFilledFromColumnsByTheirNamesThoughThoseMeanSomethingElseElsewhere) {
  const ScratchFolder folder;
  const std::string rules = folder
                                .write("own.json", R"({"extends": "starter-hit-and-save",
      "stats": {"power": {"name": "Strength"}, "aim": {"name": "BS"}}})")
                                .generic_string();
  const FileEdit army = import_roster("Unit,Figures,Strength,BS,Armour\nA,5,4,3+,–\n",
                                      {.words = roster_words({.rules = rules})}, made_up_dictionary);
  const Unit unit = read_army(JsonNode::parse(army.text, "army.json")).units.at(0);
  EXPECT_EQ(unit.figures, 5);
  EXPECT_THAT(unit.stats, ElementsAre(testing::Pair("armour", "-"), testing::Pair("bs", "3+"),
                                      testing::Pair("strength", "4")));
  const auto own_stats = [&](const std::string& stats) {
    const std::string game =
        R"({"rules": "starter-hit-and-save", "units": [{"id": "a", "side": "A", "stats": )" + stats + "}]}";
    return Scenario::load(read_game(JsonNode::parse(game, "game.json"))).own_stats(0);
  };
  EXPECT_THAT(own_stats(R"({"armour": "-", "aim": "-"})"), ElementsAre(testing::Pair("armour", 0)));
  EXPECT_EQ(Tabletop(rules).facing("raiders stats.bs=2+", "raiders", 100).answers().hit_on, 2);
}

TEST(NoRules, AFileWithNoMovementRulesSetsNoLimit) {
  const ScratchFolder folder;
  Tabletop table(folder.write("own.json", R"({"types": {"troops": {"class": "foot", "weapon": "none"}}})")
                     .generic_string());
  EXPECT_EQ(table.facing("troops", "troops", 500).move("a", {0, 150}), "a moved 5.9\".\n");
}

}  // namespace
}  // namespace vedette::test
