#include <opencv2/imgcodecs.hpp>

#include "files/json_node.h"
#include "platform/camera_device.h"
#include "sim/demo_battle.h"
#include "tests/support/waiting.h"
#include "vision/opencv_aruco.h"
#include "wire/broadcast.h"

namespace vedette {
namespace {

using test::refused;
using test::run_vedette;
using testing::HasSubstr;

TEST(DoctorCommand, NoCameraNoDisplayAndATakenPortAreFindings) {
  if (!plugged_cameras().empty())
    GTEST_SKIP() << "This computer has a camera, which a test must not switch on.";
  const Publisher another_game(test::kAnyPort);
  std::vector<std::string> words =
      test::vedette_with({"doctor", "--publish", another_game.endpoint(), "--commands", test::kAnyPort,
                          "--http", "127.0.0.1:*"});
  words.insert(words.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER"});
  const test::Finished said = test::Process(words).wait();
  ASSERT_EQ(said.status, 0) << said.err;
  for (const char* finding :
       {"No camera is plugged in", "no desktop", "already in use", "is free, for the pages", "phones"})
    EXPECT_THAT(said.out, HasSubstr(finding));

  words.emplace_back("--json");
  const JsonNode report = JsonNode::parse(test::Process(words).wait().out, "doctor");
  EXPECT_TRUE(report.at("cameras").items().empty());
  EXPECT_TRUE(report.at("displays").items().empty());
  ASSERT_EQ(report.at("ports").items().size(), 3U);
  EXPECT_FALSE(report.at("ports").items()[0].at("free").boolean());
  EXPECT_TRUE(report.at("ports").items()[1].at("free").boolean());
  EXPECT_EQ(report.at("findings").items()[0].at("level").text(), "problem");
}

TEST(DoctorCommand, JudgesAPictureInWordsAndInJson) {
  const test::ScratchFolder folder;
  const std::string game = folder.write("game.json", DemoBattle::game_file());
  const std::string photograph = folder / "table top.png";
  const cv::Mat picture = DemoBattle(load_dictionary("4X4_100")).shot(0).picture;
  cv::imwrite(photograph, picture);
  const test::Finished said = run_vedette({"doctor", photograph, "--game", game});
  ASSERT_EQ(said.status, 0) << said.err;
  EXPECT_THAT(said.out, HasSubstr("All is well."));

  EXPECT_THAT(run_vedette({"doctor", photograph}).out, HasSubstr("Add --game"));

  cv::imwrite(photograph, picture / 2);
  const JsonNode report = JsonNode::parse(run_vedette({"doctor", photograph, "--json"}).out, "doctor");
  EXPECT_EQ(report.at("picture").at("width").number(), picture.cols);
  EXPECT_LT(report.at("picture").at("paper").number(), 0.3);
  EXPECT_THAT(report.at("findings").dump(), HasSubstr("put more lights on"));

  EXPECT_TRUE(refused(run_vedette({"doctor", folder / "absent.png"}), "absent.png"));
  EXPECT_TRUE(refused(run_vedette({"doctor", photograph, "--lens", game}), "--game"));
}

}  // namespace
}  // namespace vedette
