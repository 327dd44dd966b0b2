#include "vision/look_outline.h"

#include <algorithm>
#include <span>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "calibration/straighten.h"
#include "files/game_file.h"
#include "files/json_node.h"
#include "files/lens_file.h"
#include "sim/renderer.h"
#include "sim/walk.h"
#include "tests/support/files.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

using testing::HasSubstr;

/// A camera's straightened picture, and taps on it.
struct TappedTable {
  TappedTable(const cv::Mat& colour, const Camera& camera, const Table& table)
      : size_mm{table.width_mm, table.depth_mm} {
    auto calibration = std::make_shared<TableCalibration>();
    calibration->camera = camera;
    const CameraPicture seen{frame_of(colour), calibration};
    picture = straightened({&seen, 1}, table, 1200);
  }
  explicit TappedTable(const Scene& scene)
      : TappedTable(shoot(scene, load_dictionary(scene.game.dictionary)).picture, scene.camera,
                    scene.game.table) {}

  std::vector<Vec2> tap(TerrainKind kind, Vec2 tap_mm) const {
    return (is_area(kind) ? outline_by_look : centre_line_by_look)(picture, size_mm, tap_mm);
  }

  Vec2 size_mm;
  cv::Mat picture;
};

double way_to_line_mm(const std::vector<Vec2>& line_mm, Vec2 point_mm) {
  double least_mm = 1e9;
  for (std::size_t i = 1; i < line_mm.size(); ++i) {
    const Vec2 leg = line_mm[i] - line_mm[i - 1];
    const Vec2 offset = point_mm - line_mm[i - 1];
    least_mm =
        std::min(least_mm, distance(offset, leg * std::clamp(dot(offset, leg) / dot(leg, leg), 0.0, 1.0)));
  }
  return least_mm;
}

/// The farthest that either shape strays from the other, away from any of these stands.
double worst_stray_mm(std::vector<Vec2> one, std::vector<Vec2> other, bool are_closed,
                      std::span<const Placement> stands = {}) {
  double worst_mm = 0;
  if (are_closed) {
    one.push_back(one.front());
    other.push_back(other.front());
  }
  for (int way = 0; way < 2; ++way) {
    for (std::size_t i = 10; i <= 10 * one.size() - 1; ++i) {
      const Vec2 point_mm = one[i / 10 - 1] + (one[i / 10] - one[i / 10 - 1]) * (i % 10 / 9.0);
      const auto hides = [&](const Placement& stand) {
        return distance(stand.pose.position_mm, point_mm) < 70;
      };
      if (std::ranges::none_of(stands, hides)) worst_mm = std::max(worst_mm, way_to_line_mm(other, point_mm));
    }
    std::swap(one, other);
  }
  return worst_mm;
}

/// Of some places on a piece, the one that is farthest from any stand or die.
Vec2 bare_place_on(const Terrain& piece, const Scene& scene) {
  Vec2 middle_mm;
  for (const Vec2 point_mm : piece.points_mm) middle_mm = middle_mm + point_mm / piece.points_mm.size();
  std::vector<Vec2> places_mm;
  for (std::size_t i = 1; i < piece.points_mm.size(); ++i) {
    const Vec2 other_mm = is_area(piece.kind) ? middle_mm : piece.points_mm[i - 1];
    places_mm.push_back(piece.points_mm[i] * 0.6 + other_mm * 0.4);
  }
  return std::ranges::max(places_mm, {}, [&](Vec2 place_mm) {
    double least_mm = 1e9;
    for (const Placement& stand : scene.stands)
      least_mm = std::min(least_mm, distance(stand.pose.position_mm, place_mm));
    for (const Pose& die : scene.dice) least_mm = std::min(least_mm, distance(die.position_mm, place_mm));
    return least_mm;
  });
}

TEST(LookOutline, FindsRoadsStreamsAndFeltUnderTroopsAndShadowsOnEveryCloth) {
  unsigned seed = 0;
  for (const Cloth cloth : {Cloth::kGrass, Cloth::kFelt, Cloth::kFields, Cloth::kDesert, Cloth::kCobbles}) {
    Scene scene = walk_scene({.seed = ++seed, .cloth = cloth, .trees = false});
    scene.light.shadows = {{{500, 620}, 170, 0.4}};
    const TappedTable table(scene);
    for (const Terrain& piece : true_terrain(scene)) {
      if (piece.height_mm > 0) continue;
      SCOPED_TRACE(testing::Message() << piece.name << " of scene " << seed);
      const std::vector<Vec2> found = table.tap(piece.kind, bare_place_on(piece, scene));
      EXPECT_LT(worst_stray_mm(found, piece.points_mm, is_area(piece.kind)), 45);
      EXPECT_LT(worst_stray_mm(found, piece.points_mm, is_area(piece.kind), scene.stands), 15);
      EXPECT_LE(found.size(), 24);
    }
  }
}

TEST(LookOutline, RefusesTheBareClothAndARoundRoad) {
  for (const Cloth cloth : {Cloth::kGrass, Cloth::kFelt}) {
    const Scene scene = walk_scene({.seed = 7, .hills = {}, .cloth = cloth, .stands = 0});
    const TappedTable table(scene);
    for (const Vec2 tap_mm : {Vec2{300, 300}, Vec2{700, 150}, Vec2{1400, 900}, Vec2{1200, 1100}}) {
      EXPECT_THAT(test::input_error_of([&] { table.tap(TerrainKind::kWoods, tap_mm); }),
                  HasSubstr("Nothing there stands out"));
    }
    const Terrain& rough = scene.scenery.at(3).piece;
    EXPECT_THAT(test::input_error_of([&] { table.tap(TerrainKind::kRoad, bare_place_on(rough, scene)); }),
                HasSubstr("not long and narrow"));
  }
}

TEST(LookOutline, TellsFeltFromClothOfTheSameColourByItsTexture) {
  cv::Mat1b grain(200, 300);
  cv::RNG(1).fill(grain, cv::RNG::UNIFORM, 85, 116);
  grain(cv::Rect(100, 50, 80, 60)) = 100;
  cv::Mat picture;
  cv::cvtColor(grain, picture, cv::COLOR_GRAY2BGR);
  EXPECT_LT(worst_stray_mm(outline_by_look(picture, {900, 600}, {400, 350}),
                           {{300, 450}, {540, 450}, {540, 270}, {300, 270}}, true),
            15);
}

TEST(LookOutline, GoesRoundABendAndStraightOverACrossroads) {
  cv::Mat3b picture(600, 900, cv::Vec3b(60, 120, 80));
  const cv::Scalar dust(116, 154, 176);
  cv::polylines(picture, std::vector<cv::Point>{{0, 400}, {600, 400}, {650, 0}}, false, dust, 50);
  cv::line(picture, {300, 0}, {320, 600}, dust, 50);
  EXPECT_LT(worst_stray_mm(centre_line_by_look(picture, {900, 600}, {100, 210}),
                           {{0, 200}, {600, 200}, {650, 600}}, false),
            20);
}

TEST(LookOutline, FindsTheRoadAndTheWoodOfTheClubsTable) {
  SKIP_WITHOUT_SHARED();
  const std::filesystem::path folder = test::shared_path("club/1080p-slopes");
  const Game game = load_game(folder / "game.json");
  const JsonNode pose = JsonNode::load(folder / "camera.json", "camera file");
  const auto vector_of = [](const JsonNode& list) {
    const auto at = [&](int i) { return list.items()[i].number(-1e4, 1e4); };
    return Vec3{at(0), at(1), at(2)};
  };
  Camera camera{load_lens(folder / "lens.json")};
  for (int row = 0; row < 3; ++row)
    camera.camera_from_table.rotation[row] = vector_of(pose.at("rotation").items()[row]);
  camera.camera_from_table.translation_mm =
      camera.camera_from_table.rotate(vector_of(pose.at("position_mm"))) * -1;
  const TappedTable table(cv::imread((folder / "frame.jpg").string()), camera, game.table);
  for (const Vec2 tap_mm : {Vec2{150, 672}, Vec2{900, 607}, Vec2{1700, 526}}) {
    const std::vector<Vec2> road_mm = table.tap(TerrainKind::kRoad, tap_mm);
    EXPECT_LT(worst_stray_mm(road_mm, game.terrain.at(1).points_mm, false), 15);
  }
  for (const Vec2 tap_mm : {Vec2{490, 950}, Vec2{330, 850}}) {
    const std::vector<Vec2> wood_mm = table.tap(TerrainKind::kWoods, tap_mm);
    EXPECT_LT(worst_stray_mm(wood_mm, game.terrain.at(0).points_mm, true), 25);
  }
}

}  // namespace
}  // namespace vedette
