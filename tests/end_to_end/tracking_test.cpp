#include <sstream>

#include <opencv2/imgcodecs.hpp>

#include "calibration/calibration_file.h"
#include "files/poses_json.h"
#include "model/statistics.h"
#include "sim/demo_battle.h"
#include "sim/score.h"
#include "tests/support/program.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

using test::Finished;
using test::refused;
using test::run_vedette;

std::vector<PoseFrame> frames_of(const Finished& finished) {
  EXPECT_EQ(finished.status, 0) << finished.err;
  std::vector<PoseFrame> frames;
  std::istringstream lines(finished.out);
  for (std::string line; std::getline(lines, line);)
    frames.push_back(read_pose_frame(JsonNode::parse(line, "track")));
  return frames;
}

/// The demo's first frame and game file.
class Tracking : public testing::Test {
 protected:
  Tracking() { cv::imwrite(photograph, shot.picture); }

  test::ScratchFolder folder;
  Shot shot = DemoBattle(load_dictionary("4X4_100")).shot(0);
  std::string photograph = folder / "table top.png";
  std::string game = folder.write("game.json", DemoBattle::game_file());
  std::string calibration = folder / "table.json";
};

TEST_F(Tracking, ASavedCalibrationGivesTheSameStands) {
  const Finished calibrated =
      run_vedette({"calibrate", "table", photograph, "--game", game, "-o", calibration});
  ASSERT_EQ(calibrated.status, 0) << calibrated.err;
  const std::vector<PoseFrame> fresh =
      frames_of(run_vedette({"track", photograph, "--game", game, "--json"}));
  const std::vector<PoseFrame> saved =
      frames_of(run_vedette({"track", photograph, "--game", game, "--calibration", calibration, "--json"}));
  ASSERT_EQ(saved.size(), 1U);
  EXPECT_EQ(saved[0].stands, fresh.at(0).stands);
  Score score;
  score.add(shot.truth, saved[0].stands);
  EXPECT_EQ(score.found.share(), 1) << score;
  EXPECT_LT(score.distance_mm.p95(), 1) << score;
}

TEST_F(Tracking, LastWeeksCalibrationIsCorrected) {
  ASSERT_EQ(run_vedette({"calibrate", "table", photograph, "--game", game, "-o", calibration}).status, 0);
  cv::rotate(shot.picture, shot.picture, cv::ROTATE_180);
  cv::imwrite(photograph, shot.picture);
  const Finished tracked =
      run_vedette({"track", photograph, "--game", game, "--calibration", calibration, "--json"});
  EXPECT_THAT(tracked.err, testing::HasSubstr("has moved since"));
  Score score;
  score.add(shot.truth, frames_of(tracked).at(0).stands);
  EXPECT_EQ(score.found.share(), 1) << score;
  EXPECT_LT(score.position_mm.p95(), 2) << score;
}

TEST_F(Tracking, ASavedCalibrationServesWhenTheTableMarkersAreCovered) {
  ASSERT_EQ(run_vedette({"calibrate", "table", photograph, "--game", game, "-o", calibration}).status, 0);
  const TableCalibration saved = load_calibrations(calibration).at(0);
  for (const TableMarker& marker : saved.table_markers) {
    const Vec2 pixel = saved.camera.project(at_height(marker.pose.position_mm, 0));
    shot.picture(cv::Rect(cvRound(pixel.x) - 30, cvRound(pixel.y) - 30, 60, 60) &
                 cv::Rect({}, shot.picture.size())) = 100;
  }
  cv::imwrite(photograph, shot.picture);
  const Finished tracked =
      run_vedette({"track", photograph, "--game", game, "--calibration", calibration, "--json"});
  EXPECT_THAT(tracked.err, testing::HasSubstr("to check the calibration file"));
  EXPECT_EQ(frames_of(tracked).at(0).stands.size(), shot.truth.size());
}

TEST_F(Tracking, BadInputGetsOneSentence) {
  const std::string half = folder / "half.png";
  cv::imwrite(half, shot.picture(cv::Rect(500, 200, 900, 600)));
  EXPECT_TRUE(
      refused(run_vedette({"track", half, "--game", game, "--json"}), "aim the camera at the whole table"));
  EXPECT_TRUE(
      refused(run_vedette({"calibrate", "table", half, "--game", game, "-o", calibration}), "table markers"));
  EXPECT_FALSE(std::filesystem::exists(calibration));
  EXPECT_TRUE(
      refused(run_vedette({"track", photograph, "--game", folder.write("bad.json", "{\n\"tabel\": {}}")}),
              "line 2: \"tabel\" is not a key here; write \"table\""));
  EXPECT_TRUE(refused(run_vedette({"track", photograph, "--game", game, "--calibration", game}),
                      "not a table calibration"));
  EXPECT_TRUE(
      refused(run_vedette({"track", photograph, "--game", game, "--camera-height", "1.5"}), "with its unit"));
  EXPECT_TRUE(
      refused(run_vedette({"track", photograph, "--game", game, "--lense", "x"}), "write \"--lens\""));
  EXPECT_TRUE(refused(run_vedette({"trak"}), "write \"track\""));
}

Score score_of_shared(const std::vector<std::string>& scenes, bool with_lens) {
  Score score;
  for (const std::string& name : scenes) {
    const std::filesystem::path scene = test::shared_path("footage") / name;
    const bool is_video = std::filesystem::exists(scene / "video.mp4");
    std::vector<std::string> arguments{"track", scene / (is_video ? "video.mp4" : "frame.jpg"), "--game",
                                       scene / "game.json", "--json"};
    if (with_lens) arguments.insert(arguments.end(), {"--lens", scene / "lens.json"});
    const std::vector<Truth> truth = load_truth(scene / "truth.jsonl");
    const std::vector<PoseFrame> frames = frames_of(run_vedette(arguments));
    EXPECT_EQ(frames.size(), truth.size());
    for (const PoseFrame& frame : frames) score.add(truth.at(frame.frame), frame.stands);
  }
  return score;
}

struct Target {
  std::vector<std::string> scenes;
  double found;
  double position_mm;
  double heading_deg;
  double partly_found = 0;
};

void PrintTo(const Target& target, std::ostream* out) { *out << target.scenes[0]; }

class SharedFootage : public testing::TestWithParam<Target> {};

TEST_P(SharedFootage, MeetsItsTargetWithTheLens) {
  SKIP_WITHOUT_SHARED();
  const Target& target = GetParam();
  const Score score = score_of_shared(target.scenes, true);
  EXPECT_EQ(score.wrong, 0) << score;
  EXPECT_GE(score.found.share(), target.found) << score;
  EXPECT_GE(score.partly_found.hits, target.partly_found * score.partly_found.total) << score;
  EXPECT_GE(score.held.hits, 0.99 * score.held.total) << score;
  EXPECT_LE(score.position_mm.p95(), target.position_mm) << score;
  EXPECT_LE(score.heading_deg.p95(), target.heading_deg) << score;
  EXPECT_GE(score.within_two_sigma.share(), 0.9) << score;
  // These markers are glued perfectly, and the sigmas cannot know that. Most stands are on the cloth.
  EXPECT_LT(median_of(score.sigma_mm.values), 1) << score;
}

INSTANTIATE_TEST_SUITE_P(
    Rows, SharedFootage,
    testing::Values(Target{{"4k-overhead-16mm-a", "4k-overhead-16mm-b", "4k-overhead-12mm-a",
                            "4k-overhead-12mm-b"},
                           0.995,
                           0.25,
                           0.35},
                    Target{{"1080p-overhead-16mm-a", "1080p-overhead-16mm-b"}, 0.99, 0.4, 0.8},
                    Target{{"1080p-overhead-12mm-a", "1080p-overhead-12mm-b"}, 0.98, 0.5, 1.1},
                    Target{{"4k-oblique-16mm", "4k-wide-16mm"}, 0.99, 0.5, 0.7, 0.8},
                    Target{{"4k-dim-16mm", "1080p-dim-16mm"}, 0.95, 0.7, 2},
                    Target{{"1080p-game-20mm"}, 0.99, 0.4, 0.8}));

TEST(SharedFootageWithNoLens, DistancesHold) {
  SKIP_WITHOUT_SHARED();
  const auto expect_within = [](const std::vector<std::string>& scenes, double distance_mm) {
    const Score score = score_of_shared(scenes, false);
    EXPECT_EQ(score.wrong, 0) << score;
    EXPECT_LE(score.distance_mm.p95(), distance_mm) << score;
  };
  expect_within({"4k-overhead-16mm-a", "4k-overhead-16mm-b", "4k-overhead-12mm-a", "4k-overhead-12mm-b"},
                0.75);
  expect_within({"4k-oblique-16mm", "4k-wide-16mm"}, 0.75);
  expect_within(
      {"1080p-overhead-16mm-a", "1080p-overhead-16mm-b", "1080p-overhead-12mm-a", "1080p-overhead-12mm-b"},
      1);
  expect_within({"4k-dim-16mm", "1080p-dim-16mm"}, 1.5);
}

}  // namespace
}  // namespace vedette
