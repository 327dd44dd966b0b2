#include <opencv2/core.hpp>

#include "files/table_file.h"
#include "tests/calibration/table_scenes.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

using test::calibrate;
using test::picture_of;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// A table whose markers were dropped near their places, any way round, and a game file that does not say
/// where.
struct RoughTable {
  explicit RoughTable(CameraMount view, double print_scale = 1) : scene(test::table_seen(view, 3)) {
    cv::RNG random(5);
    for (TableMarker& marker : scene.game.table.markers) {
      marker.pose = {marker.pose.to_table({random.uniform(-4.0, 4.0), random.uniform(-4.0, 4.0)}),
                     random.uniform(0.0, 360.0)};
    }
    scene.look.print_scale = print_scale;
    picture = picture_of(scene);
    game = scene.game;
    for (TableMarker& marker : game.table.markers) {
      marker.pose = {};
      marker.placed = false;
    }
  }

  const TableMarker& truth(std::size_t i) const { return scene.game.table.markers[i]; }
  /// Where a calibration puts a point of the cloth.
  Vec2 seen_mm(const TableSummary& summary, Vec2 point_mm) const {
    return summary.calibration.value()
        .camera.on_plane(scene.camera.project(at_height(point_mm, 0)), 0)
        .value();
  }
  double worst_length_error_mm(const TableSummary& summary) const {
    const std::array<Vec2, 5> points_mm{{{80, 80}, {830, 80}, {830, 530}, {80, 530}, {400, 300}}};
    double worst_mm = 0;
    for (const Vec2 a : points_mm) {
      for (const Vec2 b : points_mm)
        worst_mm =
            std::max(worst_mm, std::abs(distance(seen_mm(summary, a), seen_mm(summary, b)) - distance(a, b)));
    }
    return worst_mm;
  }

  Scene scene;
  cv::Mat picture;
  Game game;
};

TEST(Survey, RoughlyLaidMarkersGiveTrueLengthsAndTheTablesFrame) {
  for (const CameraMount view : {CameraMount::kOverhead, CameraMount::kOblique, CameraMount::kWide}) {
    const RoughTable table(view);
    const TableSummary summary = calibrate(table.picture, table.game, {});
    ASSERT_TRUE(summary.calibration) << summary.problem;
    EXPECT_THAT(summary.warnings, IsEmpty());
    EXPECT_LT(table.worst_length_error_mm(summary), 0.7);
    EXPECT_LT(distance(table.seen_mm(summary, {100, 100}), {100, 100}), 6);
  }
}

TEST(Survey, TheFirstMarkerSaysWhichCornerIsNearLeftHoweverThePictureIsTurned) {
  const RoughTable table(CameraMount::kOverhead);
  for (const int flip : {-1, 1}) {
    cv::Mat turned;
    cv::flip(table.picture, turned, flip);
    const TableSummary summary = calibrate(turned, table.game, {});
    ASSERT_TRUE(summary.calibration) << summary.problem;
    for (const TableMarker& truth : table.scene.game.table.markers) {
      const Pose& surveyed = find_marker(summary.calibration->table_markers, truth.id)->pose;
      EXPECT_LT(distance(surveyed.position_mm, truth.pose.position_mm), 6);
      EXPECT_LT(std::abs(turn_deg(surveyed.heading_deg, truth.pose.heading_deg)), 1);
    }
  }
}

TEST(Survey, ASheetPrintedSmallIsNoticedAndOneKnownLengthCuresIt) {
  RoughTable table(CameraMount::kOverhead, 0.94);
  EXPECT_THAT(sentences_of(calibrate(table.picture, table.game, {}).warnings),
              Contains(HasSubstr("printed at about 9")));

  table.game.table.known_length = {
      table.truth(0).id, table.truth(7).id,
      distance(table.truth(0).pose.position_mm, table.truth(7).pose.position_mm)};
  const TableSummary summary = calibrate(table.picture, table.game, {});
  EXPECT_THAT(sentences_of(summary.warnings), Contains(HasSubstr("table markers seem 94%")));
  EXPECT_LT(table.worst_length_error_mm(summary), 0.7);
}

TEST(Survey, OneMarkerMayBeHiddenButNotAWholeSide) {
  RoughTable table(CameraMount::kOverhead);
  table.scene.game.table.markers.pop_back();
  const TableSummary summary = calibrate(picture_of(table.scene), table.game, {});
  ASSERT_TRUE(summary.calibration) << summary.problem;
  EXPECT_LT(distance(table.seen_mm(summary, {100, 100}), {100, 100}), 6);

  table.scene.game.table.markers.resize(5);
  EXPECT_THAT(calibrate(picture_of(table.scene), table.game, {}).problem, HasSubstr("edges cannot be found"));
}

TEST(Survey, TwoMeasuredMarkersFixTheFrameAndTheScale) {
  RoughTable table(CameraMount::kOblique, 0.94);
  for (const std::size_t i : {2, 5}) table.game.table.markers[i] = table.truth(i);
  const TableSummary summary = calibrate(table.picture, table.game, {});
  ASSERT_TRUE(summary.calibration) << summary.problem;
  EXPECT_LT(distance(table.seen_mm(summary, {100, 100}), {100, 100}), 0.7);
}

TEST(Survey, OneMeasuredMarkerPinsTheFrame) {
  RoughTable table(CameraMount::kOverhead);
  table.game.table.markers[7] = table.truth(7);
  const Vec2 pin_mm = table.truth(7).pose.position_mm;
  EXPECT_LT(distance(table.seen_mm(calibrate(table.picture, table.game, {}), pin_mm), pin_mm), 1);
}

/// Fifteen markers on a 12x6 ft table, and the maps that cameras over its parts would make of them.
class Maps : public testing::Test {
 protected:
  Maps() {
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 5; ++column) {
        truth.push_back(
            {.id = 5 * row + column, .pose = {{40 + 880.0 * column, 40 + 860.0 * row}, 10.0 * column}});
        table.markers.push_back({.id = truth.back().id, .placed = false});
      }
    }
  }

  MarkerMap map_of(int first_column, int last_column, double turned_deg) const {
    const Similarity own_from_table{std::polar(1.0, radians(turned_deg)), {turned_deg, -700}};
    MarkerMap map;
    for (const TableMarker& marker : truth) {
      if (marker.id % 5 >= first_column && marker.id % 5 <= last_column)
        map.push_back({.id = marker.id, .pose = own_from_table * marker.pose});
    }
    return map;
  }

  Table table{3600, 1800};
  MarkerMap truth;
};

TEST_F(Maps, AreJoinedByTheMarkersThatTheyShare) {
  const JoinedMaps joined =
      join_maps(std::array{map_of(3, 4, 200), map_of(0, 1, 75), map_of(1, 3, -10)}, table);
  ASSERT_EQ(joined.markers.size(), truth.size()) << joined.problem;
  for (const TableMarker& marker : truth) {
    const Pose& pose = find_marker(joined.markers, marker.id)->pose;
    EXPECT_LT(distance(pose.position_mm, marker.pose.position_mm), 0.01);
    EXPECT_NEAR(turn_deg(pose.heading_deg, marker.pose.heading_deg), 0, 0.01);
  }
}

TEST_F(Maps, ThatLeaveMarkersOutOrShareNoneAreRefused) {
  EXPECT_THAT(join_maps(std::array{map_of(0, 3, 0)}, table).problem,
              HasSubstr("seen table markers 4, 9, 14"));
  EXPECT_THAT(join_maps(std::array{map_of(0, 2, 0), map_of(3, 4, 0)}, table).problem,
              HasSubstr("Nothing ties table markers 3, 4, 8"));
}

TEST(TableFile, APositionIsGivenWholeOrNotAtAll) {
  const auto read = [](const std::string& text) {
    MarkerIds ids("4X4_100");
    return read_table(JsonNode::parse(text, "game"), ids);
  };
  const Table table = read(R"({"markers": [{"id": 1}, {"id": 2, "x_mm": 0, "y_mm": 0}],
                               "known_length": {"from": 2, "to": 1, "length_mm": 900}})");
  EXPECT_FALSE(table.markers[0].placed);
  EXPECT_TRUE(table.markers[1].placed);
  EXPECT_EQ(table.known_length.value().length_mm, 900);
  EXPECT_THAT(test::input_error_of([&] { read(R"({"markers": [{"id": 1, "x_mm": 5}]})"); }),
              HasSubstr("y_mm"));
  EXPECT_THAT(test::input_error_of([&] {
                read(R"({"markers": [{"id": 1}], "known_length": {"from": 1, "to": 3, "length_mm": 900}})");
              }),
              HasSubstr("3 is not a table marker"));
}

}  // namespace
}  // namespace vedette
