#include <gmock/gmock.h>

#include "files/army.h"
#include "files/army_file.h"
#include "tests/files/made_up_dictionary.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

FileEdit imported(const std::string& csv, const std::string& earlier = "") {
  const RosterWords words{{"regulars", "lights", "horse", "artillery"},
                          {"musket", "light-gun", "none"},
                          {"line", "skirmish", "limbered", "unlimbered"}};
  return import_roster(csv, {.source = "roster.csv", .name = "Test", .words = words, .earlier = earlier},
                       test::made_up_dictionary);
}

Game army_in(const FileEdit& edit) { return read_army(JsonNode::parse(edit.text, "army.json")); }
Game army_from(const std::string& csv) { return army_in(imported(csv)); }

std::string mistake_in(const std::string& csv) {
  return test::input_error_of([&] { imported(csv); });
}

std::vector<int> markers_of(const Unit& unit) {
  std::vector<int> ids;
  ids.reserve(unit.stands.size());
  for (const Stand& stand : unit.stands) ids.push_back(stand.marker);
  return ids;
}

std::string as_utf16(const std::string& latin1) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : latin1) bytes += {letter, '\0'};
  return bytes;
}

TEST(Roster, ReadsAlikeHoweverItWasSaved) {
  const std::string clean = imported(
                                "Unit,Type,Weapon,Figures,Stands,Base\n"
                                "\"Béarn, 2nd\",regulars,musket,12,4,62.5x40\n"
                                "Gun,artillery,light-gun,5,1,50.8x50.8\n")
                                .text;
  for (const std::string& saved :
       {std::string(
            "\xEF\xBB\xBFOur army;;;;;\r\n;;;;;\r\nNAME;Troop type;Arms;Figs;No. of bases;Base size (mm)\r\n"
            "Béarn, 2nd;Regular;MUSKET;12,0;4;62,5 x 40\r\n\r\n;;;;;\r\nGun;Artillery;Light "
            "Gun;5;1;\"2\"\"\"\r\n"),
        std::string("sep=|\nunit|type|weapon|strength|bases|basing\nB\xE9"
                    "arn, 2nd|regulars|musket|12|4|6,25 x 4 cm\n"
                    "Gun|artillery|light_gun|5||2 in"),
        as_utf16("Unit\tType\tWeapon\tMen\tStands\tWidth\tDepth\r\nB\xE9"
                 "arn, 2nd\tregulars\tmusket\t1.2E+01\t4\t62.5\t40mm\r\n"
                 "Gun\tartillery\tlight-gun\t5\t1\t2\"\t2\"\r\n"),
        std::string(
            ",Base,Stands,Figures,Weapon,Type,Unit,\r, 62.5×40 , 4 ,12,musket,regulars, \"Béarn,\n2nd\",\r"
            ",2”x2”,-,5,light-gun,artillery,Gun,\r,,5,17,,,Total,\r")}) {
    EXPECT_EQ(imported(saved).text, clean) << saved;
  }
}

TEST(Roster, ReadsSizesAsTheyAreTyped) {
  const auto expect_base = [](const std::string& typed, Vec2 size_mm, bool round,
                              const std::string& heading = "Base") {
    const Stand stand = army_from("Unit;" + heading + "\nA;" + typed).units.at(0).stands.at(0);
    EXPECT_LT(distance({stand.width_mm, stand.depth_mm}, size_mm), 0.01) << typed;
    EXPECT_EQ(stand.round, round) << typed;
  };
  expect_base("60X40", {60, 40}, false);
  expect_base("60mm by 40mm", {60, 40}, false);
  expect_base("６０×４５", {60, 45}, false);
  expect_base("40", {40, 40}, false);
  expect_base("2x1\"", {50.8, 25.4}, false);
  expect_base("1 1/2\" x 3/4\"", {38.1, 19.05}, false);
  expect_base("1½ inches square", {38.1, 38.1}, false);
  expect_base("3x1,5", {76.2, 38.1}, false, "Base (inches)");
  expect_base("25 round", {25, 25}, true);
  expect_base("Round 32mm", {32, 32}, true);
  expect_base("Ø40", {40, 40}, true);
  expect_base("4", {40, 40}, true, "Diameter, cm");
  expect_base("75x42 (oval)", {75, 42}, true);
}

TEST(Roster, AUnitMaySpanRows) {
  const FileEdit edit = imported(
      "Side,Unit,Type,Figures,Stands,Base\n"
      "British,44th Foot,regulars,9,3,60x40\n"
      ",,,2,1,40x40\n"
      ",Lights,lights,6,2,60x40\n"
      ",44TH FOOT,regulars,1,1,30x40\n"
      "Hessian,Lights,lights,6,2,60x40\n");
  const Game army = army_in(edit);
  ASSERT_EQ(army.units.size(), 3);
  EXPECT_EQ(army.units[0].id, "44th-foot");
  EXPECT_EQ(army.units[0].figures, 12);
  ASSERT_EQ(army.units[0].stands.size(), 5);
  EXPECT_EQ(army.units[0].stands[3].width_mm, 40);
  EXPECT_EQ(army.units[1].side, "British");
  EXPECT_EQ(army.units[2].side, "Hessian");
  EXPECT_EQ(army.units[2].id, "lights-2");
  EXPECT_THAT(edit.remarks, Contains(HasSubstr("has the name of row 2, and is taken for more")));
  EXPECT_EQ(edit.to_print.size(), 9);
}

TEST(Roster, DescribesAwkwardUnits) {
  const Game army = army_from(
      "Unit,Type,Weapon,Formation,Figures,Stands,Base,Tray,Loose,Marker\n"
      "Tray,regulars,,,24,1,160x80,4x2,,rear left\n"
      "Screen,lights,,skirmish,6,2,30 round,,\"10\"\"x2\"\"\",\n"
      "Dragoons,horse,none,line,6,2,50x50,,,right tab\n"
      ",lights,musket,skirmish,6,1,50x25,,,\n"
      "Ambush,lights,,,6,3,25 round,,,none\n"
      "Small,lights,,,1,1,20 round,,,\n"
      "Old,regulars,,,,,,,,7 120-121\n");
  const Stand& tray = army.units.at(0).stands.at(0);
  EXPECT_EQ(tray.stands_wide, 4);
  EXPECT_EQ(tray.stands_deep, 2);
  EXPECT_EQ(tray.marker_offset_mm, (Vec2{-69.3, -29.3}));
  EXPECT_EQ(army.units.at(1).loose_mm, (Vec2{254, 50.8}));
  const Unit& dragoons = army.units.at(2);
  EXPECT_THAT(dragoons.models, ElementsAre(SwappedModel{"horse", "none", "line"},
                                           SwappedModel{"lights", "musket", "skirmish"}));
  EXPECT_EQ(dragoons.figures, 6) << "the same men, mounted or not";
  EXPECT_EQ(dragoons.stands.at(0).marker_offset_mm, (Vec2{36.7, 0}));
  EXPECT_EQ(dragoons.stands.at(2).model, 1);
  EXPECT_THAT(army.units.at(3).stands, IsEmpty());
  EXPECT_EQ(army.units.at(3).unmarked_stands.size(), 3);
  EXPECT_EQ(army.units.at(4).stands.at(0).marker_offset_mm, (Vec2{0, -21.7})) << "too small, so on a tab";
  EXPECT_THAT(markers_of(army.units.at(5)), ElementsAre(7, 120, 121));
  EXPECT_EQ(army.dictionary, "4X4_250");
}

TEST(Roster, PutsNoMarkerWhereTheFiguresStand) {
  const auto offset_mm = [](const std::string& base_and_marker) {
    return army_from("Unit,Base,Marker\nA," + base_and_marker + "\n")
        .units.at(0)
        .stands.at(0)
        .marker_offset_mm;
  };
  EXPECT_EQ(offset_mm("40x20,"), (Vec2{0, -21.7}));
  EXPECT_EQ(offset_mm("40x20,rear"), (Vec2{0, -21.7}));
  EXPECT_EQ(offset_mm("40x30,"), (Vec2{0, -26.7}));
  EXPECT_EQ(offset_mm("32 round,"), (Vec2{0, -27.7}));
  EXPECT_EQ(offset_mm("60x40,rear"), (Vec2{0, -9.3}));
  EXPECT_EQ(offset_mm("40x20,7"), Vec2()) << "it is glued on already";
}

TEST(Roster, SaysWhatItDoesNotUse) {
  const FileEdit edit = imported("Unit,Type,Wepon,Base\nInfantry,,,\nA,regulars,musket,60x40\n");
  EXPECT_THAT(edit.remarks,
              ElementsAre(HasSubstr(R"("Wepon" is kept as a stat; if it is misspelt, write "weapon")"),
                          HasSubstr(R"(row 2: the row "Infantry" is taken for a heading)")));
  EXPECT_EQ(army_in(edit).units.size(), 1);
}

TEST(Roster, HasNamesInAnyScriptAndWarnsOfAnAlphabetThatItCannotTell) {
  const FileEdit edit = imported("Unit,Base\nЛейб Гвардия,40\n足軽 隊,40\nЛЕЙБ ГВАРДИЯ,50\n");
  EXPECT_THAT(edit.remarks, ElementsAre(HasSubstr("has the name of row 2")));
  const Game army = army_in(edit);
  ASSERT_EQ(army.units.size(), 2);
  EXPECT_EQ(army.units[0].id, "лейб-гвардия");
  EXPECT_EQ(army.units[1].name, "足軽 隊");
  EXPECT_THAT(imported("Unit\n\xC3\xE2\xE0\xF0\xE4\xE8\xFF").remarks, Contains(HasSubstr("CSV UTF-8")));
}

TEST(Roster, AMistakeNamesItsRowAndItsCure) {
  const std::string head =
      "My army\n\nUnit,Type,Figures,Stands,Base,Marker,Loose\nA,regulars,12,4,60x40,1-4\n";
  for (const auto& [row, problem] : std::vector<std::pair<std::string, std::string>>{
           {"B,regualrs", R"("Type" cannot be "regualrs"; write "regulars".)"},
           {"B,lights,a dozen", "write a whole number from 0 to 1000"},
           {"B,lights,6,2.5", "write a whole number from 1 to 200"},
           {"B,lights,6,2,big", "write a size such as 60x40"},
           {"B,lights,6,2,2x1", "put \" or cm after the number"},
           {"B,lights,6,2,60x40x3", "write a size such as"},
           {"B,lights,6,2,60x40,under", "write rear, centre"},
           {"B,lights,6,2,60x40,9", "an id for each of the 2 stands"},
           {"B,lights,6,1,60x40,4", "marker 4 is on an earlier stand"},
           {"B,lights,6,6,25 round,,yes", "write 1 or 2 under \"Stands\""},
           {"B,lights,6,1,60x40,,,extra", "\"extra\", which is under no heading"},
           {"\"B,lights", "never closed"}}) {
    EXPECT_THAT(mistake_in(head + row),
                testing::AllOf(testing::StartsWith("roster.csv, row 5: "), HasSubstr(problem)));
  }
  EXPECT_THAT(mistake_in("Figures,Stands\n12,4\n"), HasSubstr("no column headed \"Unit\""));
  EXPECT_THAT(mistake_in("Unit,Marker,Marker position\nA,tab,left\n"), HasSubstr("place is given twice"));
  EXPECT_THAT(mistake_in("Unit,Type\n"), HasSubstr("no units"));
  EXPECT_THAT(mistake_in("Unit,Figures,Figures\nA,1,2"), HasSubstr("column B gives the figures"));
  EXPECT_THAT(mistake_in("PK\x03\x04"), HasSubstr("damaged"));
  EXPECT_THAT(mistake_in(" \n"), HasSubstr("empty"));
}

TEST(Roster, KeepsItsMarkersWhenItIsImportedAgain) {
  std::string first = imported("Unit,Type,Stands\nA,regulars,3\nB,lights,2\nC,horse,2\nD,artillery,1\n").text;
  first.replace(first.find("[0, -9.3]"), 9, R"([1.2, -8], "marker_turn_deg": 3.5)");
  const Game before = army_in({first});
  const FileEdit edit =
      imported("Unit,Type,Stands\nNew,regulars,1\nB renamed,lights,2\nA,regulars,4\nC,horse,1\n", first);
  const Game after = army_in(edit);
  EXPECT_EQ(after.units[1].stands, before.units[1].stands);
  EXPECT_TRUE(std::equal(before.units[0].stands.begin(), before.units[0].stands.end(),
                         after.units[2].stands.begin()));
  EXPECT_EQ(after.units[2].stands[0].marker_turn_deg, 3.5);
  EXPECT_EQ(after.units[3].stands[0], before.units[2].stands[0]);
  EXPECT_THAT(edit.to_print, ElementsAre(after.units[0].stands[0].marker, after.units[2].stands[3].marker));
  for (const int id : edit.to_print) EXPECT_THAT(markers_used(*before.file), testing::Not(Contains(id)));
  EXPECT_THAT(edit.remarks, ElementsAre(HasSubstr("B renamed is taken for B"), HasSubstr("D is no longer")));
}

TEST(Roster, LeavesTheTableMarkersIdsFree) {
  for (const int id : imported("Unit,Stands\nA,70\n").to_print) EXPECT_TRUE(id < 92 || id > 99) << id;
}

TEST(Roster, AMarkerOfAnotherSizeOrPlaceIsGluedAfresh) {
  std::string first = imported("Unit,Stands\nA,1\n").text;
  first.replace(first.find("[0, -9.3]"), 9, R"([0, -9], "marker_turn_deg": 3.5)");
  const int id = army_in({first}).units[0].stands[0].marker;
  const FileEdit larger = imported("Unit,Marker size\nA,20\n", first);
  EXPECT_THAT(larger.to_print, ElementsAre(id));
  EXPECT_EQ(army_in(larger).units[0].stands[0].marker_turn_deg, 0);
  const FileEdit on_a_tab = imported("Unit,Marker\nA,tab\n", first);
  EXPECT_THAT(on_a_tab.to_print, ElementsAre(id));
  EXPECT_EQ(army_in(on_a_tab).units[0].stands[0].marker_offset_mm, (Vec2{0, -31.7}));
}

}  // namespace
}  // namespace vedette
