// Setting up with no tape, crooked markers, and tables with several cameras, through the program.

#include <csignal>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "calibration/table/marker_map.h"
#include "files/poses_json.h"
#include "model/whole_file.h"
#include "sim/big_table.h"
#include "tests/support/waiting.h"
#include "tests/tracker/small_table.h"
#include "wire/broadcast.h"

namespace vedette {
namespace {

using test::Finished;
using test::Process;
using test::refused;
using test::run_vedette;
using test::vedette_with;
using testing::HasSubstr;

/// The game file of a scene with no terrain, in which no table marker has a position.
std::string set_up_game_text(const Game& game) {
  std::vector<std::string> markers;
  markers.reserve(game.table.markers.size());
  for (const TableMarker& marker : game.table.markers)
    markers.push_back(fmt::format(R"({{"id": {}}})", marker.id));
  std::vector<std::string> units;
  for (const Unit& unit : game.units) {
    std::vector<std::string> stands;
    stands.reserve(unit.stands.size());
    for (const Stand& stand : unit.stands) {
      stands.push_back(
          fmt::format(R"({{"marker": {}, "width_mm": {}, "depth_mm": {}, "marker_offset_mm": [0, {}]}})",
                      stand.marker, stand.width_mm, stand.depth_mm, stand.marker_offset_mm.y));
    }
    units.push_back(fmt::format(R"({{"id": "{}", "side": "{}", "type": "regulars", "stands": [{}]}})",
                                unit.id, unit.side, fmt::join(stands, ",\n")));
  }
  return fmt::format(R"({{"rules": "one-brain-cell",  // Tonight's.
    "table": {{"width_mm": {}, "depth_mm": {}, "markers": [{}]}}, "units": [{}]}})",
                     game.table.width_mm, game.table.depth_mm, fmt::join(markers, ", "),
                     fmt::join(units, ",\n"));
}

Score score_of(const Truth& truth, const std::string& json) {
  Score score;
  score.add(truth, read_stand_poses(JsonNode::parse(json, "poses").at("stands")));
  return score;
}

TEST(CrookedMarkers, AreLearnedKeptInTheFileAndThenDoNoHarm) {
  Scene scene = test::small_table({.stands = 0, .width_px = 1600, .terrain = false});
  scene.dice.clear();
  scene.strays.clear();
  scene.game.units = {{.id = "44th", .side = "British"}};
  for (int id = 0; scene.stands.size() < 10; ++id) {
    if (find_marker(scene.game.table.markers, id) != nullptr) continue;
    scene.game.units[0].stands.push_back({.marker = id, .marker_offset_mm = {0, -8}});
    scene.stands.push_back({id, {{180.0 + 60 * static_cast<double>(scene.stands.size()), 200}, 90}});
  }
  const test::ScratchFolder folder;
  const std::string typed = set_up_game_text(scene.game);
  const std::string game = folder.write("game.json", typed);
  const std::string photograph = folder / "parade.png";
  std::vector<Stand>& glued = scene.game.units[0].stands;
  glued[1].marker_turn_deg = 3;
  glued[4].marker_turn_deg = -2;
  glued[7].marker_offset_mm = {2, -6};
  const Dictionary dictionary = load_dictionary(scene.game.dictionary);
  cv::imwrite(photograph, shoot(scene, dictionary).picture);

  const std::vector<std::string> learn{"calibrate", "markers", photograph, "--game", game};
  const Finished learned = run_vedette(learn);
  ASSERT_EQ(learned.status, 0) << learned.err;
  EXPECT_EQ(read_file(game + ".before", "file"), typed);
  EXPECT_THAT(read_file(game, "file"), HasSubstr("// Tonight's."));

  for (std::size_t i = 0; i < scene.stands.size(); ++i)
    scene.stands[i].pose = {{130.0 + 70 * i, 170.0 + 130 * (i % 3)}, 35.0 * i};
  const Shot shot = shoot(scene, dictionary);
  cv::imwrite(photograph, shot.picture);
  const Score score = score_of(shot.truth, run_vedette({"track", photograph, "--game", game, "--json"}).out);
  EXPECT_EQ(score.position_mm.values.size(), 10U);
  EXPECT_LT(score.heading_deg.p95(), 0.5) << score;
  EXPECT_LT(score.distance_mm.p95(), 0.8) << score;
  EXPECT_TRUE(refused(run_vedette(learn), "No straight row"));
}

/// A long table, and a photograph of each end.
class TwoEnds : public testing::Test {
 protected:
  TwoEnds() {
    const BigTable table = big_table(
        {.stands = 12, .width_px = 1280, .table_width_mm = 1500, .table_depth_mm = 400, .terrain = false}, 2,
        1);
    for (std::size_t i = 0; i < 2; ++i) {
      const Shot shot = shoot(table.through(i), load_dictionary(table.scene.game.dictionary));
      cv::imwrite(i == 0 ? west : east, shot.picture);
      truth = shot.truth;
    }
    for (TrueStand& stand : truth) stand.in_view = 1;
    game = folder.write("game.json", set_up_game_text(table.scene.game));
  }

  test::ScratchFolder folder;
  std::string west = folder / "west.png";
  std::string east = folder / "east.png";
  std::string game;
  Truth truth;
};

TEST_F(TwoEnds, AreCalibratedAndTrackedAsOneTable) {
  const std::string calibration = folder / "table.json";
  const Finished calibrated =
      run_vedette({"calibrate", "table", west, east, "--game", game, "-o", calibration});
  EXPECT_THAT(calibrated.out, HasSubstr("Camera 2 is")) << calibrated.err;
  const Score score = score_of(
      truth, run_vedette({"track", west, east, "--game", game, "--calibration", calibration, "--json"}).out);
  EXPECT_EQ(score.found.share(), 1) << score;
  EXPECT_LT(score.distance_mm.p95(), 1) << score;

  EXPECT_TRUE(
      refused(run_vedette({"track", west, west, "--game", game}), "No camera has seen table markers"));
  EXPECT_TRUE(refused(run_vedette({"track", west, east, east, "--game", game, "--calibration", calibration}),
                      "has no camera 3"));
  EXPECT_TRUE(refused(run_vedette({"track", "remote", "--game", game}), "Only `vedette run`"));
}

TEST_F(TwoEnds, EachSendTheirSightingsFromAProcessOfTheirOwn) {
  Process run(vedette_with({"run", "remote", "--game", game, "--headless", "--publish", test::kAnyPort,
                            "--commands", test::kAnyPort}));
  StateSubscriber subscriber(test::said_after(run, "Publishing on "));
  const std::string commands = test::said_after(run, "Taking commands on ");
  const Process first(
      vedette_with({"camera", west, "--game", game, "--name", "west", "--to", commands, "--hold"}));
  Process second(
      vedette_with({"camera", east, "--game", game, "--name", "east", "--to", commands, "--hold"}));

  Score score;
  ASSERT_TRUE(test::eventually([&] {
    if (const std::optional<std::string> state = subscriber.newest(0)) score = score_of(truth, *state);
    return score.found.share() == 1;
  })) << score
      << run.err() << first.err();
  EXPECT_LT(score.distance_mm.p95(), 1) << score;

  second.signal(SIGINT);
  EXPECT_EQ(second.wait().status, 0);
  EXPECT_TRUE(test::says(run, "Camera east: Nothing is coming"));
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 0);
  EXPECT_TRUE(refused(run_vedette({"camera", west, "--game", game, "--name", "west", "--to", commands}),
                      "No game answers"));
}

}  // namespace
}  // namespace vedette
