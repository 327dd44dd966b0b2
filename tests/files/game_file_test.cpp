#include "files/game_file.h"

#include <nlohmann/json.hpp>

#include "files/request_json.h"
#include "model/command.h"
#include "tests/support/files.h"

namespace vedette::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// A game of two units, with `more` on its fourth line.
Game game_with(const std::string& more) {
  return read_game(JsonNode::parse(R"({"rules": "one-brain-cell", "units": [
      {"id": 44, "side": "British", "type": "Regulars ", "stands": [{"marker": 1}]}, {"id": "gun", "side": "british"},
      {"id": "huron", "side": "Huron", "marks": {"Halted": "2", "shock": null, "evading": true, "note": "Since turn 2"}}],
      )" + more + "}",
                                   "game.json"));
}

TEST(GameFile, FillsInDefaultsAndForgivesLetterCase) {
  const Game game = game_with("");
  EXPECT_EQ(game.units[0].name, "44");
  EXPECT_EQ(game.units[0].type, "regulars");
  EXPECT_EQ(game.units[0].quality, "regular");
  EXPECT_FALSE(game.units[0].figures);
  EXPECT_EQ(game.units[1].side, "British");
  EXPECT_THAT(game.units[2].marks, ElementsAre(std::pair("evading", 1), std::pair("halted", 2)));
  EXPECT_FALSE(are_friends(game, "British", "Huron"));
  EXPECT_TRUE(
      are_friends(game_with(R"("sides": [{"name": "british", "allies": ["Huron"]}])"), "Huron", "British"));
}

TEST(GameFile, ForgivesLetterCaseInOtherAlphabets) {
  const Game game = read_game(
      JsonNode::parse(R"({"units": [{"id": "Гвардия", "side": "Русские"}, {"id": "b", "side": "РУССКИЕ"}],
      "brigades": [{"id": "1", "leader": "гвардия"}]})",
                      ""));
  EXPECT_EQ(game.units[1].side, "Русские");
  EXPECT_EQ(game.brigades[0].leader, "Гвардия");
}

TEST(GameFile, TakesANoBreakSpaceInANameForASpace) {
  EXPECT_TRUE(are_friends(game_with(R"("sides": [{"name": "British\u00a0", "allies": ["Huron"]}])"), "Huron",
                          "British"));
}

TEST(GameFile, OpensOutlinesAndClosesLinesThatAreGivenAsOutlines) {
  const Game game = game_with(
      R"("terrain": [{"kind": "woods", "outline_mm": [[0, 0], [9, 0], [9, 0], [9, 9], [0, 0]], "going": "rough"},
                                             {"kind": "fortification", "outline_mm": [[0, 0], [9, 0], [9, 9]]}])");
  EXPECT_THAT(game.terrain[0].points_mm, ElementsAre(Vec2{0, 0}, Vec2{9, 0}, Vec2{9, 9}));
  EXPECT_EQ(game.terrain[0].going, Going::kRough);
  EXPECT_THAT(game.terrain[1].points_mm, ElementsAre(Vec2{0, 0}, Vec2{9, 0}, Vec2{9, 9}, Vec2{0, 0}));
}

TEST(GameFile, AGoalCountsAllThatItCouldUnlessToldOtherwise) {
  const Game game = game_with(
      R"("last_turn": 8, "victory": [{"side": "Huron", "goal": "destroy"}, {"side": "Huron", "goal": "survive"}])");
  EXPECT_THAT(game.victory[0].units, ElementsAre("44", "gun"));
  EXPECT_EQ(game.victory[0].at_least, 2);
  EXPECT_EQ(game.victory[0].after_turn, 0);
  EXPECT_THAT(game.victory[1].units, ElementsAre("huron"));
  EXPECT_EQ(game.victory[1].after_turn, 8);
}

TEST(GameFile, GivesEachMistakeWithItsLineAndItsCure) {
  for (const auto& [more, complaint] :
       {std::pair(R"("terain": [])", R"(write "terrain")"),
        {R"("terrain": [{"kind": "wood", "outline_mm": []}])", R"(write "woods")"},
        {R"("terrain": [{"kind": "woods", "outline_mm": [[0, 0], [9, 0], [0, 0]]}])", "too few points"},
        {R"("terrain": [{"kind": "woods", "line_mm": [[0, 0], [9, 0]]}])", "is an area"},
        {R"("sides": [{"name": "British", "allies": ["Hurons"]}])", R"(write "Huron")"},
        {R"("brigades": [{"id": "first", "leader": "gunn"}])", R"(write "gun")"},
        {R"("brigades": [{"id": "first"}, {"id": "first"}])", "two brigades"},
        {R"("victory": [{"side": "British", "goal": "exit", "at_least": 3}])", "from 1 to 2"},
        {R"("victory": [{"side": "British", "gaol": "exit"}])", R"(write "goal")"},
        {R"("victory": [{"side": "British", "goal": "points", "units": ["gun"]}])", "counts no units"},
        {R"("victory": [{"side": "British", "goal": "hold"}])", "no objective zones"},
        {R"("victory": [{"side": "British", "goal": "survive"}])", "for how long"}}) {
    const std::string typed = more;
    EXPECT_THAT(input_error_of([&] { game_with(typed); }),
                AllOf(HasSubstr("game.json, line 4:"), HasSubstr(complaint)));
  }
}

TEST(Command, IsWrittenAsItWasRead) {
  for (
      const char* line :
      {R"({"id":"1","command":"melee","time_s":2.5,"unit":"a","target":"b","rolls":[1,6],"target_hits":0,"seed":7})",
       R"({"id":"2","command":"modifier","time_s":0.0,"side":"Red","name":"fire","text":"\"rain\"","add":-1.0,"halve":true})",
       R"({"id":"3","command":"set","time_s":0.0,"unit":"a","values":{}})"}) {
    EXPECT_EQ(json_line(command_json(read_command(JsonNode::parse(line, "command")))), line);
  }
  EXPECT_THAT(input_error_of([] { read_command(JsonNode::parse(R"({"command": "undo"})", "command")); }),
              HasSubstr("has no \"id\""));
  EXPECT_THAT(input_error_of([] { read_command(JsonNode::parse(R"({"comand": "undo"})", "command")); }),
              HasSubstr(R"(write "command")"));
}

}  // namespace
}  // namespace vedette::test
