#pragma once

// Small workbooks and army builders' lists, laid out as their programs write them.

#include <string>
#include <utility>
#include <vector>

#include <zip.h>

namespace vedette::test {

/// From names and their bytes.
inline std::string zip_of(const std::vector<std::pair<std::string, std::string>>& files) {
  zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(memory);
  zip_t* archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : files) {
    const zip_int64_t index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
  }
  zip_close(archive);
  zip_stat_t stat;
  zip_source_stat(memory, &stat);
  std::string bytes(stat.size, '\0');
  zip_source_open(memory);
  zip_source_read(memory, bytes.data(), bytes.size());
  zip_source_close(memory);
  zip_source_free(memory);
  return bytes;
}

/// From what is inside each part's root. The sheets are named "Sheet1" and so on.
inline std::string xlsx_of(const std::vector<std::string>& sheets, const std::string& strings = "",
                           const std::string& styles = "") {
  std::vector<std::pair<std::string, std::string>> files{
      {"xl/sharedStrings.xml", "<sst>" + strings + "</sst>"},
      {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"}};
  std::string book = "<workbook><sheets>";
  std::string relations =
      R"(<Relationships><Relationship Id="a" Type="x/sharedStrings" Target="sharedStrings.xml"/>
      <Relationship Id="b" Type="x/styles" Target="/xl/styles.xml"/>)";
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const std::string name = "Sheet" + std::to_string(i + 1);
    book.append("<sheet name='").append(name).append("' sheetId='9' r:id='").append(name).append("'/>");
    relations.append("<Relationship Id='")
        .append(name)
        .append("' Type='x/worksheet' Target='")
        .append(name)
        .append("'/>");
    files.emplace_back("xl/" + name, "<worksheet>" + sheets[i] + "</worksheet>");
  }
  files.emplace_back("xl/workbook.xml", book + "</sheets></workbook>");
  files.emplace_back("xl/_rels/workbook.xml.rels", relations + "</Relationships>");
  return zip_of(files);
}

inline std::string flat_ods_of(const std::string& rows) {
  return "<office:document><office:body><office:spreadsheet><table:table table:name='Army'>" + rows +
         "</table:table></office:spreadsheet></office:body></office:document>";
}

// The same army in both kinds of workbook: merged cells, a move shown with its inches, and a total by
// formula.
inline constexpr const char* kXlsxStrings = R"(<si><t>Unit</t></si><si><t>Type</t></si><si><t>Figures</t></si>
  <si><t>Base</t></si><si><t>Move</t></si><si><r><t>B&#233;arn</t></r><r><t xml:space="preserve"> </t></r><r><t>2e</t></r></si>
  <si><t>regulars</t></si><si><t>40x20</t></si>)";
inline constexpr const char* kXlsxStyles =
    R"(<numFmts><numFmt numFmtId="164" formatCode="0\&quot;"/></numFmts>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="17"/></cellXfs>)";
inline constexpr const char* kXlsxSheet = R"(<sheetData>
  <row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c t="s"><v>3</v></c><c t="s"><v>4</v></c></row>
  <row r="3"><c r="B3" t="s"><v>5</v></c><c r="C3" t="s"><v>6</v></c><c r="D3"><f>4*3</f><v>12.000000000000002</v></c>
    <c r="E3" t="s"><v>7</v></c><c r="F3" s="1"><v>6</v></c></row>
  <row r="4"><c r="B4" t="inlineStr"><is><t>Guyenne</t></is></c><c r="C4" s="1"/><c r="D4"><v>18</v></c></row>
  <row r="9"><c r="B9" t="str"><v>In the field</v></c><c r="D9"><f>SUM(D3:D4)*2</f><v>60</v></c></row>
  </sheetData><mergeCells><mergeCell ref="C3:C4"/><mergeCell ref="E3:E4"/></mergeCells>)";
inline constexpr const char* kOdsRows = R"(<table:table-row><table:table-cell/></table:table-row>
  <table:table-header-rows><table:table-row><table:table-cell/><table:table-cell><text:p>Unit</text:p></table:table-cell>
    <table:table-cell><text:p>Type</text:p></table:table-cell><table:table-cell><text:p>Figures</text:p></table:table-cell>
    <table:table-cell><text:p>Base</text:p></table:table-cell><table:table-cell><text:p>Move</text:p></table:table-cell>
    <table:table-cell table:number-columns-repeated="16378"/></table:table-row></table:table-header-rows>
  <table:table-row><table:table-cell/><table:table-cell><office:annotation><text:p>Repaint</text:p></office:annotation>
    <text:p>Béarn<text:s/><text:span>2e</text:span></text:p></table:table-cell>
    <table:table-cell table:number-rows-spanned="2"><text:p>regulars</text:p></table:table-cell>
    <table:table-cell office:value-type="float" office:value="12"><text:p>12,00</text:p></table:table-cell>
    <table:table-cell table:number-rows-spanned="2"><text:p>40x20</text:p></table:table-cell>
    <table:table-cell office:value-type="float" office:value="6"><text:p>6"</text:p></table:table-cell></table:table-row>
  <table:table-row><table:table-cell/><table:table-cell><text:p>Guyenne</text:p></table:table-cell><table:covered-table-cell/>
    <table:table-cell office:value-type="float" office:value="18"><text:p>18</text:p></table:table-cell></table:table-row>
  <table:table-row table:number-rows-repeated="4"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
  <table:table-row><table:table-cell/><table:table-cell><text:p>In the field</text:p></table:table-cell><table:table-cell/>
    <table:table-cell table:formula="of:=SUM([.D3:.D4])*2" office:value-type="float" office:value="60"><text:p>60</text:p></table:table-cell></table:table-row>
  <table:table-row table:number-rows-repeated="1048567"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>)";

inline constexpr const char* kBattleScribe =
    R"(<?xml version="1.0"?><roster name="Patrol"><forces><force name="Main"><selections>
  <selection name="Battle size" type="upgrade" number="1"/>
  <selection name="Pikes" customName="The Old Band" type="unit" number="1">
    <categories><category name="Foot" primary="false"/><category name="Core" primary="true"/></categories>
    <costs><cost name="pts" value="90.0"/></costs>
    <profiles><profile name="Pikeman" typeName="Unit"><characteristics><characteristic name="M">5"</characteristic>
      <characteristic name="W">1</characteristic></characteristics></profile></profiles>
    <selections><selection name="Captain" type="upgrade" number="1"><costs><cost name="pts" value="10"/></costs><profiles>
        <profile name="Captain" typeName="Unit"><characteristics><characteristic name="W">2</characteristic></characteristics></profile></profiles></selection>
      <selection name="Pikeman" type="model" number="3"><selections><selection name="Pistol" type="upgrade" number="3"><profiles>
        <profile name="Pistol" typeName="Ranged Weapons"><characteristics><characteristic name="Range">12"</characteristic></characteristics></profile>
      </profiles></selection></selections></selection>
      <selection name="Cart" type="unit" number="1"><selections><selection name="Cart" type="model" number="1"/></selections></selection>
    </selections></selection>
  <selection name="Hounds" type="unit" number="1"><selections><selection name="2 Hounds" type="model" number="2"/></selections></selection>
  </selections></force></forces></roster>)";

inline constexpr const char* kNewRecruitJson =
    R"({"roster": {"name": "Patrol", "forces": [{"name": "Main", "selections": [
  {"name": "Scouts", "type": "unit", "number": 1, "selections": [{"name": "Scout", "type": "model", "number": 5}],
   "profiles": [{"name": "Scout", "typeName": "Unit", "characteristics": [{"name": "T", "$text": "4"}]}]}]}]}})";

inline constexpr const char* kArmyForge =
    R"({"name": "Raiders", "gameSystem": "gf", "modelCount": 7, "units": [
  {"name": "Troopers", "size": 3, "selectionId": "b", "combined": true, "joinToUnit": "a", "bases": {"round": "25", "square": "20"}},
  {"name": "Troopers", "size": 3, "selectionId": "a", "combined": true, "joinToUnit": null, "quality": 4, "defense": 5,
   "bases": {"round": "25", "square": "20"}, "rules": [{"name": "Tough", "rating": 3}], "loadout": [{"name": "Rifle", "range": 24, "count": 3}]},
  {"name": "Walker", "customName": "Bess", "size": 1, "selectionId": "c", "bases": {"round": "120x92", "square": "100x60"}}]})";

}  // namespace vedette::test
