#include "files/json_build.h"
#include "files/json_node.h"
#include "model/whole_file.h"
#include "tests/support/program.h"

namespace vedette::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

JsonNode json_from(const std::vector<std::string>& arguments) {
  const Finished finished = run_vedette(arguments);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return JsonNode::parse(finished.out, "the output");
}

void expect_same_pair(const JsonNode& given, const JsonNode& expected) {
  for (const JsonNode& field : expected.members()) {
    if (field.key() == "why") continue;
    SCOPED_TRACE(expected.at("from").text() + " to " + expected.at("to").text() + ": " + field.key());
    const JsonNode* answer = given.find(field.key());
    ASSERT_EQ(answer == nullptr, field.kind() == JsonNode::Kind::kNull);
    if (field.kind() == JsonNode::Kind::kNumber) {
      EXPECT_NEAR(answer->number(), field.number(), field.key().ends_with("_mm") ? 0.006 : 0.00006);
    } else if (answer != nullptr) {
      EXPECT_EQ(answer->dump(), field.dump());
    }
  }
  EXPECT_TRUE(given.at("too_close").items().empty());
  EXPECT_FALSE(given.at("why").items().empty());
}

TEST(Measure, ReproducesTheWorkedPositions) {
  SKIP_WITHOUT_SHARED();
  for (const char* name :
       {"one-brain-cell", "awi-1812", "macduff-2012", "model-major-general", "quebec-1690"}) {
    SCOPED_TRACE(name);
    const std::string stem = (shared_path("positions") / name).string();
    // They are worked to the nearest part of a target, seen or not.
    const ScratchFolder folder;
    folder.write("nearest.json", R"({"supplement": true, "shooting": {"measure_to": "nearest"}})");
    Json game = JsonNode::load(stem + ".game.json", "worked position").json();
    game["supplements"].push_back("nearest.json");
    const JsonNode given =
        json_from({"measure", "--game", folder.write("game.json", json_line(game)).string(), "--poses",
                   stem + ".poses.json", "--json"});
    const JsonNode expected = JsonNode::load(stem + ".expected.json", "worked position");
    ASSERT_EQ(given.at("pairs").items().size(), expected.at("pairs").items().size());
    for (std::size_t i = 0; i < given.at("pairs").items().size(); ++i)
      expect_same_pair(given.at("pairs").items()[i], expected.at("pairs").items()[i]);
  }
}

/// The JSON examples of a page of the manual.
std::vector<std::string> examples_in(const std::string& page) {
  const std::string text = read_file(source_path("docs/reference/" + page), "manual");
  const std::string opening = "```json\n";
  std::vector<std::string> examples;
  for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
    at += opening.size();
    examples.push_back(text.substr(at, text.find("```", at) - at));
  }
  return examples;
}

/// The manual's wagon escort, with the escort facing the Huron 6 inches away.
class WagonEscort : public testing::Test {
 protected:
  std::vector<std::string> asking(std::vector<std::string> words, const std::string& commands = "") const {
    words.insert(words.end(), {"--game", game, "--poses", poses});
    if (!commands.empty())
      words.insert(words.end(), {"--commands", folder.write("turn.jsonl", commands).string()});
    return words;
  }

  ScratchFolder folder;
  std::string game = folder.write("game.json", examples_in("game-file.md").at(0)).string();
  std::string poses = folder
                          .write("poses.json", R"({"stands": [
      {"marker": 1, "x_mm": 1000, "y_mm": 200, "heading_deg": 90}, {"marker": 2, "x_mm": 1060, "y_mm": 200, "heading_deg": 90},
      {"marker": 3, "x_mm": 300, "y_mm": 590, "heading_deg": 180}, {"marker": 7, "x_mm": 1030, "y_mm": 372.4, "heading_deg": 270}]})")
                          .string();
};

TEST_F(WagonEscort, OddsAreGivenForPeopleAndForPrograms) {
  const std::vector<std::string> fire{"odds", "fire", "--unit", "escort", "--target", "huron"};
  EXPECT_THAT(run_vedette(asking(fire)).out, AllOf(HasSubstr("4 dice hitting on 5: 1.33 hits expected"),
                                                   HasSubstr("first volley of a line or column: +1")));
  const JsonNode morale = json_from(asking({"odds", "morale", "--unit", "huron", "--json"},
                                           R"([{"command": "casualties", "unit": "huron", "hits": 5}])"));
  EXPECT_NEAR(morale.at("pass_chance").number(), 0.5, 1e-9);
  EXPECT_TRUE(refused(run_vedette(asking({"odds", "fire", "--unit", "escort"})), "need a target"));
  EXPECT_TRUE(refused(run_vedette(asking({"odds", "melee", "--unit", "escort", "--target", "bearn"})),
                      "not in play"));
}

TEST_F(WagonEscort, IsPlayedFromAFileOfCommands) {
  const std::string commands = R"(// The first turn.
      {"command": "fire", "unit": "escort", "target": "huron", "rolls": [6, 5, 4, 1]}
      {"command": "casualties", "unit": "flour", "hits": 1}
      {"command": "undo"}
      {"command": "move", "unit": "flour", "distance_mm": 260, "from": [{"marker": 3, "x_mm": 300, "y_mm": 590, "heading_deg": 180}],
       "to": [{"marker": 3, "x_mm": 40, "y_mm": 590, "heading_deg": 180}]}
  )";
  const JsonNode played = json_from(asking({"measure", "--json"}, commands));
  const std::span<const JsonNode> units = played.at("game").at("units").items();
  EXPECT_EQ(units[1].at("status").text(), "exited");
  EXPECT_EQ(units[4].at("figures").number(), 10);
  EXPECT_EQ(played.at("game").find("victory"), nullptr);
  EXPECT_EQ(played.at("events").items()[0].at("event").text(), "volley");
  EXPECT_THAT(run_vedette(asking({"measure"}, commands)).out,
              AllOf(HasSubstr("flour left by the fort road"), HasSubstr("4 x 6+ = 0.67 hits")));
  EXPECT_TRUE(refused(run_vedette(asking({"measure"}, "\n{\"command\": \"undo\"}")),
                      "turn.jsonl, line 2: You have entered nothing that is left to undo"));
}

TEST(Rules, CheckPassesTheManualsExamplesAndPointsToAMistake) {
  const ScratchFolder folder;
  const std::vector<std::string> examples = examples_in("house-rules.md");
  ASSERT_FALSE(examples.empty());
  for (const std::string& example : examples) {
    const Finished checked = run_vedette({"rules", "check", folder.write("house.json", example).string()});
    EXPECT_THAT(checked.out, HasSubstr("no mistakes")) << checked.err;
  }
  const std::string path =
      folder.write("house.json", "{\"extends\": \"awi-1812\",\n\n\"shooting\": {\"arcs\": 30}}").string();
  EXPECT_TRUE(
      refused(run_vedette({"rules", "check", path}), "line 3: \"arcs\" is not a key here; write \"arc\""));
}

TEST(Rules, ShowPrintsASupplementOverARuleSet) {
  EXPECT_THAT(run_vedette({"rules", "show", "quebec-1690", "--over", "awi-1812"}).out,
              AllOf(HasSubstr("# AWI and 1812, with Quebec 1690"), HasSubstr("+2 (reminder, not applied)")));
  EXPECT_TRUE(refused(run_vedette({"rules", "show", "macduff"}), "macduff-2012"));
}

}  // namespace
}  // namespace vedette::test
