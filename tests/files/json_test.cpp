#include "files/command_list.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/json_node.h"
#include "files/lens_file.h"
#include "files/poses_json.h"
#include "model/text.h"
#include "model/whole_file.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::input_error_of;
using testing::HasSubstr;

std::string parse_error(std::string_view text) {
  return input_error_of([&] { JsonNode::parse(text, "game.json"); });
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(Json, ReadsAFileAsPeopleSaveIt) {
  const std::vector<std::string> saved{
      R"({"name": "Béarn", "sizes": [60, 40]})",
      "\xEF\xBB\xBF{\r\n\"name\": \"Béarn\",\r\n\"sizes\": [60, 40]\r\n}\r\n",
      "{\"name\": \"B\xE9\x61rn\", \"sizes\": [60, 40]}",
      "// The regiment\n{\"name\": \"Béarn\", /* mm */ \"sizes\": [60, 40,], # last\n}",
      "{\"name\":\u00A0\"Béarn\",\r\"sizes\": [60.0, 4e1]}",
      "{\u3000\"name\":\u200B\"Béarn\", \"sizes\": [60, 40]}\x1A",
      "```json\n{\"name\": \"Béarn\", \"sizes\": [60, 40]}\n```\n",
      utf16(u"\uFEFF{\"name\": \"Béarn\", \"sizes\": [60, 40]}", false),
      utf16(u"\uFEFF{\"name\": \"Béarn\", \"sizes\": [60, 40]}", true),
  };
  for (const std::string& text : saved) {
    EXPECT_EQ(JsonNode::parse(text, "").dump(), R"({"name":"Béarn","sizes":[60,40]})");
  }
}

TEST(Json, LeavesTextAlone) {
  const JsonNode root = JsonNode::parse(R"({"note": "a, ] // b \" /* c */ #1,}"})", "");
  EXPECT_EQ(root.at("note").text(), R"(a, ] // b " /* c */ #1,})");
  EXPECT_EQ(to_clean_utf8(utf16(u"\uFEFF\U0001D11E", false)), "\U0001D11E");
}

TEST(Json, TakesKeysInAnyCaseAndNumbersInQuotes) {
  const JsonNode root =
      JsonNode::parse(R"({"Width_MM": " 60.5", "moved": "TRUE", "id": 44, "gone": null})", "");
  EXPECT_EQ(root.at("width_mm").number(), 60.5);
  EXPECT_TRUE(root.at("moved").boolean());
  EXPECT_EQ(root.at("id").text(), "44");
  EXPECT_EQ(root.find("gone"), nullptr);
}

TEST(Json, NamesTheLineOfAValue) {
  const JsonNode root = JsonNode::parse("{\n\"a\": 1\n,\n\"b\": [\n\"x\"]}", "game.json");
  EXPECT_EQ(root.at("a").line(), 2);
  EXPECT_EQ(input_error_of([&] { root.at("b").items()[0].number(); }),
            "game.json, line 5: \"b\" holds \"x\"; write a plain number, such as 12 or 7.5.");
}

TEST(Json, ExplainsMistakesOfSyntax) {
  EXPECT_THAT(parse_error("{\n\"a\": 1\n\"b\": 2}"), HasSubstr("line 3: a comma or a bracket is missing"));
  EXPECT_THAT(parse_error("{\n“a”: 1}"), HasSubstr("line 2: the quotation marks are curly"));
  EXPECT_THAT(parse_error(R"({"rules": "C:\games"})"), HasSubstr("backslash"));
  EXPECT_THAT(parse_error("{\"a\": [1"), HasSubstr("stops too soon"));
  EXPECT_THAT(parse_error("{\"a\": 1,\n\"A\": 2}"), HasSubstr("line 2: \"A\" is given twice"));
  EXPECT_THAT(parse_error(" \n"), HasSubstr("is empty"));
  EXPECT_THAT(parse_error("{\n/* old\n\"a\": 1}"), HasSubstr("line 2: a comment is not closed"));
  EXPECT_THAT(parse_error("{\"a\": \"b\tc\"}"), HasSubstr("has a tab"));
  EXPECT_THAT(parse_error(R"({"rules": "C:\users"})"), HasSubstr("backslash"));
  EXPECT_THAT(parse_error("{,}"), HasSubstr("missing or extra"));
}

TEST(Json, SuggestsTheKeyThatWasMeant) {
  const auto complaint = [](const std::string& key) {
    return input_error_of([&] {
      JsonNode::parse("{\"" + key + "\": 1}", "").allow_only({"width_mm", "heading_deg"});
    });
  };
  EXPECT_THAT(complaint("widht_mm"), HasSubstr("write \"width_mm\""));
  EXPECT_THAT(complaint("heading"), HasSubstr("write \"heading_deg\""));
  EXPECT_THAT(complaint("colour"), HasSubstr("use one of: width_mm, heading_deg"));
  EXPECT_EQ(complaint("comment"), "no error");
}

TEST(JsonEdit, ReplacesAValueOfAnyKindAndNothingElse) {
  JsonEdit edit(R"({"a": [ /* [mm] */ 1, "]\""], "b": {"c": {}}, "d":/**/-1e3, "e": "\\"} // ])", "");
  for (const char* key : {"a", "B", "d", "e", "f"}) edit.set(edit.root(), key, 0);
  EXPECT_EQ(edit.text(), R"({"a": 0, "f": 0, "b": 0, "d":/**/0, "e": 0} // ])");
}

TEST(JsonNode, MadeFromAValueIsThatValueAndBlamesTheGivenLine) {
  const JsonNode typed = JsonNode::parse(R"({"b": [1, -2.5, "é", null], "a": {"c": true}, "d": 60.0})", "");
  const JsonNode made = JsonNode::from(typed.json(), "game.json", 7);
  EXPECT_EQ(made.dump(), R"({"b":[1,-2.5,"é",null],"a":{"c":true},"d":60})");
  EXPECT_THAT(input_error_of([&] { made.at("a").at("c").number(); }), HasSubstr(R"(game.json, line 7: "c")"));
}

TEST(JsonEdit, ChangesMembersInAnyCaseAndLaysThemOut) {
  const Json unit = json_object("ID", "gun", "Hidden", true, "note", "", "figures", 0, "width_mm", 60.0);
  const Json changes = json_object("hidden", nullptr, "id", "limber", "moved", false, "tray", Json{3, 2});
  EXPECT_EQ(laid_out_json(json_object("units", Json::array({without_blanks(changed_json(unit, changes))}))),
            R"({
  "units": [
    {"id": "limber", "figures": 0, "width_mm": 60, "tray": [3, 2]}
  ]
}
)");
}

TEST(CommandList, IsAListOrObjectsOneAfterAnother) {
  for (const char* text :
       {R"([{"a": "}{\""}, {"b": [{}, {}]},])", "// [Turn 1]\n{\"a\": \"}{\\\"\"} # {\n{\"b\": [\n{},\n{}]}",
        R"({"a": "}{\""}, {"b": [{}, {}]},)"}) {
    EXPECT_EQ(parse_command_list(text, "").dump(), R"([{"a":"}{\""},{"b":[{},{}]}])");
  }
  EXPECT_THAT(input_error_of([] { parse_command_list("{}\n{\"a\" 1}", "list"); }), HasSubstr("list, line 2"));
}

TEST(Poses, MayHaveOtherProgramsKeysButNoMisspeltOne) {
  const auto complaint = [](const std::string& more) {
    return input_error_of([&] {
      read_pose_frame(
          JsonNode::parse(R"({"stands": [{"marker": 1, "x_mm": 0, "y_mm": 0, )" + more + "}]}", ""));
    });
  };
  EXPECT_EQ(complaint(R"("heading_deg": 0, "in_view": 1, "marker_px": 12)"), "no error");
  EXPECT_THAT(complaint(R"("heading_deg": 0, "status": "lost")"), HasSubstr(R"(write "state")"));
  EXPECT_THAT(complaint(R"("heading_deg": 0, "sigma": 2)"), HasSubstr(R"(write "sigma_mm")"));
  EXPECT_THAT(complaint(R"("heading": 0)"), HasSubstr(R"(write "heading_deg")"));
}

TEST(Poses, ATrackLineReadsBack) {
  const PoseFrame poses{
      12, 0.4, {{7, {{512.25, 300.5}, 88.75}, 40, StandState::kHeld, 0.25, 0.5, 1.5, 0.125, 0.0004}}};
  EXPECT_EQ(track_line(poses),
            R"({"frame":12,"time_s":0.4,"stands":[{"marker":7,"x_mm":512.25,"y_mm":300.5,"z_mm":40.0,)"
            R"("heading_deg":88.75,"state":"held","sigma_mm":0.25,"sigma_deg":0.5,)"
            R"("sigma_z_mm":1.5,"sigma_shared_mm":0.125,"sigma_scale":0.0004}]})");
  EXPECT_EQ(read_pose_frame(JsonNode::parse(track_line(poses), "")).stands, poses.stands);
}

TEST(Poses, AHeadingNeverRoundsUpTo360) {
  EXPECT_THAT(track_line({0, 0, {{1, {{}, 359.99999}}}}), HasSubstr("\"heading_deg\":0.0"));
}

TEST(LensFile, RefusesDistortionTermsThatItWouldDrop) {
  const auto read = [](const std::string& terms) {
    return read_lens(JsonNode::parse(
        R"({"width": 640, "height": 480, "fx": 500, "fy": 500, "cx": 320, "cy": 240, "distortion": )" +
            terms + "}",
        ""));
  };
  EXPECT_EQ(read("[-0.25, 0.5, 0, 0, 0, 0, 0, 0]").distortion[1], 0.5);
  EXPECT_THAT(input_error_of([&] { read("[0, 0, 0, 0, 0, 1]"); }), HasSubstr("only five distortion terms"));
}

TEST(LensFile, RefusesAMisspeltKeyAndALensThatCannotBe) {
  const auto complaint = [](const std::string& more) {
    return input_error_of([&] {
      read_lens(JsonNode::parse(R"({"width": 640, "height": 480, "fx": 500, "cy": 240, )" + more + "}", ""));
    });
  };
  EXPECT_EQ(complaint(R"("fy": 500, "cx": 320, "distortion": [], "rms": 1, "board": "9x6")"), "no error");
  EXPECT_THAT(complaint(R"("fy": 500, "cx": 320, "distorsion": [])"), HasSubstr(R"(write "distortion")"));
  EXPECT_THAT(complaint(R"("fy": 50, "cx": 320, "distortion": [])"), HasSubstr("from 125 to 2000"));
  EXPECT_THAT(complaint(R"("fy": 500, "cx": 3200, "distortion": [])"), HasSubstr("from -640 to 1280"));
}

TEST(Files, SayWhyTheyCannotBeReadOrWritten) {
  const test::ScratchFolder folder;
  EXPECT_THAT(input_error_of([&] { read_file(folder / "absent", "game file"); }),
              HasSubstr("Cannot read the game file"));
  EXPECT_THAT(input_error_of([&] { read_file(folder.path(), "game file"); }), HasSubstr("is a folder"));
  EXPECT_THAT(input_error_of([&] { read_file(folder.write("big", "12345"), "game file", 4); }),
              HasSubstr("too large"));
  EXPECT_THAT(input_error_of([&] { write_file(folder / "absent/file", "x"); }), HasSubstr("Cannot write"));
}

}  // namespace
}  // namespace vedette
