#include "files/army.h"

#include <set>

#include <gmock/gmock.h>

#include "files/army_file.h"
#include "files/collection/army_update.h"
#include "files/game_file.h"
#include "files/gluing_file.h"
#include "model/whole_file.h"
#include "tests/files/made_up_dictionary.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::made_up_dictionary;
using testing::ElementsAre;
using testing::HasSubstr;

std::string stored_army() {
  return read_file(test::source_path("tests/files/army-format-1.json"), "army file");
}
JsonNode parsed(const std::string& text) { return JsonNode::parse(text, "file.json"); }

constexpr const char* kRivals = R"({"format": "vedette-army/1", "name": "Rebels", "units": [
  // Painted in 1994.
  {"id": "gun", "brigade": "advance", "stands": [{"marker": 8, "marker_turn_deg": 4}, {"marker": 9, "marker_turn_deg": 2}]},
  {"id": "militia", "stands": [{"marker": "3"}]}],
  "brigades": [{"id": "advance", "leader": "gun"}]})";

TEST(ArmyFile, TheFirstFormatStillOpens) {
  const Game army = read_army(parsed(stored_army()));
  EXPECT_EQ(army.name, "Butler's column");
  ASSERT_EQ(army.units.size(), 4);
  EXPECT_EQ(army.units[0].side, "Loyalists");
  EXPECT_EQ(army.units[0].brigade, "advance");
  EXPECT_EQ(army.units[0].stands[1], (Stand{140, 30, 30, 16, {0.4, -0.2}, 3, -2.5, true}));
  EXPECT_EQ(army.units[1].stands[0].counts_as(), 6);
  EXPECT_EQ(army.units[2].models[army.units[2].stands[1].model].formation, "unlimbered");
  EXPECT_EQ(army.units[3].side, "Seneca");
  EXPECT_EQ(army.units[3].unmarked_stands.size(), 2);
}

class GameOfArmies : public testing::Test {
 protected:
  Game load(const std::string& armies) {
    return load_game(folder.write("game.json", R"({"table": {"markers": [{"id": 99, "x_mm": 40, "y_mm": 40}]},
      "victory": [{"side": "Loyalists", "goal": "exit", "units": ["gun"]}],
      "armies": )" + armies + "}"));
  }

  test::ScratchFolder folder;
  std::filesystem::path ours = folder.write("ours.json", stored_army());
  std::filesystem::path theirs = folder.write("theirs.json", kRivals);
};

TEST_F(GameOfArmies, NamesTheFewMarkersThatClashAndRenumbersOnlyThose) {
  const std::string both = R"(["ours.json", {"file": "theirs.json", "side": "Blue"}])";
  EXPECT_THAT(test::input_error_of([&] { load(both); }),
              testing::AllOf(HasSubstr("line 3: Rebels has markers that are in use already (8, 3)"),
                             HasSubstr("vedette army renumber")));
  const FileEdit edit = resolve_clashes(kRivals, std::vector{stored_army()}, made_up_dictionary);
  ASSERT_EQ(edit.to_print.size(), 2);
  EXPECT_THAT(edit.text, HasSubstr("// Painted in 1994."));
  folder.write("theirs.json", edit.text);

  const Game game = load(both);
  EXPECT_THAT(game.army_files, ElementsAre(ours, theirs));
  EXPECT_EQ(game.dictionary, "4X4_250");
  const Unit& gun = game.units.at(4);
  EXPECT_EQ(gun.id, "gun-blue") << "the first army has a gun too";
  EXPECT_EQ(gun.brigade, "advance-blue");
  EXPECT_EQ(game.brigades.at(1).leader, "gun-blue");
  EXPECT_EQ(gun.stands[0], (Stand{.marker = edit.to_print[0]}));
  EXPECT_EQ(gun.stands[1], (Stand{.marker = 9, .marker_turn_deg = 2}));
  EXPECT_EQ(game.units.at(5).stands[0].marker, edit.to_print[1]);
}

TEST_F(GameOfArmies, OpensAgainWithoutItsArmyFiles) {
  const Game game =
      load(R"([{"file": "ours.json", "units": [{"id": "Yorkers", "figures": 9, "hidden": true}]}])");
  std::filesystem::remove(ours);
  const Game again = read_game(parsed(game.file->dump()));
  ASSERT_EQ(again.units.size(), 4);
  for (std::size_t i = 0; i < again.units.size(); ++i) EXPECT_EQ(again.units[i].stands, game.units[i].stands);
  EXPECT_EQ(again.units[1].id, "yorkers");
  EXPECT_EQ(again.units[1].figures, 9);
  EXPECT_TRUE(again.units[1].hidden);
  EXPECT_EQ(again.units[3].side, "Seneca");
  EXPECT_EQ(again.brigades.at(0).leader, "rangers");
}

TEST_F(GameOfArmies, AMistakeNamesTheFileThatItIsIn) {
  const auto mistake = [&](const std::string& armies) { return test::input_error_of([&] { load(armies); }); };
  EXPECT_THAT(mistake(R"(["missing.json"])"), HasSubstr("missing.json"));
  EXPECT_THAT(mistake(R"(["ours.json", "./ours.json"])"), HasSubstr("listed twice"));
  EXPECT_THAT(mistake(R"(["game.json"])"), HasSubstr("no army file"));
  EXPECT_THAT(mistake(R"([{"file": "ours.json", "units": [{"id": "yorker"}]}])"),
              HasSubstr(R"(write "yorkers")"));
  EXPECT_THAT(mistake(R"([{"file": "ours.json", "units": [{"id": "gun", "hiden": true}]}])"),
              HasSubstr("game.json, line 3"));
  std::string broken = stored_army();
  folder.write("ours.json", broken.replace(broken.find("[3, 2]"), 6, "[3, 0]"));
  EXPECT_THAT(mistake(R"(["ours.json"])"), HasSubstr("ours.json, line 15"));
  EXPECT_THAT(test::input_error_of([&] { load_game(theirs); }), HasSubstr("an army, not a game"));
}

TEST_F(GameOfArmies, TakesAWindowsPathInAnyScriptAndAnIdInAnyCase) {
  std::filesystem::create_directory(folder / "Мои армии");
  folder.write("Мои армии/足軽 隊.json", stored_army());
  const Game game =
      load(R"([{"file": "Мои армии\\足軽 隊.json", "units": [{"id": "GUN", "hidden": true}]}])");
  EXPECT_TRUE(game.units.at(2).hidden);
  EXPECT_TRUE(game.units.at(2).typed->boolean_or("hidden", false))
      << "the rules check the unit as it is changed";
}

TEST(ArmyFile, IsKnownBeneathACommentAndSuggestsItsFormat) {
  EXPECT_TRUE(is_army_file("// Mine\n{}"));
  EXPECT_FALSE(is_army_file("# Mine\nUnit,Type"));
  EXPECT_THAT(test::input_error_of([] { read_army(parsed(R"({"fromat": "vedette-army/1"})")); }),
              HasSubstr(R"(write "format")"));
}

TEST(ArmyFile, KeepsGluingHoweverAMarkerIsTyped) {
  const std::vector<Stand> glued{{.marker = 7, .marker_offset_mm = {1, 2}, .marker_turn_deg = 3}};
  EXPECT_EQ(
      with_gluing(R"({"units": [{"stands": [{"marker": "07"}, {"marker": "none"}]}]})", "", glued),
      R"({"units": [{"stands": [{"marker": "07", "marker_turn_deg": 3, "marker_offset_mm": [1, 2]}, {"marker": "none"}]}]})");
}

TEST(Army, OneOfAnotherFamilyOfDictionariesIsRenumberedWhole) {
  const std::string game = R"({"dictionary": "5X5_100", "tokens": [{"kind": "pointer", "marker": 60}]})";
  const FileEdit edit = resolve_clashes(kRivals, std::vector{game}, made_up_dictionary);
  EXPECT_EQ(edit.to_print.size(), 3);
  EXPECT_EQ(read_army(parsed(edit.text)).dictionary, "5X5_100");
}

TEST(Army, NewStandsTableMarkersAndTokensAreGivenIds) {
  const FileEdit edit = assign_markers(R"({"table": {"markers": [{}, {"x_mm": 1, "y_mm": 2}]}, /* mine */
      "tokens": [{"kind": "pointer", "marker": null}],
      "units": [{"id": "a", "side": "Red", "stands": [{"marker": 5}, {}, {"tray": [2, 1]}]},
                {"id": "b", "side": "Red", "stands": [{"marker": "none"}]}]})",
                                       std::vector{stored_army()}, made_up_dictionary);
  EXPECT_THAT(edit.text, HasSubstr("/* mine */"));
  const Game game = read_game(parsed(edit.text));
  EXPECT_EQ(game.units[0].stands[0].marker, 5);
  EXPECT_EQ(game.table.markers[1].id, 93);
  EXPECT_EQ(game.tokens[0].card.marker_offset_mm, (Vec2{0, -36}));
  std::set<int> ids(edit.to_print.begin(), edit.to_print.end());
  ids.insert({5, 3, 140, 8, 21, 23});
  EXPECT_EQ(ids.size(), 5 + 6);
}

TEST(Army, AStandWhoseMarkerIsMisspeltIsNotGivenAnother) {
  EXPECT_THAT(test::input_error_of([] {
                assign_markers(R"({"units": [{"stands": [{"makrer": 5}]}]})", {}, made_up_dictionary);
              }),
              HasSubstr(R"(write "marker")"));
}

TEST(Army, ThatNeedsTooManyMarkersIsToldOfTheLargestDictionaryTried) {
  EXPECT_THAT(test::input_error_of([] { choose_markers(1001, {}, "4X4_100", "", made_up_dictionary); }),
              HasSubstr("dictionary 4X4_1000 can give only"));
}

TEST(Army, JoinsAGameAndComesOutOfItAgain) {
  Collection collection;
  Json both{{"name", "Tonight"}};
  const auto swaps_for = [&](const std::string& army, const std::string& side) {
    update_army({army}, {.side = side}, both, collection);
    return settle_game(both, {}, collection, made_up_dictionary).size();
  };
  EXPECT_EQ(swaps_for(stored_army(), "Red"), 0);
  EXPECT_EQ(swaps_for(kRivals, ""), 2);
  const Game game = read_game(parsed(both.dump()));
  ASSERT_EQ(game.units.size(), 6);
  EXPECT_EQ(game.units[5].side, "Rebels");

  const Game army = read_army(parsed(army_of_side(parsed(both.dump()), "Red")));
  ASSERT_EQ(army.units.size(), 4);
  EXPECT_EQ(army.units[0].stands, game.units[0].stands);
  EXPECT_EQ(army.brigades.size(), 1);
}

TEST(AwkwardStands, AreCheckedInTheGameFile) {
  const auto mistake = [](const std::string& members) {
    return test::input_error_of(
        [&] { read_game(parsed(R"({"units": [{"id": "a", "side": "Red", )" + members + "}]}")); });
  };
  EXPECT_THAT(mistake(R"("stands": [{}])"), HasSubstr("vedette army assign"));
  EXPECT_THAT(mistake(R"("stands": [{"marker": 1, "diameter_mm": 25, "width_mm": 30}])"),
              HasSubstr("two sizes"));
  EXPECT_THAT(mistake(R"("stands": [{"marker": 1, "sets": {"formation": "limbered"}}])"),
              HasSubstr("only one model"));
  EXPECT_THAT(mistake(R"("loose_mm": [200, 50], "stands": [{"marker": 1}, {"marker": 2}, {"marker": 3}])"),
              HasSubstr("one or two"));
}

}  // namespace
}  // namespace vedette
