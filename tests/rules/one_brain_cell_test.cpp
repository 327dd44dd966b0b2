#include <gmock/gmock.h>

#include "tests/rules/tabletop.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kRules = "one-brain-cell";

/// Ranges run from the centre, which is 20 mm behind the front.
Tabletop at_range(const std::string& a, const std::string& b, double range_in) {
  return std::move(Tabletop(kRules).facing(a, b, inches(range_in) - 20));
}
Tabletop in_contact(const std::string& a, const std::string& b) {
  return std::move(Tabletop(kRules).facing(a, b, 0));
}

TEST(OneBrainCell, RangesArcsAndUsualStrengths) {
  EXPECT_EQ(bands_of(kRules, "natives weapon=bow"), "short 6, long 12");
  EXPECT_EQ(bands_of(kRules, "regulars"), "short 4, medium 10, long 16");
  EXPECT_EQ(bands_of(kRules, "lights weapon=rifle"), "short 6, medium 14, long 20");
  EXPECT_EQ(bands_of(kRules, "artillery"), "short 8, medium 14, long 24");
  EXPECT_EQ(bands_of(kRules, "artillery weapon=heavy-gun"), "short 8, medium 20, long 30");
  EXPECT_EQ(bands_of(kRules, "artillery formation=limbered"), "");
  EXPECT_EQ(bands_of(kRules, "natives formation=massed"), "");
  for (const auto& [words, half_arc_deg, figures] : {std::tuple("regulars", 30, 12),
                                                     {"grenadiers", 30, 12},
                                                     {"militia", 30, 12},
                                                     {"lights", 30, 12},
                                                     {"natives formation=skirmish", 180, 12},
                                                     {"horse", 30, 6},
                                                     {"artillery", 45, 5},
                                                     {"wagon", 30, 1}}) {
    Tabletop table = in_contact(words, "regulars");
    EXPECT_EQ(table.plan().half_arc_deg, half_arc_deg) << words;
    EXPECT_EQ(table.state("a").figures, figures) << words;
  }
}

TEST(OneBrainCell, DiceAndScores) {
  for (const auto& [a, b, range_in, dice, hit_on] :
       {std::tuple("regulars has_fired", "regulars", 4, 4, 4),
        {"regulars has_fired figures=10", "regulars", 10, 4, 5},
        {"regulars has_fired figures=9", "regulars", 16, 3, 6},
        {"regulars formation=column", "regulars", 10, 4, 4},
        {"regulars formation=unformed", "regulars", 10, 4, 5},
        {"regulars has_fired", "lights formation=skirmish", 4, 4, 4},
        {"regulars has_fired", "lights formation=skirmish", 10, 4, 6},
        {"regulars has_fired", "regulars formation=unformed", 16, 4, 7},
        {"regulars has_fired", "artillery", 10, 4, 6},
        {"regulars has_fired", "artillery formation=limbered", 10, 4, 6},
        {"artillery", "regulars", 14, 3, 5},
        {"artillery", "regulars", 8, 6, 4},
        {"artillery weapon=heavy-gun", "regulars", 30, 5, 6}}) {
    const Answers answers = at_range(a, b, range_in).answers();
    EXPECT_EQ(std::pair(answers.dice, answers.hit_on), std::pair(dice, hit_on)) << a << " at " << b;
  }
  EXPECT_EQ(at_range("regulars has_fired", "regulars", 4).across("hedge", 300).answers().hit_on, 5);
  EXPECT_EQ(Tabletop(kRules).enfilading("artillery", "regulars", 100).answers().dice, 3 * 2 + 2);
  EXPECT_FALSE(Tabletop(kRules).enfilading("regulars", "artillery", 100).answers().enfilade);
  EXPECT_TRUE(
      Tabletop(kRules).enfilading("regulars", "artillery formation=limbered", 100).answers().enfilade);
}

TEST(OneBrainCell, HalvesTheHitsAndNotTheDice) {
  // Three dice at even odds: 0 to 3 hits in 1, 3, 3 and 1 of 8.
  const auto expected = [](const std::string& words) {
    return at_range("regulars has_fired figures=9 " + words, "regulars", 4).answers().expected_hits;
  };
  EXPECT_DOUBLE_EQ(expected(""), 12 / 8.0);
  EXPECT_DOUBLE_EQ(expected("formation=skirmish moved"), 8 / 8.0);
  EXPECT_DOUBLE_EQ(expected("moved"), 4 / 8.0);
  EXPECT_DOUBLE_EQ(expected("formation=unformed moved"), 1 / 8.0);
}

TEST(OneBrainCell, FiresOnlyThroughAGapAsWideAsItsFront) {
  const auto blocked = [](double width_mm, double y_mm) {
    Tabletop table = at_range("regulars", "regulars", 12);
    return table.unit("a2", "regulars", {{470 - width_mm / 2, y_mm}, 90})
        .unit("a3", "regulars", {{530 + width_mm / 2, y_mm}, 90})
        .answers()
        .blocked;
  };
  EXPECT_FALSE(blocked(60, 350));
  EXPECT_TRUE(blocked(59.9, 350));
  EXPECT_FALSE(blocked(50, 225));  // It touches the gap.
}

TEST(OneBrainCell, GunsOnAHillFireOverNearbyFriends) {
  const auto blocked = [](const std::string& shooter, const std::string& between, double y_mm) {
    return Tabletop(kRules)
        .facing(shooter, "regulars", 300)
        .across("hill", 150, 230)
        .unit(between, "regulars", {{500, y_mm}, 90})
        .answers()
        .blocked;
  };
  EXPECT_FALSE(blocked("artillery", "a2", 369));
  EXPECT_TRUE(blocked("artillery", "a2", 370));
  EXPECT_TRUE(blocked("artillery", "b2", 300));
  EXPECT_TRUE(blocked("regulars", "a2", 300));
}

TEST(OneBrainCell, MovementDice) {
  for (const auto& [words, least_in, most_in] : {std::tuple("regulars", 4, 10),
                                                 {"militia", 3, 11},
                                                 {"natives", 2, 12},
                                                 {"horse", 6, 15},
                                                 {"leader", 6, 15},
                                                 {"artillery", 2, 5},
                                                 {"artillery formation=limbered", 4, 10},
                                                 {"artillery weapon=heavy-gun", 0, 0}}) {
    const Odds odds = in_contact(words, "regulars").odds("move");
    EXPECT_DOUBLE_EQ(figure(odds, "least_mm"), inches(least_in)) << words;
    EXPECT_DOUBLE_EQ(figure(odds, "most_mm"), inches(most_in)) << words;
  }
  EXPECT_DOUBLE_EQ(figure(in_contact("regulars", "regulars").across("road", 200).odds("move"), "most_mm"),
                   inches(16));
  EXPECT_THAT(
      in_contact("regulars marks.changed_formation", "regulars").send("roll name=move unit=a rolls=[2,5]"),
      HasSubstr("may move 5\""));
  EXPECT_THAT(
      in_contact("militia marks.changed_formation", "regulars").send("roll name=move unit=a rolls=[2,5]"),
      HasSubstr("may move 2\""));
  EXPECT_NEAR(
      in_contact("regulars marks.changed_formation", "regulars").odds("move").distributions[0].second.mean(),
      145 / 36.0, 1e-12);
}

TEST(OneBrainCell, Charges) {
  EXPECT_EQ(longest_charge(kRules, "regulars"), 16);
  EXPECT_EQ(longest_charge(kRules, "regulars", "fence"), 14);
  EXPECT_EQ(longest_charge(kRules, "regulars", "rough"), 15);
  EXPECT_EQ(longest_charge(kRules, "lights", "woods"), 16);
  EXPECT_EQ(longest_charge(kRules, "wagon"), 0);
  EXPECT_NEAR(Tabletop(kRules).facing("regulars", "regulars", inches(10)).answers().charge_chance,
              143 / 216.0, 1e-12);
  // A quarter turn of a front of 180 mm is 11.1", so the move must be 22.3", which no roll makes.
  const auto to_the_side = [](const std::string& words, int stands) {
    return Tabletop(kRules)
        .unit("a", words, {{500, 200}, 90}, stands)
        .unit("b", "regulars", {{490 + 30.0 * stands + 50, 199.99}, 90})
        .answers()
        .charge_chance;
  };
  EXPECT_EQ(to_the_side("horse", 3), 0);
  EXPECT_EQ(to_the_side("natives formation=skirmish", 3), 1);
  EXPECT_NEAR(to_the_side("natives", 1), 181 / 216.0, 1e-12);  // Twice 3.7" needs an 8 on 3D6.
}

TEST(OneBrainCell, Melee) {
  EXPECT_THAT(in_contact("grenadiers", "militia figures=9").melee(), ElementsAre(12, 3, 9, 1));
  EXPECT_THAT(in_contact("horse", "regulars formation=unformed").melee(), ElementsAre(6, 4, 12, 0));
  EXPECT_THAT(in_contact("natives formation=massed", "regulars").across("hedge", 220).melee(),
              ElementsAre(12, 1, 12, 2));
  EXPECT_THAT(in_contact("regulars", "natives formation=skirmish").across("woods", 220, 300).melee(),
              ElementsAre(12, 2, 12, 1));
  EXPECT_THAT(
      Tabletop(kRules).unit("a", "regulars", {{500, 200}, 90}).unit("b", "regulars", {{500, 250}, 0}).melee(),
      ElementsAre(14, 2, 12, 1));
  EXPECT_THAT(in_contact("regulars", "lights marks.evading").melee(), ElementsAre(12, 2, 0, 1));
  // One die each: the charger hits on 4 and the defender on 5.
  EXPECT_NEAR(
      figure(in_contact("regulars figures=1", "regulars figures=1").odds("melee", "a", "b"), "win_chance"),
      1 / 2.0 * 2 / 3, 1e-12);

  Tabletop table = in_contact("regulars", "lights formation=skirmish");
  EXPECT_THAT(table.send("melee unit=a target=b hits=2 target_hits=2"), HasSubstr("a must move D6\""));
  EXPECT_EQ(table.state("a").formation, "unformed");
  EXPECT_EQ(table.state("b").formation, "skirmish");
  EXPECT_THAT(table.state("b").rolls_due, ElementsAre("morale"));
}

TEST(OneBrainCell, MoraleOdds) {
  for (const auto& [words, chance] : {std::pair("regulars figures=7", 15 / 36.0),
                                      {"militia figures=7", 10 / 36.0},
                                      {"grenadiers figures=7", 26 / 36.0},
                                      {"horse figures=4 full_figures=6", 3 / 9.0},
                                      {"natives figures=7", 6 / 12.0},
                                      {"natives figures=4 full_figures=6", 3 / 6.0}}) {
    EXPECT_NEAR(figure(at_range(words, "regulars", 8).odds("morale"), "pass_chance"), chance, 1e-12) << words;
  }
  EXPECT_NEAR(figure(at_range("natives figures=7", "regulars", 8).across("woods", 100, 250).odds("morale"),
                     "pass_chance"),
              8 / 12.0, 1e-12);
  EXPECT_NEAR(figure(at_range("natives figures=7", "regulars", 8).across("hill", 280, 300).odds("morale"),
                     "pass_chance"),
              8 / 12.0, 1e-12);
}

TEST(OneBrainCell, MoraleResultsAndRallying) {
  for (const auto& [total, words] : {std::pair("6", "holds"),
                                     {"7", "may not advance"},
                                     {"8", "must move D3"},
                                     {"9", "must move D6"},
                                     {"10", "must move 2D6"},
                                     {"11", "must move 4D6"}}) {
    EXPECT_THAT(at_range("regulars figures=7", "regulars", 8)
                    .send(std::string("roll name=morale unit=a total=") + total),
                HasSubstr(words));
  }
  Tabletop table = at_range("regulars figures=7", "regulars", 8);
  table.send("roll name=morale unit=a total=10");
  table.send("next_turn");
  EXPECT_THAT(table.state("a").rolls_due, ElementsAre("rally"));
  EXPECT_THAT(table.send("roll name=rally unit=a total=10"), HasSubstr("must move 2D6"));
  EXPECT_THAT(table.send("roll name=rally unit=a total=11"), HasSubstr("must move 4D6"));
  table.send("roll name=rally unit=a total=6");
  EXPECT_EQ(table.state("a").morale, "steady");
  EXPECT_FALSE(table.answers().can_fire);
}

TEST(OneBrainCell, AHaltLastsForTheNextTurnOnly) {
  Tabletop table = at_range("regulars figures=7", "regulars", 16);
  table.send("roll name=morale unit=a total=7");
  table.send("next_turn");
  EXPECT_THAT(table.move("a", {0, 20}), HasSubstr("may not advance"));
  table.send("next_turn");
  EXPECT_THAT(table.move("a", {0, 20}), Not(HasSubstr("may not advance")));
}

TEST(OneBrainCell, EvadingPushingAndKeepingAway) {
  Tabletop evaders = at_range("militia", "regulars", 8);
  EXPECT_THAT(evaders.send("roll name=evade unit=a rolls=[6,5,1]"), HasSubstr("must move 12\""));
  EXPECT_EQ(evaders.state("a").formation, "unformed");
  EXPECT_EQ(evaders.state("a").mark("evading"), 1);
  EXPECT_FALSE(evaders.odds("evade", "b").possible);
  EXPECT_THAT(evaders.odds("evade").summary, HasSubstr("3D6"));

  const auto advance_to = [](const std::string& enemy, double gap_in) {
    Tabletop table(kRules);
    table.facing("regulars", enemy, inches(6)).send("next_phase");
    return table.move("a", {0, inches(6 - gap_in)});
  };
  EXPECT_THAT(advance_to("lights formation=skirmish", 1.9), HasSubstr("b must move 3.1\""));
  EXPECT_EQ(advance_to("lights formation=skirmish", 2), "a moved 4\".\n");
  EXPECT_THAT(advance_to("regulars", 1.9), HasSubstr("must stop 2\" short"));
  EXPECT_EQ(advance_to("regulars", 2), "a moved 4\".\n");
  EXPECT_THAT(in_contact("regulars", "lights formation=skirmish").send("roll name=push unit=a"),
              HasSubstr("b must move 5\""));
  EXPECT_FALSE(
      in_contact("regulars", "lights formation=skirmish").across("hedge", 220).odds("push").possible);
}

}  // namespace
}  // namespace vedette::test
