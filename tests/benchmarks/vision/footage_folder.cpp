#include "tests/benchmarks/vision/footage_folder.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/game_file.h"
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

template <typename Items, typename Format>
std::string json_list(const Items& items, Format format) {
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), format);
  return fmt::format("[{}]", fmt::join(texts, ",\n  "));
}

/// Only what `random_scene` sets, whose names need no escaping.
std::string game_json(const Game& game) {
  const auto point = [](Vec2 at) { return fmt::format("[{}, {}]", at.x, at.y); };
  const auto marker = [](const TableMarker& it) {
    return fmt::format(
        R"({{"id": {}, "size_mm": {}, "x_mm": {}, "y_mm": {}, "heading_deg": {}, "height_mm": {}}})", it.id,
        it.size_mm, it.pose.position_mm.x, it.pose.position_mm.y, it.pose.heading_deg, it.height_mm);
  };
  const auto terrain = [&](const Terrain& it) {
    return fmt::format(R"({{"name": "{}", "kind": "{}", "height_mm": {}, "{}": {}}})", it.name,
                       terrain_kind_names()[static_cast<int>(it.kind)], it.height_mm,
                       is_area(it.kind) ? "outline_mm" : "line_mm", json_list(it.points_mm, point));
  };
  const auto stand = [&](const Stand& it) {
    return fmt::format(R"({{"marker": {}, "width_mm": {}, "depth_mm": {}, "marker_mm": {}, )"
                       R"("marker_offset_mm": {}, "marker_height_mm": {}}})",
                       it.marker, it.width_mm, it.depth_mm, it.marker_mm, point(it.marker_offset_mm),
                       it.marker_height_mm);
  };
  const auto unit = [&](const Unit& it) {
    return fmt::format(R"({{"id": "{}", "name": "{}", "side": "{}", "type": "{}", "weapon": "{}", )"
                       R"("formation": "{}", "figures": {}, "stands": {}}})",
                       it.id, it.name, it.side, it.type, it.weapon, it.formation, it.figures.value_or(0),
                       json_list(it.stands, stand));
  };
  return fmt::format(R"({{"format": "vedette-game/1", "name": "{}", "rules": "{}", "dictionary": "{}",
 "table": {{"width_mm": {}, "depth_mm": {}, "markers": {}}},
 "terrain": {},
 "units": {}}}
)",
                     game.name, game.rules, game.dictionary, game.table.width_mm, game.table.depth_mm,
                     json_list(game.table.markers, marker), json_list(game.terrain, terrain),
                     json_list(game.units, unit));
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
  const auto vector = [](Vec3 it) { return fmt::format("[{}, {}, {}]", it.x, it.y, it.z); };
  const auto& [lens, camera_from_table] = footage.camera;
  fs::create_directories(folder);
  write_file(folder / "frame.jpg", std::string(jpeg.begin(), jpeg.end()));
  write_file(folder / "game.json", game_json(footage.game));
  write_file(folder / "truth.jsonl", truth_line(0, 0, footage.truth.front()));
  write_file(folder / "lens.json",
             fmt::format(
                 R"({{"width": {}, "height": {}, "fx": {}, "fy": {}, "cx": {}, "cy": {}, "distortion": {}}})",
                 lens.width, lens.height, lens.fx, lens.fy, lens.cx, lens.cy, lens.distortion));
  write_file(folder / "camera.json",
             fmt::format(R"({{"position_mm": {}, "rotation": {}}})", vector(footage.camera.position_mm()),
                         json_list(camera_from_table.rotation, vector)));
}

}  // namespace vedette
