// An awkward army from its roster to the referee's events, through rendered pictures and the real tracker.

#include <gmock/gmock.h>

#include "battle/table/move_detector.h"
#include "files/army.h"
#include "files/army_file.h"
#include "rules/measuring/field.h"
#include "rules/play/apply_command.h"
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
    kinds_.clear();
    for (int frame = 0; frame < 30; ++frame) {
      poses = film.roll().poses;
      for (const Command& notice : notices_due(scenario.game(), referee.state(), poses.stands))
        submit(notice);
      for (const Move& move : moves_.update(poses)) submit(move_command(move, ""));
    }
    return kinds_;
  }

  void submit(Command command) {
    command.id = std::to_string(referee.log().size());
    command.time_s = poses.time_s;
    for (const Event& event : referee.submit(command, poses.stands).events) kinds_.push_back(event.kind);
  }

  test::Film film{table_with_army()};
  Scenario scenario = Scenario::load(film.scene.game);
  Referee referee{scenario};
  PoseFrame poses;

 private:
  MoveDetector moves_{scenario.game()};
  std::vector<std::string> kinds_;
};

TEST_F(AwkwardFilm, AGunIsLimberedMovedAndUnlimberedAndAWagonHides) {
  using testing::ElementsAre;
  const std::vector<Stand>& models = scenario.game().units[0].stands;
  EXPECT_THAT(watch(), testing::IsEmpty());
  EXPECT_LT(
      distance(Field(scenario, referee.state(), poses.stands).placed_unit(1).footprint().centre, {650, 200}),
      1.5)
      << "the wagon's base, not its tab";

  film.scene.stands[1] = {models[1].marker, {{300, 260}, 90}};
  EXPECT_THAT(watch(), ElementsAre("swap"));
  EXPECT_EQ(referee.state().units[0].formation, "limbered");
  film.scene.stands[1].pose.position_mm = {330, 370};
  EXPECT_THAT(watch(), ElementsAre("move"));
  film.scene.stands[1] = {models[0].marker, {{335, 390}, 70}};
  const Placement wagon = film.scene.stands.front();
  film.scene.stands.erase(film.scene.stands.begin());
  EXPECT_THAT(watch(), ElementsAre("swap"));
  EXPECT_EQ(referee.state().units[0].formation, "unlimbered");

  submit({.kind = CommandKind::kPlace, .unit = "wagon", .place_mm = {650, 320}});
  film.scene.stands.push_back({wagon.marker, {{655, 330}, 90}});
  EXPECT_THAT(watch(), ElementsAre("found"));
  ASSERT_EQ(referee.state().units[1].moves.size(), 1);
  EXPECT_NEAR(referee.state().units[1].moves[0].distance_mm, 120, 2);
}

}  // namespace
}  // namespace vedette
