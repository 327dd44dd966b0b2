// An awkward army from its roster to the battle's events, through rendered pictures and the real tracker.

#include <gmock/gmock.h>

#include "battle/battle.h"
#include "files/army.h"
#include "files/army_file.h"
#include "rules/measuring/field.h"
#include "tests/tracker/small_table.h"

namespace vedette {
namespace {

Scene table_with_army() {
  Scene scene = test::small_table({.seed = 3, .stands = 4, .width_px = 960, .terrain = false});
  std::string table = R"({"table": {"markers": [{"id": 0})";
  for (const TableMarker& marker : scene.game.table.markers)
    table += R"(, {"id": )" + std::to_string(marker.id) + "}";
  const FileEdit army = import_roster(
      "Unit,Type,Formation,Base,Marker,Marker size\n"
      "Gun,artillery,unlimbered,60x70,,20\n"
      ",,limbered,50x120,,20\n"
      "Wagon,wagon,,40x100,tab,20\n",
      {.others = {table + "]}}"}}, load_dictionary);
  scene.game.units = read_army(JsonNode::parse(army.text, "army")).units;
  scene.game.file = scene.game.typed = nullptr;
  scene.strays.clear();
  scene.dice.clear();
  scene.stands = {{scene.game.units[1].stands[0].marker, {{650, 200}, 90}},
                  {scene.game.units[0].stands[0].marker, {{300, 250}, 90}}};
  return scene;
}

class AwkwardFilm : public testing::Test {
 protected:
  /// Three seconds of play. Returns the kinds of their events.
  std::vector<std::string> watch() {
    std::vector<std::string> kinds;
    for (int frame = 0; frame < 30; ++frame) {
      poses = film.roll().poses;
      for (const Event& event : battle.observe(poses)) kinds.push_back(event.kind);
    }
    return kinds;
  }

  test::Film film{table_with_army()};
  Scenario scenario = Scenario::load(film.scene.game);
  Battle battle{scenario, {.is_under_way = true}};
  PoseFrame poses;
};

TEST_F(AwkwardFilm, AGunIsLimberedMovedAndUnlimberedAndAWagonHides) {
  using testing::ElementsAre;
  const std::vector<Stand>& models = scenario.game().units[0].stands;
  EXPECT_THAT(watch(), testing::IsEmpty());
  EXPECT_LT(
      distance(Field(scenario, battle.state(), poses.stands).placed_unit(1).footprint().centre, {650, 200}),
      1.5)
      << "the wagon's base, not its tab";

  film.scene.stands[1] = {models[1].marker, {{300, 260}, 90}};
  EXPECT_THAT(watch(), ElementsAre("swap"));
  EXPECT_EQ(battle.state().units[0].formation, "limbered");
  film.scene.stands[1].pose.position_mm = {330, 370};
  EXPECT_THAT(watch(), ElementsAre("move"));
  film.scene.stands[1] = {models[0].marker, {{335, 390}, 70}};
  const Placement wagon = film.scene.stands.front();
  film.scene.stands.erase(film.scene.stands.begin());
  EXPECT_THAT(watch(), ElementsAre("swap"));
  EXPECT_EQ(battle.state().units[0].formation, "unlimbered");

  const Command place{.kind = CommandKind::kPlace, .unit = "wagon", .place_mm = {650, 320}};
  ASSERT_EQ(battle.submit({place}, {Role::kPlayers}).refusal, "");
  film.scene.stands.push_back({wagon.marker, {{655, 330}, 90}});
  EXPECT_THAT(watch(), ElementsAre("found"));
  ASSERT_EQ(battle.state().units[1].moves.size(), 1);
  EXPECT_NEAR(battle.state().units[1].moves[0].distance_mm, 120, 2);
}

}  // namespace
}  // namespace vedette
