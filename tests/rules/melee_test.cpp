// A melee is one fight between all the units in contact, and is the same from either phone.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "rules/play/fight.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// "a" has charged the front of "b", and "a2" its flank.
Tabletop two_on_one(const std::string& rules, const std::string& type) {
  Tabletop table(rules);
  table.facing(type, type, 100).unit("a2", type, {{350, 340}, 0});
  table.send("next_turn");
  table.move("a", {0, 100});
  table.move("a2", {100, 0});
  return table;
}

TEST(Melee, HitsMayBeEnteredForEachThrow) {
  for (const auto& [rules, type] : {std::pair("one-brain-cell", "regulars"), {"macduff-2012", "infantry"}}) {
    Tabletop table = two_on_one(rules, type);
    EXPECT_THAT(input_error_of([&] { table.send("melee unit=b target=a hits=[1,1,1] target_hits=0"); }),
                HasSubstr("enter 2 numbers, for b against a, then b against a2"));
    table.send("melee unit=b target=a2 hits=[0,2] target_hits=[1,0]");
    const auto lost = [&](const std::string& id) {
      const Unit& unit = table.scenario().game().units[table.scenario().unit_index(id)];
      return unit.full_figures.value() - table.state(id).figures + table.state(id).hits;
    };
    EXPECT_THAT((std::array{lost("a"), lost("a2"), lost("b")}), ElementsAre(0, 2, 1)) << rules;
  }
  EXPECT_EQ(two_on_one("one-brain-cell", "regulars").odds("melee", "a", "b").outcomes.at(0).text,
            "a and a2 win");
}

TEST(Melee, TwoChargersFightOneFormedEnemyTogether) {
  Tabletop table = two_on_one("one-brain-cell", "regulars");
  const Odds flank = table.odds("melee", "a2", "b");
  EXPECT_EQ(figure(flank, "dice"), 14);
  EXPECT_EQ(figure(flank, "hit_on"), 4);
  EXPECT_EQ(figure(flank, "target_dice"), 12);
  ASSERT_EQ(flank.throws.size(), 4U);
  EXPECT_GT(flank.throws[2].dice, flank.throws[3].dice) << "more of its dice face its longer contact";

  EXPECT_THAT(table.send("melee unit=a2 target=b hits=5 target_hits=2"),
              HasSubstr("a and a2 beat b, by 5 hits to 2."));
  EXPECT_EQ(table.state("b").figures, 7);
  EXPECT_EQ(table.state("a").figures + table.state("a2").figures, 22);
  for (const char* id : {"a", "a2", "b"}) EXPECT_EQ(table.state(id).formation, "unformed") << id;
  EXPECT_THAT(table.state("b").rolls_due, ElementsAre("morale"));
  EXPECT_THAT(table.send("melee unit=a target=b hits=0 target_hits=0"), HasSubstr("had already fought"));
}

TEST(Melee, IsTheSameFromEitherPhoneUnderEverySet) {
  for (const auto& [rules, type] : {std::pair("one-brain-cell", "regulars"),
                                    {"awi-1812", "militia"},
                                    {"macduff-2012", "cavalry"},
                                    {"model-major-general", "cavalry"}}) {
    SCOPED_TRACE(rules);
    Tabletop charger = two_on_one(rules, type);
    Tabletop defender = two_on_one(rules, type);
    const Odds odds = charger.odds("melee", "a", "b");
    const Odds others = defender.odds("melee", "b", "a2");
    EXPECT_EQ(odds.summary, others.summary);
    EXPECT_EQ(figure(odds, "won"), figure(others, "lost"));
    EXPECT_NEAR(figure(odds, "won") + figure(odds, "tied") + figure(odds, "lost"), 1, 1e-9);
    EXPECT_EQ(charger.send("melee unit=a target=b seed=7"), defender.send("melee unit=b target=a2 seed=7"));
    EXPECT_TRUE(charger.game() == defender.game());
  }
}

TEST(Melee, TheOddsOfAGroupAreThoseOfEveryThrow) {
  Tabletop table = two_on_one("awi-1812", "militia figures=3");
  const Odds odds = table.odds("melee", "a", "b");
  double won = 0;
  for (int faces = 0; faces < 216; ++faces) {
    const std::string text = table.send(fmt::format("melee unit=a target=b rolls=[{},{}] target_rolls=[{}]",
                                                    faces % 6 + 1, faces / 6 % 6 + 1, faces / 36 + 1));
    won += text.find(" beat ") != std::string::npos ? 1 / 216.0 : 0;
    table.send("undo");
  }
  EXPECT_NEAR(figure(odds, "won"), won, 1e-12);
}

TEST(Melee, TheDefendersPhoneGivesItsOwnHitsFirst) {
  Tabletop table("one-brain-cell");
  table.facing("regulars", "regulars", 100).move("a", {0, 100});
  EXPECT_THAT(table.send("melee unit=b target=a hits=3 target_hits=3"), HasSubstr("a: is held, and retires"));
  table.send("undo");
  EXPECT_THAT(table.send("melee unit=b target=a hits=1 target_hits=4"),
              HasSubstr("a beat b, by 4 hits to 1."));
}

TEST(Melee, EqualHorseThatBothChargeAreEven) {
  Tabletop table("macduff-2012");
  table.facing("cavalry", "cavalry", 200).send("declare unit=b target=a name=charge");
  table.move("b", {0, -100});
  table.move("a", {0, 100});
  EXPECT_NEAR(figure(table.odds("melee", "a", "b"), "won"), figure(table.odds("melee", "b", "a"), "won"),
              1e-12);
  EXPECT_THAT(table.melee(), ElementsAre(4, 2, 4, 2));
}

TEST(Melee, ADefenderThatLinesUpWithItsEnemyHasNotCharged) {
  Tabletop table("macduff-2012");
  table.facing("cavalry", "cavalry", 100).move("a", {0, 100});
  EXPECT_THAT(table.move("b", {12, 0}), Not(HasSubstr("charged")));
  EXPECT_THAT(table.melee(), ElementsAre(4, 2, 4, 0));
}

TEST(Melee, WithNoChargeSeenAFlankTellsWhoMadeItAndAFrontDoesNot) {
  Tabletop flank("one-brain-cell");
  flank.unit("a", "regulars", {{450, 340}, 0}).unit("b", "regulars", {{500, 340}, 270});
  EXPECT_FALSE(flank.odds("melee", "b", "a").is_charge_assumed);
  EXPECT_EQ(figure(flank.odds("melee", "b", "a"), "target_dice"), 14);
  EXPECT_TRUE(
      Tabletop("one-brain-cell").facing("regulars", "regulars", 0).odds("melee", "b", "a").is_charge_assumed);
}

TEST(Melee, SharesAreInProportionAndWithinTheirRoom) {
  EXPECT_THAT(shared_out(12, std::array{240, 40}), ElementsAre(10, 2));
  EXPECT_THAT(shared_out(9, std::array{10, 1}, std::array{4, 20}), ElementsAre(4, 5));
  EXPECT_THAT(shared_out(9, std::array{0, 0}, std::array{1, 2}), ElementsAre(1, 2));
}

}  // namespace
}  // namespace vedette::test
