// What a player's own book leans on: earlier names of stats, runs of faces, and a number to hit for every
// die.

#include <fmt/format.h>

#include "model/error.h"
#include "rules/book/rule_files.h"
#include "rules/play/worked_example.h"
#include "rules/roster_words.h"
#include "tests/rules/tabletop.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class OwnBook : public testing::Test {
 protected:
  std::string path(const std::string& base, const std::string& members) const {
    return folder_.write("own.json", fmt::format(R"({{"extends": "{}", {}}})", base, members))
        .generic_string();
  }
  RuleFiles files(const std::string& base, const std::string& members) const {
    RuleFiles made;
    made.add(path(base, members), {}, nullptr);
    return made;
  }

 private:
  ScratchFolder folder_;
};

TEST_F(OwnBook, AStatAnswersToItsEarlierNamesUnlessAnotherHasOneNow) {
  const auto stats = [&](const std::string& members) {
    Game game{.rules = path("starter-hit-and-save", members)};
    EXPECT_THAT(roster_words(game).stats, Contains("bs"));
    game.units.push_back({.id = "a", .side = "Red", .type = "raiders", .stats = {{"bs", "2+"}}});
    return std::map(Scenario::load(game).own_stats(0));
  };
  const std::string aim = R"("aim": {"name": "Shoot", "also_called": ["BS"]})";
  EXPECT_THAT(stats(R"("stats": {)" + aim + "}"), ElementsAre(testing::Pair("aim", 2)));
  EXPECT_THAT(stats(R"("stats": {"brawl": {"name": "BS"}, )" + aim + "}"),
              ElementsAre(testing::Pair("brawl", 2)));
}

TEST_F(OwnBook, ANaturalRollMayBeARunOfFaces) {
  const auto faces = [&](const std::string& typed) {
    const std::string line = R"("natural": {"n": {"why": "luck", "scores": 2, "faces": )" + typed + "}}";
    return files("one-brain-cell", R"("melee": {"die_sides": 8, )" + line + "}")
        .read()
        .melee.stages[0]
        .naturals[0]
        .faces;
  };
  EXPECT_THAT(faces(R"("5+")"), ElementsAre(5, 6, 7, 8));
  EXPECT_THAT(faces(R"(["1-3", 8])"), ElementsAre(1, 2, 3, 8));
  for (const char* wrong : {R"("9+")", R"("3-1")", R"("2-")", R"("5+6")", "-1"})
    EXPECT_THROW(faces(wrong), InputError) << wrong;
}

TEST_F(OwnBook, AnAttackWithNoNumberToHitIsWarnedOfAndKeepsItsMeaning) {
  const auto warnings = [&](const std::string& base, const std::string& members) {
    return files(base, members).read().warnings;
  };
  const std::string band = R"("weapons": {"musket": {"bands": {"extreme": 24}}})";
  EXPECT_THAT(warnings("one-brain-cell", band),
              ElementsAre(HasSubstr("regulars need to hit at extreme range")));
  EXPECT_EQ(
      Tabletop(path("one-brain-cell", band)).facing("regulars", "regulars", inches(22)).answers().hit_on, 1);
  EXPECT_THAT(warnings("none", R"("melee": {"dice": "figures / 4"})"), ElementsAre(HasSubstr("in a melee")));
  EXPECT_THAT(warnings("starter-hit-and-save", R"("types": {"raiders": {"stats": {"aim": 0}}})"),
              ElementsAre(HasSubstr("what raiders need")));
  for (const char* when : {"cover", "not cover", "not moved", "type:militia"}) {
    EXPECT_THAT(warnings("one-brain-cell",
                         fmt::format(R"("melee": {{"hit_on": {{"six": {{"when": "{}"}}}}}})", when)),
                ElementsAre(HasSubstr("in a melee")))
        << when;
  }
  EXPECT_THAT(warnings("none", R"("melee": {"dice": 2, "hit_on": 0})"), IsEmpty());
  for (const std::string& id : shipped_rule_ids()) {
    if (id != "quebec-1690") {
      EXPECT_THAT(warnings(id, R"("name": "Mine")"), IsEmpty()) << id;
    }
  }
}

TEST_F(OwnBook, ATypesFiguresCountUnderNoRulesInTheExampleAndInPlay) {
  const std::string members = R"("types": {"troops": {"figures": 12, "stats": {"range": 12}}},
      "shooting": {"dice": "figures / 4", "hit_on": 4}, "melee": {"dice": "figures / 4", "hit_on": 4})";
  const WorkedExample example = work_example(files("none", members), {});
  EXPECT_EQ(figure(example.fire, "dice"), 3);
  EXPECT_EQ(figure(example.melee, "dice"), 3);
  EXPECT_EQ(Tabletop(path("none", members)).facing("troops", "troops", 100).answers().dice, 3);
}

TEST_F(OwnBook, TheWorkedMoveMayBeACharge) {
  EXPECT_THAT(
      work_example(files("starter-hit-and-save", R"("name": "Mine")"), {.charging = true}).move.summary,
      HasSubstr(R"(D6, from 6" to 11")"));
  EXPECT_FALSE(work_example(files("none", R"("name": "Mine")"), {.charging = true}).move.possible);
}

}  // namespace
}  // namespace vedette::test
