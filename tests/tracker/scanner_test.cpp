// Measuring the ground from a walk round the table, with no lens file.

#include <utility>

#include <gmock/gmock.h>

#include "files/game_file.h"
#include "model/error.h"
#include "model/statistics.h"
#include "rules/geometry/relief.h"
#include "sim/score.h"
#include "sim/true_ground.h"
#include "sim/walk.h"
#include "tests/support/files.h"
#include "tracker/looks/table_scanner.h"
#include "tracker/tracker.h"
#include "vision/opencv_aruco.h"
#include "vision/opencv_modules.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct GroundErrors {
  std::vector<double> hills_mm;
  std::vector<double> flat_mm;
  Tally within_two_sigma;
  Tally overconfident;
};

HeightMap true_heights(const Scene& scene) {
  const TrueGround truth(scene);
  HeightMap map = level_ground({scene.game.table.width_mm, scene.game.table.depth_mm}, 5);
  for (int i = 0; i < std::ssize(map.z_mm); ++i)
    map.z_mm[i] = static_cast<float>(truth.height_mm(map.point_mm(i % map.columns, i / map.columns)));
  return map;
}

GroundErrors errors_of(const HeightMap& ground, const HeightMap& truth) {
  GroundErrors errors;
  for (std::size_t i = 0; i < truth.z_mm.size(); ++i) {
    const double error_mm = std::abs(ground.z_mm.at(i) - truth.z_mm[i]);
    (truth.z_mm[i] > 0.5 ? errors.hills_mm : errors.flat_mm).push_back(error_mm);
    errors.within_two_sigma.add(error_mm < 2 * ground.sigmas_mm[i]);
    errors.overconfident.add(error_mm > std::max(3.0, 4.0 * ground.sigmas_mm[i]));
  }
  return errors;
}

void expect_honest_ground(const GroundErrors& errors) {
  EXPECT_GT(errors.within_two_sigma.share(), 0.93);
  EXPECT_LT(errors.overconfident.share(), 0.01);
}

void expect_true_sight(const HeightMap& ground, const HeightMap& truth) {
  constexpr double kEyeMm = 28;
  cv::RNG random(1);
  const Vec2 far_mm = truth.point_mm(truth.columns - 1, truth.rows - 1);
  const auto anywhere = [&] {
    return SightEnd{{random.uniform(0.0, far_mm.x), random.uniform(0.0, far_mm.y)}, kEyeMm};
  };
  Tally sound;
  Tally too_close;
  for (int line = 0; line < 2000; ++line) {
    const SightEnd from = anywhere();
    const SightEnd to = anywhere();
    const Clearance measured = clearance_between(ground, from, to);
    too_close.add(measured.is_too_close());
    sound.add(measured.is_too_close() ||
              measured.is_blocked() == clearance_between(truth, from, to).is_blocked());
  }
  EXPECT_GE(sound.share(), 0.99);
  EXPECT_LT(too_close.share(), 0.1);
}

Vec2 middle_of_piece(const Terrain& piece) {
  std::vector<cv::Point2f> points;
  points.reserve(piece.points_mm.size());
  for (const Vec2 point_mm : piece.points_mm) points.emplace_back(point_mm.x, point_mm.y);
  const cv::Rect box = cv::boundingRect(points);
  return {box.x + box.width / 2.0, box.y + box.height / 2.0};
}

/// Just the true pieces of this kind are proposed.
void expect_proposed(TerrainKind kind, std::vector<Terrain> found, std::vector<Terrain> truth,
                     double within_mm) {
  for (std::vector<Terrain>* pieces : {&found, &truth})
    std::erase_if(*pieces, [&](const Terrain& piece) { return piece.kind != kind; });
  ASSERT_EQ(found.size(), truth.size()) << terrain_kind_names()[static_cast<std::size_t>(kind)];
  for (const Terrain& piece : truth) {
    const auto apart_mm = [&](const Terrain& other) {
      return distance(middle_of_piece(other), middle_of_piece(piece));
    };
    const Terrain nearest = std::ranges::min(found, {}, apart_mm);
    EXPECT_LT(apart_mm(nearest), within_mm) << piece.name;
    if (kind == TerrainKind::kHill) {
      EXPECT_NEAR(nearest.height_mm, piece.height_mm, 3) << piece.name;
    }
  }
}

TableScan scan_of(const Scene& scene, const WalkOptions& walk) {
  TableScanner scanner(scene.game, {});
  for (const WalkPicture& shot : shoot_walk(scene, load_dictionary(scene.game.dictionary), walk))
    scanner.add(frame_of(shot.picture));
  return scanner.measure([](double) {});
}

TEST(Scanner, TheClubTablesWalkGivesItsGroundItsTerrainAndItsStands) {
  SKIP_WITHOUT_SHARED();
  const std::filesystem::path folder = test::shared_path("club/1080p-slopes");
  Scene scene{.game = load_game(folder / "game.json")};
  const std::vector<Terrain> drawn = std::exchange(scene.game.terrain, {});
  const JsonNode hills = JsonNode::load(folder / "ground.json", "hills");
  for (const JsonNode& hill : hills.items()) {
    scene.rounded_hills.push_back(
        {.pose = {{hill.at("x_mm").number(), hill.at("y_mm").number()}, 90},
         .radii_mm = {hill.at("radius_x_mm").number(), hill.at("radius_y_mm").number()},
         .height_mm = hill.at("height_mm").number()});
  }
  TableScanner scanner(scene.game, {});
  add_source((folder / "walk").string(), scanner, [](const std::string&) {});
  EXPECT_EQ(scanner.coverage().advice, "");
  std::vector<double> shares;
  const TableScan scan = scanner.measure([&](double share) { shares.push_back(share); });
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  const GroundErrors errors = errors_of(scan.ground, true_heights(scene));
  EXPECT_LT(quantile_of(0.95, errors.hills_mm), 3);
  EXPECT_LT(quantile_of(0.95, errors.flat_mm), 2);
  expect_honest_ground(errors);
  expect_true_sight(scan.ground, true_heights(scene));
  for (const TerrainKind kind : {TerrainKind::kHill, TerrainKind::kBuilding, TerrainKind::kHedge,
                                 TerrainKind::kWoods, TerrainKind::kWall})
    expect_proposed(kind, scan.terrain, drawn, 50);

  scene.game.ground = std::make_shared<HeightMap>(scan.ground);
  Score score;
  score.add(load_truth(folder / "truth.jsonl").front(),
            Tracker(scene.game, {})
                .update({.grey = load_grey(folder / "frame.jpg"), .is_photograph = true})
                .poses.stands);
  EXPECT_GE(score.found.share(), 0.99) << score;
  EXPECT_EQ(score.wrong + score.overconfident, 0) << score;
  EXPECT_LE(score.position_mm.p95(), 1.5) << score;
  EXPECT_LE(score.worst_mm, 3) << score;
}

TEST(Scanner, ARidgeIsMeasuredThroughShakeAndChangingExposure) {
  const Scene scene = walk_scene({.seed = 2, .hills = {HillKind::kRidge}});
  const TableScan scan = scan_of(scene, {.seed = 2, .smear_px = 3, .exposure_stops = 0.7});
  const GroundErrors errors = errors_of(scan.ground, true_heights(scene));
  EXPECT_LT(quantile_of(0.95, errors.hills_mm), 3);
  EXPECT_LT(quantile_of(0.95, errors.flat_mm), 2);
  expect_honest_ground(errors);
  for (const TerrainKind kind : {TerrainKind::kHill, TerrainKind::kBuilding, TerrainKind::kWoods})
    expect_proposed(kind, scan.terrain, true_terrain(scene), 50);
}

TEST(Scanner, ASteppedHillOnAPrintedMatKeepsItsStepsAndIsUnsureAtTheirEdges) {
  const Scene scene = walk_scene({.seed = 4, .cloth = Cloth::kCobbles, .stands = 0});
  const TableScan scan = scan_of(scene, {.seed = 4, .width_px = 1600});
  const GroundErrors errors = errors_of(scan.ground, true_heights(scene));
  EXPECT_LT(quantile_of(0.85, errors.hills_mm), 3);
  EXPECT_LT(quantile_of(0.95, errors.flat_mm), 2);
  expect_honest_ground(errors);
  expect_proposed(TerrainKind::kHill, scan.terrain, true_terrain(scene), 50);
}

// With 3, troops stand by the hedge. With 11, the cloth's edge matches itself in the air.
class PlainFelt : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Scanner, PlainFelt, testing::Values(3, 11));

TEST_P(PlainFelt, IsFilledInAndSaidToBeUnsureAndNothingIsMadeUpOverIt) {
  const Scene scene = walk_scene({.seed = GetParam(), .hills = {}, .cloth = Cloth::kFelt});
  const TableScan scan = scan_of(scene, {.seed = GetParam(), .width_px = 1600});
  const GroundErrors errors = errors_of(scan.ground, true_heights(scene));
  EXPECT_LT(quantile_of(0.95, errors.flat_mm), 2);
  EXPECT_LT(std::ranges::max(errors.flat_mm), 7);
  expect_honest_ground(errors);
  EXPECT_THAT(scan.warnings, testing::ElementsAre(HasSubstr("unsure")));
  for (const TerrainKind kind : {TerrainKind::kHill, TerrainKind::kBuilding, TerrainKind::kWoods})
    expect_proposed(kind, scan.terrain, true_terrain(scene), 50);
}

TEST(Scanner, TooFewPicturesOrAllFromOneSpotAreRefusedWithWhereToGo) {
  const Scene scene = walk_scene({.hills = {}, .stands = 0, .scenery = false});
  const WalkPicture shot =
      shoot_walk(scene, load_dictionary(scene.game.dictionary), {.places = 1, .width_px = 1280}).front();
  TableScanner scanner(scene.game, {});
  const auto expect_refused = [&](const char* words) {
    EXPECT_THAT([&] { scanner.measure([](double) {}); }, ThrowsMessage<InputError>(HasSubstr(words)));
  };
  expect_refused("three pictures");
  for (int copies = 0; copies < 12; ++copies) scanner.add(frame_of(shot.picture));
  expect_refused("one spot");
  expect_refused("the far side");
  EXPECT_EQ(scanner.coverage().taken_from_mm.size(), 10U);
}

TEST(Scanner, ARepeatedPictureIsNoEvidence) {
  const Table table;
  const std::vector<Camera> walk = walk_round(table, phone_lens(2000), 6, 1);
  EXPECT_THAT(distinct_views(walk, table), testing::SizeIs(6));
  const std::vector<Camera> repeated{walk[0], walk[0], walk[1]};
  EXPECT_THAT(distinct_views(repeated, table), testing::ElementsAre(0, 2));
  EXPECT_FALSE(coverage_of(repeated, table).is_enough);
}

TEST(Scanner, PicturesFromOneSideMakeNoWallOfTroopsAndSaySo) {
  SKIP_WITHOUT_SHARED();
  const std::filesystem::path folder = test::shared_path("club/1080p-slopes");
  TableScanner scanner(load_game(folder / "game.json"), {});
  for (const char* name : {"1.jpg", "2.jpg", "3.jpg"})
    add_source((folder / "walk" / name).string(), scanner,
               [&](const std::string& said) { EXPECT_THAT(said, HasSubstr(name)); });
  const TableScan scan = scanner.measure([](double) {});
  EXPECT_THAT(scan.warnings, testing::ElementsAre(HasSubstr("one side only")));
  for (const Terrain& piece : scan.terrain)
    EXPECT_TRUE(is_area(piece.kind) || piece.points_mm[0].y < 700) << piece.name;
}

TEST(Scanner, OfManyPicturesItKeepsThoseFromAllRound) {
  const Table table;
  std::vector<Camera> cameras = walk_round(table, phone_lens(2000), 40, 1);
  while (cameras.size() > 6)
    cameras.erase(cameras.begin() + static_cast<std::ptrdiff_t>(least_useful(cameras, table)));
  EXPECT_EQ(coverage_of(cameras, table).advice, "");
  EXPECT_THAT(coverage_of(std::span(cameras).first(3), table).advice, HasSubstr("far side"));
}

}  // namespace
}  // namespace vedette
