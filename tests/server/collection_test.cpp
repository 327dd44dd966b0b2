#include <algorithm>

#include "model/whole_file.h"
#include "tests/server/club_member.h"

namespace vedette {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::UnorderedElementsAreArray;

const std::string kHeadings = "Unit,Type,Figures,Stands,Base\n";
const std::string kBritish =
    kHeadings + "44th,regulars,12,4,60x40\nRangers,lights,6,2,50x40\nHorse,cavalry,6,3,60x60\n";
constexpr const char* kBritishFile = "british.army.json";

class OwnedMarkers : public testing::Test {
 protected:
  OwnedMarkers() {
    me.new_game("Ford");
    me.import("British", kBritish);
    me.print();
    foot = me.markers_of("44th");
  }

  static Json& first_stands(Json& game) { return game["units"][0]["stands"]; }

  test::ClubMember me;
  std::vector<int> foot;
};

TEST_F(OwnedMarkers, AChangedListIsANewEditionThatSaysWhatChangesAndNeedsOneMarker) {
  const std::string changed = kHeadings + "Rangers,lights,6,2,50x40\n44th,regulars,15,5,60x40\n";
  const std::string before = me.editor->folder().read(kBritishFile);
  const Json preview = me.preview("British", changed);
  EXPECT_EQ(preview["replaces"], kBritishFile);
  EXPECT_THAT(preview["changes"].get<std::vector<std::string>>(),
              ElementsAre("44th: figures 12 becomes 15; has 5 stands, not 4.", "Horse leaves the army."));
  EXPECT_EQ(me.editor->folder().read(kBritishFile), before);

  me.import("British", changed);
  EXPECT_THAT(me.draft["units"], SizeIs(2));
  ASSERT_THAT(me.to_print(), SizeIs(1));
  foot.push_back(me.to_print()[0]);
  EXPECT_THAT(me.markers_of("44th"), UnorderedElementsAreArray(foot));
}

TEST_F(OwnedMarkers, AnArmyOrAUnitThatComesBackHasItsMarkers) {
  const std::vector<int> horse = me.markers_of("Horse");
  me.edit([](Json& game) { game.erase("units"); });
  me.import("British",
            kHeadings + "Guns,artillery,4,1,80x80\nRangers,lights,6,2,50x40\n44th,regulars,12,4,60x40\n");
  EXPECT_EQ(me.markers_of("44th"), foot);
  EXPECT_THAT(horse, Not(Contains(me.markers_of("Guns").at(0))));
  me.import("British", kBritish);
  EXPECT_EQ(me.markers_of("Horse"), horse);
  EXPECT_THAT(me.to_print(), IsEmpty());
}

TEST_F(OwnedMarkers, ARenamedUnitKeepsThemUnlessThePlayerSaysThatItIsAnother) {
  const std::string renamed =
      kHeadings + "60th,regulars,12,4,60x40\nRangers,lights,6,2,50x40\nHorse,cavalry,6,3,60x60\n";
  EXPECT_EQ(me.preview("British", renamed)["new_names"][0]["id"], "44th");
  me.import("British", renamed);
  EXPECT_EQ(me.markers_of("60th"), foot);
  me.go(EditHistory::Way::kBack);
  me.import("British", renamed, {{"renamed", R"([{"name": "60th", "id": ""}])"}});
  EXPECT_THAT(me.to_print(), SizeIs(4));
  EXPECT_THAT(me.markers_of("60th"), UnorderedElementsAreArray(me.to_print()));
}

TEST_F(OwnedMarkers, AUnitThatMightBeEitherOfTwoIsNewUntilThePlayerSaysWhich) {
  me.import("British", kBritish + "28th,regulars,12,4,60x40\n");
  me.print();
  const std::vector<int> other = me.markers_of("28th");
  const std::string list =
      kHeadings + "Rangers,lights,6,2,50x40\nHorse,cavalry,6,3,60x60\nGlosters,regulars,12,4,60x40\n";
  const Json preview = me.preview("British", list);
  EXPECT_THAT(preview["names_gone"], SizeIs(2));
  EXPECT_EQ(preview["to_print"], 4);
  me.import("British", list, {{"renamed", R"([{"name": "Glosters", "id": "28th"}])"}});
  EXPECT_EQ(me.markers_of("Glosters"), other);
  EXPECT_THAT(me.to_print(), IsEmpty());
}

TEST_F(OwnedMarkers, ImportingAgainLeavesAMarkerAsItWasFixedOrSaysThatItChanges) {
  me.edit([](Json& game) {
    first_stands(game)[0].update(Json::parse(R"({"marker_mm": 20, "marker_offset_mm": [-45, 0]})"));
  });
  const Json stands = first_stands(me.draft["game"]);
  me.import("British", kBritish);
  EXPECT_TRUE(are_alike(first_stands(me.draft["game"]), stands));
  const std::string sized = "Unit,Type,Figures,Stands,Base,Marker size\n44th,regulars,12,4,60x40,16\n";
  EXPECT_THAT(me.preview("British", sized)["changes"].get<std::vector<std::string>>(),
              Contains(HasSubstr("changes from 20 mm, left tab to 16 mm")));
}

TEST_F(OwnedMarkers, OneListForBothSidesMakesTwoArmies) {
  me.import("French", kBritish);
  EXPECT_THAT(me.draft["units"], SizeIs(6));
  EXPECT_THAT(me.to_print(), SizeIs(9));
  EXPECT_EQ(me.markers_of("44th"), foot);
}

TEST_F(OwnedMarkers, AStandThatIsPutBackHasItsMarker) {
  Json stand = first_stands(me.draft["game"])[3];
  me.edit([](Json& game) { first_stands(game).erase(3); });
  stand.erase("marker");
  me.edit([&](Json& game) { first_stands(game).push_back(stand); });
  EXPECT_EQ(me.markers_of("44th"), foot);
  EXPECT_THAT(me.to_print(), IsEmpty());
}

TEST_F(OwnedMarkers, AnotherSizeIsNewUntilItIsPrintedWhateverIsRestarted) {
  me.edit([](Json& game) { first_stands(game)[0]["marker_mm"] = 20; });
  me.restart();
  me.open("ford.json");
  EXPECT_THAT(me.to_print(), ElementsAre(foot[0]));
  note_printed_from(me.folder / "ford.json", {});
  me.open("ford.json");
  EXPECT_THAT(me.to_print(), IsEmpty());
}

TEST_F(OwnedMarkers, TheNextGameHasThePlayersKitAndNotTheDemos) {
  const Json tokens = me.draft["game"]["tokens"];
  me.edit([](Json& game) {
    game.erase("tokens");
    game["table"]["width_mm"] = 1200;
  });
  me.open(me.editor->unplayed_demo(
      R"({"name": "Demo", "table": {"markers": [{"id": 3}]}, "tokens": [{"kind": "pointer", "marker": 4}],
          "units": [{"id": "a", "side": "Red", "stands": [{"marker": 5}]}]})"));
  me.edit([](Json& game) { game["name"] = "Mine now"; });
  me.restart();
  me.new_game("Next week", {kBritishFile});
  EXPECT_THAT(me.draft["armies"], SizeIs(1));
  EXPECT_EQ(me.draft["game"]["table"]["width_mm"], 1200);
  EXPECT_FALSE(me.draft["game"].contains("tokens"));
  EXPECT_EQ(me.markers_of("44th"), foot);
  me.edit([&](Json& game) {
    game["tokens"] = tokens;
    for (Json& token : game["tokens"]) token.erase("marker");
  });
  EXPECT_EQ(me.draft["game"]["tokens"], tokens);
  EXPECT_THAT(me.to_print(), IsEmpty());
}

TEST_F(OwnedMarkers, TheCheapestGiveWayOnlyByAgreementAndStayListed) {
  const int pointer = me.draft["game"]["tokens"][0]["marker"];
  const std::string glued = test::visitors_army("Visitor", {pointer, foot[0], 900});
  const std::string before = me.editor->folder().read("ford.json");
  const std::vector<std::string> swaps = test::swaps_asked_by([&] { me.import("French", glued); });
  EXPECT_THAT(swaps, ElementsAre(HasSubstr(fmt::format("Visitor {0}: marker {0} becomes", foot[0])),
                                 HasSubstr(fmt::format("A pointer: marker {} becomes", pointer))));
  EXPECT_EQ(me.editor->folder().read("ford.json"), before);
  EXPECT_THAT(me.collection().armies, SizeIs(1));

  me.import("French", glued, {{"agreed", "1"}});
  me.restart();
  me.open("ford.json");
  EXPECT_EQ(me.markers_of("44th"), foot);
  std::vector<std::string> listed;
  for (const Json& swap : me.draft["swaps"]) {
    listed.push_back(text_in(swap, "text"));
    EXPECT_THAT(me.to_print(), Contains(swap["marker"].get<int>()));
  }
  EXPECT_THAT(listed, UnorderedElementsAreArray(swaps));
  EXPECT_THAT(me.to_print(), SizeIs(2));
  EXPECT_THAT(me.editor->game_json(me.editor->note_swapped(me.request({})))["swaps"], IsEmpty());
}

TEST_F(OwnedMarkers, ATabGivesWayToAGluedMarkerAndAnUnprintedOneToAnyInEveryGame) {
  me.new_game("Away");
  me.import("Tabs", test::visitors_army("Tabs", {700}, true));
  me.import("Fresh", kHeadings + "Militia,militia,6,1,60x40\n");
  const int unprinted = me.markers_of("Militia").at(0);
  me.new_game("Together", {"tabs.army.json", "fresh.army.json"});
  const std::string glued = test::visitors_army("Glued", {700, unprinted});
  EXPECT_THAT(test::swaps_asked_by([&] { me.import("Glued", glued); }),
              ElementsAre(HasSubstr("Tabs 700: marker 700")));
  me.import("Glued", glued, {{"agreed", "1"}});
  const std::vector<int> swapped = me.markers_of("Tabs 700");
  me.open("away.json");
  EXPECT_EQ(me.markers_of("Tabs 700"), swapped);
  EXPECT_THAT(me.markers_of("Militia"), ElementsAre(Not(unprinted)));
}

TEST_F(OwnedMarkers, AnArmyOfAnotherFamilyOfCodesKeepsThemWhereNothingElseIsPrinted) {
  test::ClubMember other;
  other.new_game("First");
  other.import("Fives", R"({"format": "vedette-army/1", "name": "Fives", "dictionary": "5X5_100",
                            "units": [{"id": "a", "stands": [{"marker": 92}, {"marker": 2}]}]})");
  EXPECT_EQ(other.draft["game"]["dictionary"], "5X5_100");
  EXPECT_THAT(other.markers_of("a"), ElementsAre(92, 2));
  const std::string fives = other.editor->folder().read("fives.army.json");
  EXPECT_THAT(test::swaps_asked_by([&] { me.import("Fives", fives); }), SizeIs(2));
}

TEST_F(OwnedMarkers, AGameOfAnEarlierReleaseGivesItsArmiesAndIsLeftAsItWas) {
  const std::string typed = R"({"name": "Old", // Mine.
      "table": {"markers": [{"id": 92}]}, "brigades": [{"id": "left", "leader": "wolfe"}],
      "units": [{"id": "wolfe", "side": "Reds", "brigade": "left", "hidden": true, "stands": [{"marker": "600"}]}],
      "dictionary": "4X4_1000"})";
  for (const char* file : {"old.json", "older.json"}) me.folder.write(file, typed);
  me.restart();
  me.restart();
  EXPECT_THAT(me.collection().armies, SizeIs(2));
  me.open("old.json");
  EXPECT_EQ(read_file(me.folder / "old.json", "game"), typed);
  me.new_game("New", {"reds.army.json"});
  EXPECT_THAT(me.markers_of("wolfe"), ElementsAre(600));
  EXPECT_EQ(me.draft["game"]["brigades"][0]["leader"], "wolfe");
  EXPECT_EQ(me.draft["units"][0]["hidden"], false);
  EXPECT_THAT(me.to_print(), IsEmpty());
}

TEST_F(OwnedMarkers, NewIdsAvoidAGameThatHasJustBeenPutInTheFolder) {
  me.import("French", kBritish);
  const int usual = me.to_print().at(0);
  me.go(EditHistory::Way::kBack);
  me.folder.write("club.json", fmt::format(R"({{"table": {{}}, "dictionary": "4X4_1000",
      "units": [{{"id": "a", "side": "Reds", "stands": [{{"marker": {}}}]}}]}})",
                                           usual));
  me.import("French", kBritish);
  EXPECT_THAT(me.to_print(), testing::AllOf(SizeIs(9), Not(Contains(usual))));
}

TEST_F(OwnedMarkers, AGameFromAnotherComputerDoesNotTakeTheArmyOfTheSameName) {
  test::ClubMember mate;
  mate.new_game("His");
  mate.import("British", "Unit,Figures,Base,Markers\n44th,12,60x40,801 802\n");
  me.folder.write("his.json", mate.editor->folder().read("his.json"));
  me.open("his.json");
  EXPECT_THAT(me.markers_of("44th"), ElementsAre(801, 802));
  me.open("ford.json");
  EXPECT_EQ(me.markers_of("44th"), foot);
}

TEST_F(OwnedMarkers, GoingThroughTheRuleSetsChangesNoUnit) {
  const Json units = me.draft["game"]["units"];
  const std::string army = me.editor->folder().read(kBritishFile);
  for (const char* rules : {"one-brain-cell", "starter-ships", "starter-ranks", "macduff-2012", "none"})
    me.edit([&](Json& game) { game["rules"] = rules; });
  EXPECT_TRUE(are_alike(me.draft["game"]["units"], units));
  EXPECT_EQ(me.editor->folder().read(kBritishFile), army);
}

TEST_F(OwnedMarkers, WaysToWinWaitForTheirArmy) {
  me.import("French", kHeadings + "Béarn,regulars,12,2,60x40\n");
  const Json ways =
      Json::parse(R"([{"side": "British", "goal": "exit", "units": ["44th", "horse"], "at_least": 2},
                                    {"side": "French", "goal": "destroy"}])");
  me.edit([&](Json& game) { game["victory"] = ways; });
  me.edit([](Json& game) { game["units"].erase(2); });
  EXPECT_EQ(me.draft["game"]["victory"][0]["at_least"], 1);
  me.edit([](Json& game) { game["units"] = Json::array({game["units"][2]}); });
  EXPECT_FALSE(me.draft["game"].contains("victory"));
  me.edit([&](Json& game) { me.pick(game, kBritishFile); });
  EXPECT_TRUE(are_alike(me.draft["game"]["victory"], ways));
}

TEST_F(OwnedMarkers, EveryChangeCanBeUndoneAndMadeAgainButNoPrintIs) {
  me.edit([](Json& game) { game["name"] = "Another"; });
  me.go(EditHistory::Way::kBack);
  EXPECT_EQ(me.draft["game"]["name"], "Ford");
  me.go(EditHistory::Way::kBack);
  EXPECT_THAT(me.draft["armies"], IsEmpty());
  EXPECT_EQ(me.draft["can_undo"], false);
  me.go(EditHistory::Way::kForward);
  EXPECT_EQ(me.markers_of("44th"), foot);
  me.go(EditHistory::Way::kBack);
  me.import("British", kBritish);
  EXPECT_EQ(me.markers_of("44th"), foot);
  EXPECT_THAT(me.to_print(), IsEmpty());
  EXPECT_EQ(me.draft["can_redo"], false);
}

TEST_F(OwnedMarkers, AKitOfTheFirstFormatOpens) {
  for (const char* part : {"kit", "printed"}) {
    me.folder.write(fmt::format("kit/{}.json", part),
                    read_file(test::source_path(fmt::format("tests/server/format-1.{}.json", part)), "file"));
  }
  me.new_game("Next");
  EXPECT_EQ(me.draft["game"]["table"]["ruler_mm"], 97);
  EXPECT_THAT(me.to_print(), ElementsAre(7));
  EXPECT_EQ(me.draft["swaps"][0]["text"], "A pointer: marker 3 becomes 7.");
  EXPECT_TRUE(me.collection().is_put_away("ford.json"));
}

TEST_F(OwnedMarkers, ADamagedRecordIsNamedWithItsCureAndNothingIsWritten) {
  const std::string before = me.editor->folder().read("ford.json");
  me.folder.write("kit/printed.json", "{\"format\": ");
  EXPECT_THAT(test::input_error_of([&] { me.import("French", kBritish); }),
              testing::AllOf(HasSubstr("printed.json"), HasSubstr("delete that file")));
  EXPECT_EQ(me.editor->folder().read("ford.json"), before);
}

}  // namespace
}  // namespace vedette
