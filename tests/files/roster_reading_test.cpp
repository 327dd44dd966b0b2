#include <gmock/gmock.h>

#include "files/army_file.h"
#include "files/json_build.h"
#include "model/words.h"
#include "tests/files/roster_support.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

Unit first_unit(const std::string& text, const RosterOptions& options = {}) {
  return read_army(imported_json(text, options)).units.at(0);
}

RosterOptions choosing(const std::string& json) {
  return {.choices = read_roster_choices(JsonNode::parse(json, "choices"))};
}

TEST(RosterReading, TotalsAreLeftOutAndSpokenOf) {
  const std::string units = "Unit,Type,Figures,Stands,Notes\nA,foot,12,3\nB,foot,18,4\n";
  for (const std::string total : {",,30,7", ",,,7", ",,30", "Total,,30,7", "Army total:,,31,7", ",TOTAL,30,7",
                                  ",,99,,total", "Sub-total,,30,"}) {
    EXPECT_THAT(units_in(units + total), ElementsAre("A: 12/3", "B: 18/4")) << total;
    EXPECT_THAT(remarks_on(units + total), Contains(testing::ContainsRegex("row 4: .*total"))) << total;
  }
  EXPECT_THAT(units_in(units + ",,30,7\nC,foot,6,1\n,,6,1\n,,36,8"),
              ElementsAre("A: 12/3", "B: 18/4", "C: 6/1"));
  for (const std::string unsure : {",,29,7", "Left wing,,30,7", "Infantry,,30,7", ",,18,4"})
    EXPECT_THAT(refusal_of(units + unsure), testing::ContainsRegex("row 4: .*say what it is")) << unsure;
  EXPECT_THAT(units_in(units + ",,29,7", choosing(R"({"rows": {"4": "more"}})")),
              ElementsAre("A: 12/3", "B: 47/11"));
  EXPECT_THAT(units_in(units + "Guards,foot,30,7"), Contains("Guards: 30/7"));
}

TEST(RosterReading, ThousandsAreNoDecimals) {
  for (const std::string men : {"1,000", "1.000", "1 000", "1'000"})
    EXPECT_THAT(units_in("Unit;Men\nA;" + men), ElementsAre("A: 1000/1")) << men;
  EXPECT_THAT(refusal_of("Unit;Figures\nA;1,200"), HasSubstr("from 0 to 1000"));
  EXPECT_THAT(remarks_on("Unit,Men\nA,600"), Contains(HasSubstr("the men that they stand for")));
}

TEST(RosterReading, AHeadingWithSeveralMeaningsIsToldByItsCellsAndItsNeighbours) {
  EXPECT_THAT(refusal_of("Unit,Size\nA,24"), HasSubstr(R"("Size" may be)"));
  EXPECT_THAT(units_in("Unit,Size\nA,24", choosing(R"({"columns": {"size": "figures"}})")),
              ElementsAre("A: 24/1"));
  EXPECT_EQ(first_unit("Unit,Size\nA,24", choosing(R"({"columns": {"B": "base"}})")).stands[0].width_mm, 24);
  EXPECT_EQ(first_unit("Unit,Size,Base\nA,24,40x40").figures, 24);
  EXPECT_EQ(first_unit("Unit,Size\nA,40x30").stands[0].depth_mm, 30);
  EXPECT_THAT(first_unit("Unit,Size\nA,Large").stats, ElementsAre(Pair("size", "Large")));
  EXPECT_EQ(first_unit("Unit,W,D\nA,40,30").stands[0].depth_mm, 30);
  const Unit tank = first_unit("Unit,M,T,W,Strength,Models\nTank,10,12,24,9,1");
  EXPECT_EQ(tank.stands[0].width_mm, 60);
  EXPECT_EQ(tank.figures, 1);
  EXPECT_THAT(tank.stats,
              ElementsAre(Pair("m", "10"), Pair("strength", "9"), Pair("t", "12"), Pair("w", "24")));
  EXPECT_THAT(first_unit("Unit,Command,Quality,Очки\nGeneral,8,4+,50").stats,
              ElementsAre(Pair("command", "8"), Pair("quality", "4+"), Pair("очки", "50")));
  EXPECT_THAT(units_in("Unit,Bases,Figs/base\nA,6,4"), ElementsAre("A: 24/6"));
  EXPECT_THAT(units_in("Unit,Figures,Figures per base\nA,10,4"), ElementsAre("A: 10/3"));
}

TEST(RosterReading, AnOrderOfBattleHasItsBrigadesAndBattalions) {
  EXPECT_THAT(
      units_in("Brigade,Regiment,Battalion,Men,Figures\nLeft,24e,1st,480,24\n,,2nd,400,20\nRight,9e,1st,480,"
               "24\n-,Guns,,80,4"),
      ElementsAre("24e 1st: 24/1 of left", "24e 2nd: 20/1 of left", "9e 1st: 24/1 of right", "Guns: 4/1"));
  EXPECT_THAT(units_in("Brigade,Unit\nLeft,A\nLeft,B\n,C"),
              ElementsAre("A: -/1 of left", "B: -/1 of left", "C: -/1"));
  EXPECT_THAT(units_in("Unit,Type,Figures\n1st Brigade\nA,foot,12\nB,foot,8\n2nd "
                       "Brigade,,30\nC,foot,20\nRifle Brigade,foot,10\nArtillery\nD,gun,4"),
              ElementsAre("A: 12/1 of 1st-brigade", "B: 8/1 of 1st-brigade", "C: 20/1 of 2nd-brigade",
                          "Rifle Brigade: 10/1 of 2nd-brigade", "D: 4/1"));
  EXPECT_EQ(read_army(imported_json("Type,Unit\nhorse,A\n,B")).units.at(1).type, "horse");
  EXPECT_EQ(read_army(imported_json("Unit,Type\nA,horse\nB,ditto")).units.at(1).type, "horse");
}

TEST(RosterReading, ARowWithNoNameNeverJoinsTheWrongUnit) {
  EXPECT_THAT(units_in("Unit,Type,Figures\nA,foot,6\nB\n,foot,9\n,foot,3"), ElementsAre("A: 6/1", "B: 12/2"));
  EXPECT_THAT(refusal_of("Unit,Base\nA,40\nB,40\n,50", choosing(R"({"rows": {"3": "out"}})")),
              HasSubstr("row 4"));
  const std::string with_command = "Unit,Type,Figures\nA,foot,12\n,command,3";
  EXPECT_THAT(refusal_of(with_command), HasSubstr("row 3"));
  EXPECT_THAT(units_in(with_command, choosing(R"({"rows": {"3": "more"}})")), ElementsAre("A: 15/2"));
  EXPECT_THAT(units_in(with_command, choosing(R"({"rows": {"3": "unit"}})")),
              ElementsAre("A: 12/1", "command: 3/1"));
}

TEST(RosterReading, EachTableIsReadUnderItsOwnHeadings) {
  EXPECT_THAT(units_in("Unit,Figures,Stands\nA,12,3\n\nCavalry,Bases,Figures,Move\nB,2,6,12"),
              ElementsAre("A: 12/3", "B: 6/2"));
  EXPECT_EQ(first_unit("Unit,Base,,Figures\n,Width,Depth,\nA,40,30,12").stands[0].depth_mm, 30);
  EXPECT_THAT(refusal_of("Unit,Figures,,Unit,Figures\nA,12,,B,6"), HasSubstr("another list"));
  EXPECT_THAT(units_in("Troop type,Figures\nSpears,12\nBows,8\nTotal,20"),
              ElementsAre("Spears: 12/1", "Bows: 8/1"));
}

TEST(RosterReading, UnitsOfOneNameStayApart) {
  const std::string twins = "Unit,Type,Stands\nMilitia,foot,3\nMilitia,foot,2\n";
  EXPECT_THAT(units_in(twins), ElementsAre("Militia: -/3", "Militia 2: -/2"));
  EXPECT_THAT(remarks_on(twins), Contains(testing::ContainsRegex("row 3: .*another unit")));
  EXPECT_THAT(units_in(twins, choosing(R"({"rows": {"3": "more"}})")), ElementsAre("Militia: -/5"));
  EXPECT_THAT(refusal_of("Unit,Weapon\nMilitia,musket\nMilitia,rifle"), HasSubstr("another unit or a model"));
  EXPECT_THAT(remarks_on("Unit\n2 x Militia"), Contains(HasSubstr("one unit")));
  EXPECT_THAT(
      units_in("Unit,Type,Figures\nA,foot,12\nColonel,leader,1", choosing(R"({"rows": {"3": "more"}})")),
      ElementsAre("A: 13/2"));
}

TEST(RosterReading, PastedRowsNeedNoHeadingsButTheirNumbersAreAskedAbout) {
  const std::string pasted = "1st Foot, Royals\tregulars\t24\t6\t40x20\n2nd Foot\tregulars\t16\t4\t40x20\n";
  const Json reading = roster_reading_json(pasted, {});
  EXPECT_THAT(reading["problem"].get<std::string>(), HasSubstr("column C has no heading"));
  EXPECT_EQ(reading["columns"][4]["meaning"], "base");
  EXPECT_EQ(reading["columns"][2]["sample"], Json({"24", "16"}));
  const RosterOptions options = choosing(R"({"columns": {"column C": "figures", "column D": "stands"}})");
  EXPECT_EQ(roster_reading_json(pasted, options)["problem"], "");
  EXPECT_THAT(units_in(pasted, options), ElementsAre("1st Foot, Royals: 24/6", "2nd Foot: 16/4"));
  EXPECT_THAT(refusal_of("Dear John"), HasSubstr("say what it is"));
  EXPECT_THAT(units_in("Truppe\tStärke\nA\t12", choosing(R"({"columns": {"B": "figures"}})")),
              ElementsAre("A: 12/1"));
}

TEST(RosterReading, AChoiceOfARowFollowsItWhenTheListChanges) {
  const std::string key = roster_reading_json("Unit\nA\nB", {})["rows"][1]["key"];
  EXPECT_THAT(units_in("Unit\nB\nC\nA", {.choices = {.rows = {{key, "out"}}}}),
              ElementsAre("C: -/1", "A: -/1"));
}

TEST(RosterReading, AMistakeInACellLeavesTheColumnsAndRowsToBeSeen) {
  const Json reading = roster_reading_json("Unit,Figures\nA,lots", {});
  EXPECT_THAT(reading["problem"].get<std::string>(), HasSubstr("row 2"));
  EXPECT_EQ(reading["columns"].size(), 2);
  EXPECT_EQ(reading["rows"].size(), 1);
}

TEST(RosterReading, BasesAreAskedForOnceForEachKind) {
  const std::string list = "Unit,Type,Figures\nA,Foot,12\nB,foot,8\nC,horse,6\n";
  EXPECT_EQ(roster_reading_json(list, {})["questions"].size(), 2);
  EXPECT_THAT(remarks_on(list), Contains(HasSubstr("no base size for Foot; horse")));
  const RosterOptions options = choosing(
      R"({"bases": {"foot": {"size": "40x50", "figures_per_stand": 4}, "*": {"size": "2\"", "figures_per_stand": 2}}})");
  const std::string army = import_roster(list, options, made_up_dictionary).text;
  const std::string longer = with_replaced(list, "A,Foot", "New,horse,4\nA,Foot");
  EXPECT_THAT(units_in(longer, {.earlier = army}), ElementsAre("New: 4/2", "A: 12/3", "B: 8/2", "C: 6/3"));
  EXPECT_EQ(first_unit(longer, {.earlier = army}).stands[0].width_mm, 50.8);
  EXPECT_THAT(remarks_on(longer, {.earlier = army}), testing::IsEmpty());
  const Json too_many =
      roster_reading_json("Unit,Figures\nA,600", choosing(R"({"bases": {"A": {"figures_per_stand": 1}}})"));
  EXPECT_NE(too_many["problem"], "");
  EXPECT_EQ(too_many["questions"].at(0)["about"], "base");
  const std::string renamed = with_replaced(list, "C,horse", "Hussars,horse");
  EXPECT_THAT(import_roster(renamed, {.earlier = army}, made_up_dictionary).to_print, testing::IsEmpty());
  EXPECT_THAT(refusal_of(list, choosing(R"({"bases": {"horse": {"size": "big"}}})")), HasSubstr("For horse"));
}

TEST(RosterReading, AListThatCountsNoStandsMakesTheSameArmyAgain) {
  const std::vector<std::string> second_rows{
      ",,,,25 round",    ",,,1,25 round", ",,,7,25 round",     ",,,4,",
      ",,column,,40x40", ",,column,{},",  ",,column,{},40x40", ",horse,,{},50x50"};
  for (const std::string& second : second_rows) {
    for (const int figures : {2, 5, 12, 13}) {
      for (const int per_stand : {0, 1, 2, 3, 6, 7}) {
        const std::string list = fmt::format("Unit,Type,Formation,Figures,Base\nA,foot,line,{},60x40\n{}\n",
                                             figures, fmt::format(fmt::runtime(second), figures));
        const RosterOptions options{.choices = {.rows = {{"3", "more"}}}};
        RosterOptions first = options;
        first.choices.bases = {{"foot", {.figures_per_stand = per_stand}},
                               {"horse", {.figures_per_stand = 2}}};
        RosterOptions again = options;
        again.earlier = import_roster(list, first, made_up_dictionary).text;
        EXPECT_EQ(import_roster(list, again, made_up_dictionary).text, again.earlier) << list << per_stand;
      }
    }
  }
}

TEST(RosterReading, AUnitThatHasChangedKeepsItsFiguresToAStand) {
  const auto units_after = [](const std::string& before, const std::string& after) {
    const std::string headings = "Unit,Formation,Figures,Base\n";
    const RosterOptions four = choosing(R"({"bases": {"*": {"figures_per_stand": 4}}})");
    return units_in(headings + after,
                    {.earlier = import_roster(headings + before, four, made_up_dictionary).text});
  };
  EXPECT_THAT(units_after("A,line,12,60x40", "A,line,16,60x40"), ElementsAre("A: 16/4"));
  EXPECT_THAT(units_after("A,line,12,60x40", "A,line,8,60x40"), ElementsAre("A: 8/2"));
  EXPECT_THAT(units_after("A,line,12,60x40", "A,line,12,60x40\n,,,25 round"), ElementsAre("A: 12/4"));
  EXPECT_THAT(units_after("A,line,12,60x40\n,column,12,40x40", "A,line,16,60x40\n,column,16,40x40"),
              ElementsAre("A: 16/8"));
}

TEST(RosterReading, AWordThatTheRulesLackIsAQuestion) {
  const std::string list = "Unit,Type,Weapon\nA,Battleline,Bolter\nB,battleline,Flamer\n";
  RosterOptions options{.words = {{"regulars", "lights"}, {"musket"}}};
  const Json reading = roster_reading_json(list, options);
  EXPECT_EQ(reading["units"].size(), 2);
  EXPECT_EQ(std::ranges::count_if(reading["questions"],
                                  [](const Json& each) { return each["blocks"].get<bool>(); }),
            3);
  options.choices.words = {{"type", {{"Battleline", "lights"}}},
                           {"weapon", {{"bolter", "musket"}, {"*", ""}}}};
  const Game army = read_army(imported_json(list, options));
  EXPECT_EQ(army.units[1].type, "lights");
  EXPECT_EQ(army.units[0].weapon, "musket");
  EXPECT_EQ(army.units[1].weapon, "");
  options.words.types = {"horse"};
  EXPECT_THAT(refusal_of(list, options), HasSubstr("Battleline"));
}

}  // namespace
}  // namespace vedette::test
