// made_up_table FOLDER: writes the demo's game.json, and three photographs of its last position: table.jpg,
// dark.jpg with the lights out, and casualty.jpg with the stand of marker 1 taken off. Of its first position
// it writes first.jpg, blurred.jpg, and part.jpg with some stands covered. made_up_table FOLDER GAME: writes
// a photograph of an example game as it starts. made_up_table FOLDER --walk: writes walk.json, a game with
// little terrain; walk-1.jpg and on, from round its table; walk-above.jpg; and walk-truth.json, the terrain
// that is there. made_up_table FOLDER --cards: writes cards.jpg, of the test cards on the demo's table, and
// cards.json, where their crosses are.

#include <algorithm>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "files/game_file.h"
#include "files/json_build.h"
#include "files/poses_json.h"
#include "files/terrain_file.h"
#include "model/whole_file.h"
#include "sim/demo_battle.h"
#include "sim/renderer.h"
#include "sim/walk.h"
#include "tests/tracker/laid_cards.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

bool photograph(const std::filesystem::path& game, const std::filesystem::path& folder) {
  Scene scene{
      .game = load_game(game),
      .camera = camera_looking_at({1920, 1080, 1500, 1500, 960, 540}, {600, 440, 1400}, {610, 457, 0})};
  scene.look.figure_height_mm = 0;
  const std::string name = game.stem().string();
  const JsonNode start = JsonNode::load(game.parent_path() / (name + "-start.json"), "poses");
  for (const StandPose& stand : read_pose_frame(start).stands)
    scene.stands.push_back({stand.marker, stand.pose});
  return cv::imwrite(folder / (name + ".jpg"), shoot(scene, load_dictionary(scene.game.dictionary)).picture);
}

/// It has the house, drawn a little wrong, and a wood that is not on the table.
Json walk_game_json(const Scene& scene) {
  const auto marker_json = [](const TableMarker& marker) {
    const Vec2 place_mm = marker.pose.position_mm;
    return json_object("id", marker.id, "size_mm", marker.size_mm, "x_mm", place_mm.x, "y_mm", place_mm.y);
  };
  const auto stand_json = [](const Stand& stand) {
    return json_object("marker", stand.marker, "width_mm", stand.width_mm, "depth_mm", stand.depth_mm,
                       "marker_mm", stand.marker_mm, "marker_offset_mm",
                       exact_point_json(stand.marker_offset_mm));
  };
  const auto unit_json = [&](const Unit& unit) {
    return json_object("id", unit.id, "side", unit.side, "type", unit.type, "stands",
                       json_array(unit.stands, stand_json));
  };
  const std::vector<Terrain> truth = true_terrain(scene);
  Terrain house = *std::ranges::find(truth, TerrainKind::kBuilding, &Terrain::kind);
  for (Vec2& corner_mm : house.points_mm) corner_mm.x += 15;
  Json farm = piece_json(house);
  farm.update(json_object("name", "Old farm", "fortified", true));
  const Terrain copse{"Lifted copse", TerrainKind::kWoods, {{150, 20}, {330, 20}, {240, 80}}};
  const Table& table = scene.game.table;
  return json_object("format", "vedette-game/1", "name", "The walk", "rules", scene.game.rules, "dictionary",
                     scene.game.dictionary, "table",
                     json_object("width_mm", table.width_mm, "depth_mm", table.depth_mm, "markers",
                                 json_array(table.markers, marker_json)),
                     "terrain", Json::array({farm, piece_json(copse)}), "units",
                     json_array(scene.game.units, unit_json));
}

bool walk(const std::filesystem::path& folder) {
  const Scene scene = walk_scene({.stands = 12, .table_width_mm = 1219.2, .table_depth_mm = 914.4});
  const Dictionary dictionary = load_dictionary(scene.game.dictionary);
  write_file(folder / "walk.json", json_line(walk_game_json(scene)));
  write_file(folder / "walk-truth.json", json_line(json_array(true_terrain(scene), piece_json)));
  int number = 0;
  for (const WalkPicture& taken : shoot_walk(scene, dictionary, {.width_px = 1400, .exposure_stops = 0.3})) {
    if (!cv::imwrite(folder / ("walk-" + std::to_string(++number) + ".jpg"), taken.picture)) return false;
  }
  return cv::imwrite(folder / "walk-above.jpg", shoot(scene, dictionary).picture);
}

bool photograph_cards(const std::filesystem::path& folder) {
  Scene scene{
      .game = read_game(JsonNode::parse(DemoBattle::game_file(), "the demo's game file")),
      .camera = camera_looking_at({1920, 1080, 1215, 1215, 960, 540}, {890, 480, 1520}, {914, 600, 0})};
  const auto cross_json = [](Vec3 cross_mm) { return Json::array({cross_mm.x, cross_mm.y, cross_mm.z}); };
  const auto crosses_mm = test::lay_test_cards(scene, {{{180, 170}, {1430, 150}, {1660, 1070}, {700, 260}}});
  write_file(folder / "cards.json", json_line(json_array(crosses_mm, cross_json)));
  return cv::imwrite(folder / "cards.jpg", shoot(scene, load_dictionary(scene.game.dictionary)).picture);
}

}  // namespace
}  // namespace vedette

int main(int argc, char** argv) {
  using vedette::DemoBattle;
  if (argc < 2) return 2;
  const std::filesystem::path folder = argv[1];
  if (argc > 2 && std::string_view(argv[2]) == "--walk") return vedette::walk(folder) ? 0 : 1;
  if (argc > 2 && std::string_view(argv[2]) == "--cards") return vedette::photograph_cards(folder) ? 0 : 1;
  if (argc > 2) return vedette::photograph(argv[2], folder) ? 0 : 1;
  vedette::write_file(folder / "game.json", DemoBattle::game_file());
  const vedette::Dictionary dictionary = vedette::load_dictionary("4X4_100");
  DemoBattle battle(dictionary, true);
  const cv::Mat first = battle.frame(0).clone();
  cv::Mat last = battle.frame(DemoBattle::kFrameCount - 1);
  if (!cv::imwrite(folder / "table.jpg", last) || !cv::imwrite(folder / "dark.jpg", last / 100)) return 1;

  cv::Mat blurred;
  cv::blur(first, blurred, {25, 1});
  cv::Mat part = first.clone();
  part(cv::Rect(part.cols / 6, part.rows / 6, part.cols / 3, 2 * part.rows / 3)).setTo(90);
  if (!cv::imwrite(folder / "first.jpg", first) || !cv::imwrite(folder / "blurred.jpg", blurred) ||
      !cv::imwrite(folder / "part.jpg", part))
    return 1;

  // Its unit has marched there, so in the first frame that ground is bare.
  cv::Mat grey;
  cv::extractChannel(last, grey, 1);
  const vedette::Vec2 corner_px = vedette::detect_markers(grey, dictionary).at(0).corners_px[0];
  const cv::Rect stand(cvRound(corner_px.x) - 22, cvRound(corner_px.y) - 36, 55, 64);
  first(stand).copyTo(last(stand));
  return cv::imwrite(folder / "casualty.jpg", last) ? 0 : 1;
}
