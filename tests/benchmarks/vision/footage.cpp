#include "tests/benchmarks/vision/footage.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <opencv2/imgcodecs.hpp>

#include "datasets/random_scene.h"
#include "datasets/renderer.h"
#include "model/files.h"
#include "model/game_file.h"
#include "model/lens_file.h"
#include "vision/opencv_aruco.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sorted_contents(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<fs::path> paths(fs::directory_iterator(folder), {});
  std::ranges::sort(paths);
  return paths;
}

Vec3 read_vector(const JsonNode& list) {
  const auto items = list.items();
  if (items.size() != 3) list.fail("this is not a vector; give three numbers");
  return {items[0].number(), items[1].number(), items[2].number()};
}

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

Footage render(const RandomSceneOptions& options, const fs::path& cloth, const fs::path& folder) {
  Scene scene = random_scene(options);
  if (!cloth.empty()) scene.look.photograph = load_grey(cloth);
  // Compressed here, so that the file that is kept holds the very pixels that were scored.
  const int quality = std::exchange(scene.sensor.jpeg_quality, 0);
  const Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
  std::vector<uchar> jpeg;
  cv::imencode(".jpg", shot.picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, quality});
  Footage footage{scene.game, scene.camera, {shot.truth}, cv::imdecode(jpeg, cv::IMREAD_GRAYSCALE)};
  if (!folder.empty()) write_folder(footage, jpeg, folder);
  return footage;
}

}  // namespace

std::vector<Listing> shared_footage(const fs::path& shared) {
  std::vector<Listing> listings;
  for (const fs::path& folder : sorted_contents(shared / "footage")) {
    if (!fs::exists(folder / "truth.jsonl")) continue;
    listings.push_back({folder.filename().string(), [folder] { return load_folder(folder); }});
  }
  return listings;
}

std::vector<Listing> generated_footage(int count, const fs::path& shared, const fs::path& keep_in) {
  const std::vector<std::pair<std::string, RandomSceneOptions>> kinds{
      {"4k-overhead-16mm", {.width_px = 3840}},
      {"4k-overhead-12mm", {.marker_mm = 12, .width_px = 3840}},
      {"1080p-overhead-16mm", {}},
      {"1080p-overhead-12mm", {.marker_mm = 12}},
      {"4k-oblique-16mm", {.width_px = 3840, .view = View::kOblique}},
      {"4k-wide-16mm", {.width_px = 3840, .view = View::kWide}},
      {"4k-dim-16mm", {.width_px = 3840, .dim = true}},
      {"1080p-dim-16mm", {.dim = true}},
      {"1080p-photograph-16mm", {}}};
  const std::vector<fs::path> photographs = sorted_contents(shared / "photos/no-markers");
  std::vector<Listing> listings;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const bool on_photograph = kinds[kind].first.find("photograph") != std::string::npos;
    if (on_photograph && photographs.empty()) continue;
    for (int number = 1; number <= count; ++number) {
      RandomSceneOptions options = kinds[kind].second;
      options.seed = number * 100 + kind;
      const std::string name = fmt::format("generated-{}-{}", kinds[kind].first, number);
      const fs::path cloth = on_photograph ? photographs[(number - 1) % photographs.size()] : fs::path();
      const fs::path folder = keep_in.empty() ? fs::path() : keep_in / name;
      listings.push_back({name, [=] { return render(options, cloth, folder); }});
    }
  }
  return listings;
}

}  // namespace vedette
