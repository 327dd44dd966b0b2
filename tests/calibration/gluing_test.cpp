#include "calibration/gluing.h"

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "files/game_file.h"
#include "files/gluing_file.h"

namespace vedette {
namespace {

/// Stands with badly glued markers, and where a tracker that trusts the game file would put them.
struct Parade {
  void add_row(const Pose& left_front, int count, double gap_mm) {
    for (int i = 0; i < count; ++i) {
      const Stand in_file{.marker = static_cast<int>(truth.size()), .marker_offset_mm = {0, -9}};
      Stand glued = in_file;
      glued.marker_turn_deg = random.gaussian(2);
      glued.marker_offset_mm = glued.marker_offset_mm + Vec2{random.gaussian(0.7), random.gaussian(0.7)};
      const Pose marker =
          glued.marker_pose({left_front.to_table({30 + (60 + gap_mm) * i, -20}), left_front.heading_deg});
      game.units[0].stands.push_back(in_file);
      truth.push_back(glued);
      poses.push_back({in_file.marker, {marker.to_table({0, 9}), wrap_heading_deg(marker.heading_deg)}});
    }
  }

  cv::RNG random{7};
  Game game{.units = {{}}};
  std::vector<Stand> truth;
  std::vector<StandPose> poses;
};

TEST(Gluing, IsLearnedFromRowsAtAnyAngle) {
  Parade parade;
  parade.add_row({{300, 900}, 0}, 12, 0);
  parade.add_row({{250, 900}, 0}, 12, 0);
  parade.add_row({{1500, 300}, 217}, 10, 0.5);
  const std::vector<Gluing> gluings = learn_gluing(parade.game, parade.poses);
  ASSERT_EQ(gluings.size(), parade.truth.size());
  for (const Gluing& gluing : gluings) {
    const Stand& truth = parade.truth[gluing.stand.marker];
    EXPECT_LT(gluing.sigma_deg, 0.12);
    EXPECT_NEAR(gluing.stand.marker_turn_deg, truth.marker_turn_deg, 3 * gluing.sigma_deg);
    EXPECT_LT(distance(gluing.stand.marker_offset_mm, truth.marker_offset_mm), 1.1);
  }
}

TEST(Gluing, StandsThatDoNotTouchKeepTheirOffsetToTheRight) {
  Parade parade;
  parade.add_row({{100, 300}, 90}, 8, 20);
  const std::vector<Gluing> gluings = learn_gluing(parade.game, parade.poses);
  ASSERT_EQ(gluings.size(), 8U);
  for (const Gluing& gluing : gluings) EXPECT_EQ(gluing.stand.marker_offset_mm.x, 0);
}

TEST(Gluing, AShortRowAndAHiddenStandTeachNothing) {
  Parade parade;
  parade.add_row({{100, 300}, 90}, 3, 0);
  parade.add_row({{100, 600}, 90}, 8, 0);
  parade.poses[6].state = StandState::kHeld;
  for (const Gluing& gluing : learn_gluing(parade.game, parade.poses))
    EXPECT_THAT(gluing.stand.marker, testing::AllOf(testing::Ge(3), testing::Ne(6)));
  parade.poses.resize(3);
  EXPECT_THAT(learn_gluing(parade.game, parade.poses), testing::IsEmpty());
}

TEST(Gluing, IsWrittenIntoAFileThatOtherwiseStaysAsTyped) {
  const std::string typed =
      "\xEF\xBB\xBF"
      R"({"units": [{"id": "Béarn", "side": "French", "stands": [  // The colours.
    {"marker": 1},
    {"Marker_Offset_mm": [ 0, -9, ], "marker": 2, "marker_turn_deg": -1.5e0 , },
    {"marker": 3, "marker_offset_mm": [0, -9]}, {"marker": 4}]}]})";
  const std::vector<Stand> stands{{.marker = 1, .marker_offset_mm = {0.26, -0.01}, .marker_turn_deg = 2.004},
                                  {.marker = 2, .marker_offset_mm = {1, -8}, .marker_turn_deg = 0.5},
                                  {.marker = 3, .marker_offset_mm = {0, -9.5}, .marker_turn_deg = -1}};
  const std::string written = with_gluing(typed, "army", stands);
  EXPECT_EQ(written, R"({"units": [{"id": "Béarn", "side": "French", "stands": [  // The colours.
    {"marker": 1, "marker_turn_deg": 2, "marker_offset_mm": [0.3, 0]},
    {"Marker_Offset_mm": [1, -8], "marker": 2, "marker_turn_deg": 0.5 , },
    {"marker": 3, "marker_turn_deg": -1, "marker_offset_mm": [0, -9.5]}, {"marker": 4}]}]})");
  EXPECT_EQ(read_game(JsonNode::parse(written, "army")).units[0].stands[1].marker_turn_deg, 0.5);
  EXPECT_EQ(with_gluing(typed, "army", {}), typed);
}

}  // namespace
}  // namespace vedette
