#include <algorithm>
#include <csignal>

#include <gmock/gmock.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "files/json_node.h"
#include "model/whole_file.h"
#include "sim/demo_battle.h"
#include "tests/end_to_end/still_game.h"
#include "vision/opencv_aruco.h"
#include "wire/broadcast.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;
using test::eventually;
using test::Finished;
using test::kAnyPort;
using test::Process;
using test::recorded;
using test::refused;
using test::run_vedette;
using test::says;
using test::vedette_with;
using testing::HasSubstr;

void expect_move(const JsonNode& move, const std::string& unit, double distance_mm, double end_s) {
  EXPECT_EQ(move.at("unit").text(), unit);
  EXPECT_NEAR(move.at("distance_mm").number(), distance_mm, 2);
  EXPECT_NEAR(move.at("time_s").number(), end_s, 1.5);
}

/// The pixels in the colour of warnings, which enfilades and the out-of-date banner share.
int warning_pixels(const cv::Mat& picture) {
  cv::Mat warning;
  cv::inRange(picture, cv::Scalar(0x66, 0xff, 0xff), cv::Scalar(0x66, 0xff, 0xff), warning);
  return cv::countNonZero(warning);
}

TEST(Demo, FindsTheMovesThatWereFilmedAndLeavesAUsersFilesAlone) {
  const test::ScratchFolder folder;
  const fs::path mine = folder.write("game.vedette", "Not the demo's.");
  const Finished demo = run_vedette({"demo", "--headless", "--out", folder.path()});
  ASSERT_EQ(demo.status, 0) << demo.err;
  EXPECT_EQ(read_file(mine, "file"), "Not the demo's.");
  EXPECT_THAT(demo.err, testing::Not(HasSubstr("on the table twice")));
  EXPECT_THAT(demo.out + demo.err, testing::Not(HasSubstr("disconnected")));

  const fs::path out = folder / "demo";
  const std::vector<Move> filmed = DemoBattle(load_dictionary("4X4_100")).true_moves();
  const std::vector<JsonNode> moves = recorded(out / "game.vedette", "move");
  ASSERT_EQ(moves.size(), filmed.size());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    expect_move(moves[index], filmed[index].unit, filmed[index].distance_mm, filmed[index].end_s);
  }
  EXPECT_EQ(recorded(out / "game.vedette", "volley").size(), 1U);
  EXPECT_GT(warning_pixels(cv::imread(out / "overlay.png")), 1000);
  EXPECT_THAT(read_file(out / "report.html", "report"), AllOf(HasSubstr("44th Foot"), HasSubstr("<svg")));

  // Again, cut short: it replaces its own recording, and keeps a game file that has been edited.
  write_file(out / "game.json", "Edited.");
  Process again(vedette_with({"demo", "--headless", "--out", out}));
  ASSERT_TRUE(says(again, "Publishing on"));
  again.signal(SIGINT);
  EXPECT_EQ(again.wait().status, 0);
  EXPECT_FALSE(fs::exists(out / "demo"));
  EXPECT_EQ(read_file(out / "game.json", "file"), "Edited.");
}

TEST(Run, TheReferenceVideoGivesItsThreeMovesAndDropsNoFrame) {
  SKIP_WITHOUT_SHARED();
  const fs::path scene = test::shared_path("footage/1080p-game-20mm");
  const test::ScratchFolder folder;
  const Finished run =
      run_vedette({"run", scene / "video.mp4", "--game", scene / "game.json", "--lens", scene / "lens.json",
                   "--record", folder / "game.vedette", "--publish", kAnyPort, "--headless", "--json"});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string truth = read_file(scene / "truth.jsonl", "truth");
  EXPECT_EQ(std::count(run.out.begin(), run.out.end(), '\n'), std::count(truth.begin(), truth.end(), '\n'));

  const JsonNode filmed = JsonNode::load(scene / "moves.json", "moves");
  const std::vector<JsonNode> moves = recorded(folder / "game.vedette", "move");
  ASSERT_EQ(moves.size(), 3U);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const JsonNode& move = filmed.items()[index];
    expect_move(moves[index], move.at("unit").text(), move.at("distance_mm").number(),
                move.at("ends_s").number());
  }
}

class Play : public test::StillGame {};

TEST_F(Play, TheOverlayMayStartBeforeOrAfterTheGame) {
  Process early(snapshot_words());
  Process run(run_words({"--hold"}));
  ASSERT_EQ(early.wait().status, 0);
  EXPECT_GT(warning_pixels(cv::imread(picture)), 1000);
  fs::remove(picture);
  ASSERT_EQ(Process(snapshot_words()).wait().status, 0);
  EXPECT_EQ(cv::imread(picture).size(), cv::Size(1920, 1080));

  const JsonNode state = JsonNode::parse(StateSubscriber(states).newest(300).value(), "state");
  EXPECT_GT(state.at("stands").items().size(), 20U);
  EXPECT_GT(state.at("pairs").items()[0].at("range_mm").number(), 0);
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 0);
}

TEST_F(Play, CommandsAreAppliedOnceAndOutliveAKill) {
  const std::vector<std::string> words = run_words({"--hold", "--record", recording, "--commands", commands});
  const std::vector<std::string> casualties{"casualties", "unit=44th", "hits=2", "id=first"};
  Process first(words);
  EXPECT_THAT(send(casualties).out, HasSubstr("44th Foot"));
  EXPECT_TRUE(refused(send({"casualties", "unit=45th", "hits=2"}), "45th"));
  first.signal(SIGKILL);
  first.wait();

  Process second(words);
  EXPECT_THAT(send(casualties).err, HasSubstr("used already"));
  EXPECT_THAT(send({"casualties", "unit=44th", "hits=1", "--json"}).out, HasSubstr(R"("figures":9)"));
  second.signal(SIGTERM);
  EXPECT_EQ(second.wait().status, 0);
  EXPECT_EQ(recorded(recording, "casualty").size(), 2U);
}

TEST_F(Play, BadInputGetsOneSentence) {
  cv::imwrite(frame, cv::Mat(480, 640, CV_8U, cv::Scalar(120)));
  EXPECT_TRUE(refused(Process(run_words()).wait(), "table markers"));
  const Publisher other(kAnyPort);
  EXPECT_TRUE(refused(
      run_vedette({"run", frame, "--game", game, "--publish", other.endpoint(), "--record", recording}),
      "already in use"));
  EXPECT_TRUE(
      refused(run_vedette({"run", folder / "no.mp4", "--game", game, "--record", recording}), "no.mp4"));
  EXPECT_FALSE(fs::exists(recording));

  EXPECT_TRUE(
      refused(run_vedette({"overlay", "--connect", states, "-o", picture, "--wait", "0.1"}), "vedette run"));
  EXPECT_TRUE(
      refused(run_vedette({"overlay", "--connect", states, "-o", picture, "--size", "big"}), "1920x1080"));
  EXPECT_TRUE(refused(run_vedette({"send", "undo", "--to", commands, "--wait", "0.1"}), "--commands"));
  EXPECT_TRUE(refused(run_vedette({"replay", game, "--json"}), "Cannot read"));
  EXPECT_TRUE(refused(run_vedette({"markers", "--game", game, "-o", game}), "would destroy"));
}

TEST_F(Play, ARecordingOfFormat1IsListedReportedAndRepublished) {
  fs::copy_file(test::source_path("tests/store/format-1.vedette"), recording);
  const std::vector<JsonNode> moves = recorded(recording, "move");
  ASSERT_EQ(moves.size(), 3U);
  EXPECT_EQ(moves[1].at("unit").text(), "grenadiers");

  EXPECT_TRUE(refused(run_vedette({"report", recording, "-o", recording}), "would destroy"));
  ASSERT_EQ(run_vedette({"report", recording, "-o", folder / "report.html"}).status, 0);
  EXPECT_THAT(read_file(folder / "report.html", "report"), HasSubstr("3 moves"));

  Process replay(vedette_with({"replay", recording, "--publish", states, "--speed", "100", "--hold"}));
  StateSubscriber subscriber(states);
  EXPECT_TRUE(eventually([&] {
    // The enfilade is seen before the move that made it is told, so wait for the last event too.
    const std::string state = subscriber.newest(1).value_or("");
    return state.find(R"("enfilade":true,"too_close")") != std::string::npos &&
           state.find("test its morale") != std::string::npos;
  }));
  replay.signal(SIGINT);
  const Finished replayed = replay.wait();
  EXPECT_EQ(replayed.status, 0);
  EXPECT_THAT(replayed.err, Not(HasSubstr("Warning")));
  EXPECT_THAT(replayed.out, HasSubstr("Grenadiers"));
}

}  // namespace
}  // namespace vedette
