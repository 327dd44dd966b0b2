#include "store/edited_game.h"

#include <gmock/gmock.h>

#include "files/json_build.h"
#include "report/story/story.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::Sitting;
using test::skirmish;

constexpr SittingKind kFromTheGuide{.is_its_own = true};

class EditedGame : public testing::Test {
 protected:
  EditedGame() {
    Sitting first(path);
    first.advance("red", 150);
    first.enter(R"({"command": "casualties", "unit": "white", "hits": 2})");
  }

  static Scenario edited(const std::function<void(Json&)>& change) {
    Json game = skirmish().game().file->json();
    change(game);
    return Scenario::load(read_game(JsonNode::from(game, "game.json")));
  }

  /// As the guide carries it on. The report must still be told.
  Battle carried_on(const Scenario& scenario) {
    GameRecorder recorder(path, scenario, {.is_under_way = true}, kFromTheGuide);
    Battle battle = recorder.take_battle();
    const Story story = tell_story(load_recording(path), Audience::kUmpire);
    EXPECT_EQ(std::ranges::count(story.turns.back().events, "move", &ToldEvent::kind), 1);
    return battle;
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "game.vedette";
};

TEST_F(EditedGame, GoesOnUnderAnotherName) {
  const Battle battle = carried_on(skirmish({"Skirmish", "Ambush"}));
  EXPECT_EQ(battle.scenario().game().name, "Ambush");
  EXPECT_EQ(battle.state().units[1].figures, 8);
}

TEST_F(EditedGame, KeepsAUnitsLossesWhenItsStrengthIsCorrectedAndPutBack) {
  EXPECT_EQ(carried_on(skirmish({": 10,", ": 15,"})).state().units[1].figures, 13);
  EXPECT_EQ(carried_on(skirmish({": 10,", ": 15,"})).state().units[1].figures, 13);
  EXPECT_EQ(carried_on(skirmish()).state().units[1].figures, 8);
}

TEST_F(EditedGame, KnowsAStandByItsNewMarkerFromTheStart) {
  const Battle battle = carried_on(skirmish({"\"marker\": 1", "\"marker\": 7"}));
  const auto stand = std::ranges::find(battle.stands(), 7, &StandPose::marker);
  ASSERT_NE(stand, battle.stands().end());
  EXPECT_EQ(stand->pose, (Pose{{300, 250}, 90}));
  EXPECT_EQ(battle.stands().size(), 2U);
}

TEST_F(EditedGame, GoesOnWithAStandMoreAndAStandFewer) {
  const Scenario longer =
      edited([](Json& game) { game["units"][0]["stands"].push_back(json_object("marker", 9)); });
  {
    Battle battle = carried_on(longer);
    GameRecorder recorder(path, longer);
    PoseFrame frame{.stands = battle.stands()};
    frame.stands.push_back({9, {{400, 250}, 90}});
    recorder.note_actions({}, &frame, battle.time_s() + 1);
    recorder.finish();
  }
  EXPECT_EQ(carried_on(longer).stands().size(), 3U);
  EXPECT_EQ(carried_on(skirmish()).stands().size(), 2U);
}

TEST_F(EditedGame, LetsAUnitLeaveAndComeBackWithItsLosses) {
  const Scenario without = edited([](Json& game) { game["units"].erase(1); });
  for (int sitting = 0; sitting < 2; ++sitting)
    EXPECT_EQ(carried_on(without).state().units.at(1).status, UnitStatus::kReserve);
  EXPECT_EQ(GameRecorder(path, without).take_battle().state().units.at(1).status, UnitStatus::kReserve);
  const UnitState back = carried_on(skirmish()).state().units[1];
  EXPECT_EQ(back.status, UnitStatus::kInPlay);
  EXPECT_EQ(back.figures, 8);
}

TEST_F(EditedGame, KeepsItsRulesAndTheTypesThatTheyKnow) {
  const Battle battle = carried_on(edited([](Json& game) {
    game["rules"] = "none";
    for (Json& unit : game["units"]) unit["type"] = "hoplites";
  }));
  EXPECT_EQ(battle.scenario().saved_rules(), skirmish().saved_rules());
  EXPECT_EQ(battle.state().units[0].type, "regulars");
}

}  // namespace
}  // namespace vedette
