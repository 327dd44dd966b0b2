#include "tests/benchmarks/vision/footage_folder.h"

#include <algorithm>

#include "files/game_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/lens_file.h"
#include "model/whole_file.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

Vec3 read_vector(const JsonNode& list) {
  const auto items = list.items();
  if (items.size() != 3) list.fail("this is not a vector; give three numbers");
  return {items[0].number(), items[1].number(), items[2].number()};
}

/// Only what `random_scene` sets.
Json game_json(const Game& game) {
  const auto point = [](Vec2 at) { return Json{at.x, at.y}; };
  const auto marker = [](const TableMarker& it) {
    return json_object("id", it.id, "size_mm", it.size_mm, "x_mm", it.pose.position_mm.x, "y_mm",
                       it.pose.position_mm.y, "heading_deg", it.pose.heading_deg, "height_mm", it.height_mm);
  };
  const auto terrain = [&](const Terrain& it) {
    return json_object("name", it.name, "kind", terrain_kind_names()[static_cast<int>(it.kind)], "height_mm",
                       it.height_mm, is_area(it.kind) ? "outline_mm" : "line_mm",
                       json_array(it.points_mm, point));
  };
  const auto stand = [&](const Stand& it) {
    return json_object("marker", it.marker, "width_mm", it.width_mm, "depth_mm", it.depth_mm, "marker_mm",
                       it.marker_mm, "marker_offset_mm", point(it.marker_offset_mm), "marker_height_mm",
                       it.marker_height_mm);
  };
  const auto unit = [&](const Unit& it) {
    return json_object("id", it.id, "name", it.name, "side", it.side, "type", it.type, "weapon", it.weapon,
                       "formation", it.formation, "figures", it.figures.value_or(0), "stands",
                       json_array(it.stands, stand));
  };
  const Json table = json_object("width_mm", game.table.width_mm, "depth_mm", game.table.depth_mm, "markers",
                                 json_array(game.table.markers, marker));
  return json_object("format", "vedette-game/1", "name", game.name, "rules", game.rules, "dictionary",
                     game.dictionary, "table", table, "terrain", json_array(game.terrain, terrain), "units",
                     json_array(game.units, unit));
}

}  // namespace

Footage load_folder(const fs::path& folder) {
  Footage footage{
      load_game(folder / "game.json"), {load_lens(folder / "lens.json")}, load_truth(folder / "truth.jsonl")};
  const JsonNode camera = JsonNode::load(folder / "camera.json", "camera file");
  const auto rows = camera.at("rotation").items();
  if (rows.size() != 3) camera.fail("the rotation is not a matrix; give three rows");
  Rigid3& camera_from_table = footage.camera.camera_from_table;
  std::ranges::transform(rows, camera_from_table.rotation.begin(), read_vector);
  camera_from_table.translation_mm = camera_from_table.rotate(read_vector(camera.at("position_mm"))) * -1;
  if (fs::exists(folder / "video.mp4")) {
    footage.video = folder / "video.mp4";
  } else {
    footage.still = load_grey(folder / "frame.jpg");
  }
  return footage;
}

void write_folder(const Footage& footage, const std::vector<uchar>& jpeg, const fs::path& folder) {
  const auto vector = [](Vec3 it) { return Json{it.x, it.y, it.z}; };
  const auto& [lens, camera_from_table] = footage.camera;
  fs::create_directories(folder);
  write_file(folder / "frame.jpg", std::string(jpeg.begin(), jpeg.end()));
  write_file(folder / "game.json", laid_out_json(game_json(footage.game)));
  write_file(folder / "truth.jsonl", truth_line(0, 0, footage.truth.front()));
  write_file(folder / "lens.json", laid_out_json(lens_json(lens)));
  write_file(folder / "camera.json",
             laid_out_json(json_object("position_mm", vector(footage.camera.position_mm()), "rotation",
                                       json_array(camera_from_table.rotation, vector))));
}

}  // namespace vedette
