// What the rules do at their limits, and past them.

#include <map>

#include <fmt/format.h>

#include "rules/book/rule_files.h"
#include "rules/geometry/shortest.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// `pattern` so many times over, with {0} as the count so far.
std::string counted_out(const std::string& pattern, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

class RuleLimits : public testing::Test {
 protected:
  std::string file_with(const std::string& members) const {
    return folder.write("house.json", "{\"extends\": \"one-brain-cell\",\n" + members + "}").generic_string();
  }
  static std::string refusal_of(const std::string& path) {
    return input_error_of([&] { Scenario::load({.rules = path}); });
  }

  ScratchFolder folder;
};

TEST_F(RuleLimits, EachIsRefusedWithItsLine) {
  const auto hit_on = [](const std::string& sum) { return R"("shooting": {"hit_on": ")" + sum + "\"}"; };
  const auto moving = [](const std::string& dice) { return R"("movement": {"dice": ")" + dice + "\"}"; };
  const auto rolls_like_one_of = [](const std::string& lines) {
    return R"("rolls": {"big": {"name": "Big", "cannot": {)" + lines + "}}," +
           counted_out(R"("roll{0}": {{"name": "Roll", "like": "big"}},)", 400) + "}";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {moving("51D6"), "at most 50 dice"},
      {moving("7D100"), "come to at most 600"},
      {moving("D101"), "up to 100 sides"},
      {moving("99999999999999999999D6"), "is no roll"},
      {R"("movement": {"dice": {"more": {"add": "48D6", "why": "more"}}})", "at most 50 dice"},
      {R"("dice": {"Dbig": [)" + counted_out("1,", 101) + "]}", "1 to 100 faces"},
      {R"("melee": {"die_sides": 101})", "from 2 to 100"},
      {R"("melee": {"dice": 2001})", "write at most 2000"},
      {R"("types": {"horde": {"like": "natives", "figures": 1001}})", "from 1 to 1000"},
      {R"("melee": {"halving": {)" + counted_out(R"("h{0}": {{"round": "up", "why": "h"}},)", 17) + "}}",
       "over 16 halvings"},
      {hit_on("1000001"), "is too large"},
      {hit_on(counted_out("1 + ", 250) + "1"), "over 1000 letters"},
      {hit_on(std::string(51, '(') + "4" + std::string(51, ')')), "nest over 50 deep"},
      {hit_on(std::string(900, '-') + "4"), "nest over 50 deep"},
      {hit_on(counted_out("not ", 200) + "4"), "nest over 50 deep"},
      {hit_on(counted_out("up(", 200)), "nest over 50 deep"},
      {R"("in_command": {"led": {"why": ")" + std::string(1001, 'a') + "\"}}", "over 1000 letters"},
      {R"("traits": {")" + std::string(101, 'a') + "\": 1}", "over 100 letters"},
      {R"("traits": {)" + counted_out(R"("t{0}": 1,)", 500) + "}", R"("traits" has over 500 entries)"},
      {R"("in_command": {)" + counted_out(R"("l{0}": {{"why": "l"}},)", 500) + "}", "over 500 entries"},
      {R"("optional_words": [)" + counted_out(R"("type:t{0}",)", 500) + "]", "over 500 entries"},
      {rolls_like_one_of(counted_out(R"("l{0}": {{"why": "l"}},)", 30)), "over 10000 entries in all"},
      {rolls_like_one_of(R"("long": {"why": "l", "when": ")" + counted_out("1+", 400) + "1\"}"),
       "over 200000 parts"}};
  for (const auto& [members, complaint] : cases) {
    EXPECT_THAT(refusal_of(file_with(members)), AllOf(HasSubstr("house.json, line 2:"), HasSubstr(complaint)))
        << members.substr(0, 60);
  }
  for (const std::string& members :
       {moving("50D12"), moving("6D100"), hit_on(std::string(50, '(') + "4" + std::string(50, ')'))})
    EXPECT_EQ(refusal_of(file_with(members)), "no error");
}

TEST_F(RuleLimits, ALongChainOfFilesIsToldFromACircle) {
  const auto link = [&](int number, const std::string& base) {
    return folder.write(fmt::format("{}.json", number), fmt::format(R"({{"extends": "{}"}})", base))
        .generic_string();
  };
  std::vector<std::string> chain{link(0, "awi-1812")};
  for (int number = 1; number <= 30; ++number)
    chain.push_back(link(number, fmt::format("{}.json", number - 1)));
  EXPECT_EQ(refusal_of(chain[29]), "no error");
  EXPECT_THAT(refusal_of(chain[30]), HasSubstr("over 32 files"));
  link(0, "./2.json");
  EXPECT_THAT(refusal_of(chain[4]),
              HasSubstr("0.json, line 1: these rule files extend each other in a circle"));
}

TEST_F(RuleLimits, SumsThatRunAwayStopAtTheLimit) {
  Tabletop table(file_with(R"("traits": {"vast": "figures)" + counted_out(" * 999999", 100) +
                           R"(", "void": "vast - vast"},
      "weapons": {"musket": {"bands": {"long": "vast"}}}, "shooting": {"dice": "vast + void"})"));
  table.facing("regulars", "regulars", 200);
  EXPECT_EQ(table.plan().bands.back().radius_mm, inches(kLargestRuleNumber));
  EXPECT_EQ(table.answers().dice, kMostAttackDice);
  EXPECT_THAT(table.why(), HasSubstr("beyond Vedette's limit, so it counts as 2000"));
}

TEST(Limits, TheUmpiresModifiersInOneTurn) {
  Tabletop table("awi-1812");
  table.facing("militia", "militia", 200);
  for (std::size_t i = 0; i < kMostModifiers; ++i) table.send("modifier name=fire add=1");
  EXPECT_THAT(input_error_of([&] { table.send("modifier name=fire add=1"); }),
              HasSubstr("200 modifiers already"));
  table.send("next_turn");
  EXPECT_THAT(table.send("modifier name=fire add=1"), HasSubstr("+1"));
}

TEST(Limits, TheOddsOfAThousandFiguresAreStillExact) {
  const auto melee_under = [](const std::string& rules, const std::string& type) {
    return Tabletop(rules).facing(type + " figures=1000", type + " figures=1000", 0).odds("melee", "a", "b");
  };
  const Odds hits = melee_under("one-brain-cell", "regulars");
  EXPECT_NEAR(figure(hits, "expected_hits"), 1000 / 2.0, 1e-6);
  EXPECT_NEAR(figure(hits, "target_expected_hits"), 1000 / 3.0, 1e-6);
  // With +1 the charger wins 21 of 36 duels, and a tie is all but unheard of.
  const Odds duels = melee_under("macduff-2012", "infantry");
  EXPECT_NEAR(figure(duels, "expected_hits"), 500 * 21 / 36.0, 1e-4);
  EXPECT_NEAR(figure(duels, "won") + figure(duels, "tied") + figure(duels, "lost"), 1, 1e-9);
}

TEST(Limits, DroppingADieGivesWhatCountingEveryThrowGives) {
  for (const Drop drop : {Drop::kLowest, Drop::kHighest}) {
    const Dice dice{{{"Dav", {2, 3, 3, 4, 4, 5}}, plain_die(6), {"Dodd", {0, 9}}}, drop};
    std::map<int, double> counted;
    for (int each = 0; each < 72; ++each) {
      const std::array faces{dice.dice[0].faces[each % 6], 1 + each / 6 % 6, 9 * (each / 36)};
      counted[dice.total(faces)] += 1.0 / 72;
    }
    const Distribution totals = dice.totals();
    EXPECT_EQ(totals.least(), counted.begin()->first);
    EXPECT_EQ(totals.most(), counted.rbegin()->first);
    for (const auto& [total, chance] : counted) EXPECT_NEAR(totals.chance(total), chance, 1e-15);
  }
  EXPECT_EQ((Dice{std::vector(6, plain_die(100)), Drop::kLowest}.totals().most()), 500);
}

TEST(Limits, OutlinesOfTwoThousandPointsAreMeasuredAsExactly) {
  const auto ring = [](Vec2 centre) {
    std::vector<Vec2> points(2000);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = centre + direction(0.18 * i) * 100;
    return points;
  };
  const std::vector<Vec2> first = ring({0, 0});
  const Segment gap = shortest_between({first}, {ring({0, 230})}, {0, 1}, 50).value();
  EXPECT_LT(distance(gap.from, {0, 100}) + distance(gap.to, {0, 130}), 1e-6);
  EXPECT_FALSE(shortest_between({first}, {ring({0, 199})}, {0, 1}, 50));
  EXPECT_FALSE(crossing_point(Shape{first}, Shape{first}));
  std::vector<Vec2> tangled = first;
  std::swap(tangled[1999], tangled[700]);
  EXPECT_TRUE(crossing_point(Shape{tangled}, Shape{tangled}));
}

}  // namespace
}  // namespace vedette::test
