#include <gmock/gmock.h>

#include "files/army_file.h"
#include "files/roster/limits.h"
#include "model/whole_file.h"
#include "tests/files/made_up_lists.h"
#include "tests/files/repeated.h"
#include "tests/files/roster_support.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

std::string xlsx_row(const std::vector<std::string>& cells) {
  std::string row = "<row>";
  for (const std::string& cell : cells) row.append("<c t='str'><v>").append(cell).append("</v></c>");
  return row + "</row>";
}

std::string sheet_of(const std::string& rows) { return "<sheetData>" + rows + "</sheetData>"; }

TEST(RosterFormats, WorkbooksGiveWhatTheSameRowsDoAsText) {
  const std::string text = imported_json(
                               "Unit\tType\tFigures\tBase\tMove\nBéarn "
                               "2e\tregulars\t12\t40x20\t6\"\nGuyenne\tregulars\t18\t40x20\n")
                               .dump();
  for (const std::string& bytes : {xlsx_of({kXlsxSheet}, kXlsxStrings, kXlsxStyles), flat_ods_of(kOdsRows),
                                   zip_of({{"content.xml", flat_ods_of(kOdsRows)}})}) {
    EXPECT_EQ(imported_json(bytes).dump(), text);
    EXPECT_THAT(remarks_on(bytes), Contains(testing::ContainsRegex("row 9: .* a total")));
    EXPECT_FALSE(is_army_file(bytes));
  }
}

TEST(RosterFormats, OneSheetOfUnitsIsFoundAndTwoAreAskedAbout) {
  const std::string notes = sheet_of(xlsx_row({"To paint"}));
  const auto army = [](const std::string& name) { return sheet_of(xlsx_row({"Unit"}) + xlsx_row({name})); };
  EXPECT_THAT(units_in(xlsx_of({notes, army("A")})), ElementsAre("A: -/1"));
  const std::string both = xlsx_of({army("A"), army("B")});
  EXPECT_THAT(refusal_of(both), HasSubstr(R"("Sheet1", "Sheet2"; say which)"));
  EXPECT_THAT(units_in(both, {.choices = {.sheet = "sheet2"}}), ElementsAre("B: -/1"));
}

TEST(RosterFormats, WhatASpreadsheetHidesOrHasChangedIsSpokenOf) {
  const auto book = [](const std::string& row) {
    return xlsx_of({sheet_of(xlsx_row({"Unit", "Figures"}) + row)}, kXlsxStrings, kXlsxStyles);
  };
  EXPECT_THAT(remarks_on(book("<row><c s='2'><v>45292</v></c></row>")),
              Contains(HasSubstr("date in column A")));
  EXPECT_THAT(remarks_on(book("<row hidden='1'><c t='s'><v>5</v></c></row>")),
              Contains(HasSubstr("is hidden")));
  EXPECT_THAT(refusal_of(book("<row><c t='s'><v>5</v></c><c><f>4*3</f></c></row>")),
              HasSubstr(R"(cannot be "=4*3")"));
  EXPECT_THAT(units_in(book("<row><c t='s'><v>5</v></c><c><f>SUM(C2:D2)</f><v>9</v></c></row>")),
              ElementsAre("Béarn 2e: 9/1"));
}

TEST(RosterFormats, BattleScribeKeepsFiguresAndTheStatsOfMostOfThem) {
  for (const std::string& bytes : {std::string(kBattleScribe), zip_of({{"Patrol.ros", kBattleScribe}})}) {
    EXPECT_THAT(units_in(bytes), ElementsAre("The Old Band: 4/4", "Cart: 1/1", "Hounds: 4/4"));
    const Game army = read_army(imported_json(bytes));
    EXPECT_EQ(army.name, "Patrol");
    EXPECT_EQ(army.units[0].type, "core");
    EXPECT_EQ(army.units[0].weapon, "pistol");
    EXPECT_THAT(army.units[0].stats, ElementsAre(Pair("m", "5\""), Pair("move", "5\""), Pair("points", "100"),
                                                 Pair("range", "12\""), Pair("w", "1")));
  }
  EXPECT_THAT(units_in(kBattleScribe, {.choices = {.rows = {{"3", "unit"}}}}),
              ElementsAre("The Old Band: 3/3", "Captain: 1/1", "Cart: 1/1", "Hounds: 4/4"));
  EXPECT_THAT(units_in(kBattleScribe, {.choices = {.rows = {{"2", "out"}}}}),
              ElementsAre("Captain: 1/1", "Cart: 1/1", "Hounds: 4/4"));
  EXPECT_THAT(units_in(kNewRecruitJson), ElementsAre("Scouts: 5/5"));
  EXPECT_THAT(read_army(imported_json(kNewRecruitJson)).units[0].stats, ElementsAre(Pair("t", "4")));
}

TEST(RosterFormats, ArmyForgeJoinsHalvesAndGivesBases) {
  EXPECT_FALSE(is_army_file(kArmyForge));
  EXPECT_FALSE(is_army_file(kNewRecruitJson));
  EXPECT_THAT(units_in(kArmyForge), ElementsAre("Troopers: 6/6", "Bess: 1/1"));
  const Game army = read_army(imported_json(kArmyForge));
  EXPECT_THAT(army.units[0].stats, testing::IsSupersetOf({Pair("quality", "4+"), Pair("rules", "Tough(3)")}));
  EXPECT_EQ(army.units[1].stands[0].depth_mm, 92);
  EXPECT_TRUE(army.units[1].stands[0].round);
  EXPECT_EQ(
      read_army(imported_json(with_replaced(kArmyForge, "\"gf\"", "\"aofr\""))).units[1].stands[0].depth_mm,
      60);
  EXPECT_THAT(refusal_of(R"({"gameSystem": "gf", "list": {"units": [{"id": "a"}]}})"),
              HasSubstr("Tabletop Simulator"));
}

TEST(RosterFormats, RealListsHaveTheirCounts) {
  SKIP_WITHOUT_SHARED();
  for (const JsonNode lists = JsonNode::load(shared_path("rosters/manifest.json"), "list");
       const JsonNode& list : lists.items()) {
    const Game army =
        read_army(imported_json(read_file(shared_path("rosters") / list.at("file").text(), "roster")));
    int figures = 0;
    for (const Unit& unit : army.units) figures += unit.figures.value_or(0);
    EXPECT_EQ(figures, list.at("figures").number()) << list.dump();
    if (list.find("units") != nullptr) {
      EXPECT_EQ(army.units.size(), list.at("units").number()) << list.dump();
    }
  }
}

TEST(RosterFormats, OtherFilesAreRefusedByTheirBytes) {
  for (const std::string& bytes : {std::string("%PDF-1.4"), std::string("\x89PNG\0\0\0\1Unit", 12),
                                   std::string("<html><p>Unit</p></html>"), std::string("{\"a\": 1}"),
                                   zip_of({{"word/document.xml", "<a/>"}, {"b", "c"}})})
    EXPECT_THAT(refusal_of(bytes), HasSubstr("no list that Vedette reads"));
  EXPECT_THAT(refusal_of("\xD0\xCF\x11\xE0"), HasSubstr("save it as .xlsx"));
  EXPECT_THAT(refusal_of(zip_of({{"a.ros", kBattleScribe}}).substr(0, 200)), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(std::string(kBattleScribe).substr(0, 200)), HasSubstr("damaged"));
}

TEST(RosterFormats, AreRefusedPastTheirLimits) {
  EXPECT_THAT(refusal_of(zip_of({{"a.ros", std::string((kMostUnpackedMb << 20) + 1, ' ')}})),
              HasSubstr("over 32 MB"));
  std::vector<std::pair<std::string, std::string>> files(kMostZippedFiles + 1);
  for (std::size_t i = 0; i < files.size(); ++i) files[i].first = std::to_string(i);
  EXPECT_THAT(refusal_of(zip_of(files)), HasSubstr("over 2000 files"));
  EXPECT_THAT(refusal_of(repeated(65, "<a>") + repeated(65, "</a>")), HasSubstr("over 64 tags within"));
  EXPECT_THAT(refusal_of(std::string(kMostXmlTags + 1, '<') + '>'), HasSubstr("over 1000000 tags"));
  EXPECT_THAT(refusal_of("<!DOCTYPE a [<!ENTITY b 'c'>]><roster name='&b;'/>"), HasSubstr("entities"));
  EXPECT_THAT(refusal_of(xlsx_of(std::vector<std::string>(kMostSheets + 1))), HasSubstr("over 100 sheets"));
  const auto ods = [](const std::string& rows, const std::string& columns, const std::string& text) {
    return flat_ods_of(
        fmt::format("<table-row number-rows-repeated='{}'><table-cell "
                    "number-columns-repeated='{}'><p>{}</p></table-cell></table-row>",
                    rows, columns, text));
  };
  EXPECT_THAT(refusal_of(ods("99999999999999999999999", "1", "a")), HasSubstr("over 5000 rows"));
  EXPECT_THAT(refusal_of(ods("1", "999999999", "a")), HasSubstr("over 200 columns"));
  EXPECT_THAT(refusal_of(ods("5000", "200", std::string(100000, 'a'))), HasSubstr("over 32 MB"));
}

}  // namespace
}  // namespace vedette::test
