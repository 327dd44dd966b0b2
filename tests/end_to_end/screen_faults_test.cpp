// Screens that go, lag or are left behind. With VEDETTE_SCREENSHOTS set to a folder, pictures are kept there.

#include <atomic>
#include <list>

#include "files/json_build.h"
#include "model/drawing.h"
#include "tests/end_to_end/still_game.h"
#include "tests/end_to_end/virtual_desktop.h"
#include "tests/server/raw_phone.h"
#include "tests/vision/encoded_picture.h"
#include "tests/vision/stream_server.h"
#include "wire/broadcast.h"
#include "wire/drawing_json.h"

namespace vedette::test {
namespace {

class OverlayFaults : public StillGame {
 protected:
  enum class Sight { kBanner, kQuiet, kEnfilade };

  std::vector<std::string> overlay_words(const std::string& display = "0") const {
    return desktop.vedette_with({"overlay", "--connect", states, "--display", display});
  }

  /// Goes by how much there is of the colour of warnings.
  bool shows(Sight wanted, const std::string& name) const {
    cv::Mat shown;
    const bool seen = eventually([&] {
      shown = desktop.screenshot();
      cv::Mat warning;
      cv::inRange(shown, cv::Scalar(0x66, 0xff, 0xff), cv::Scalar(0x66, 0xff, 0xff), warning);
      const int count = cv::countNonZero(warning);
      if (wanted == Sight::kQuiet) return count == 0 && cv::norm(shown, cv::NORM_INF) > 0;
      return wanted == Sight::kBanner ? count > 3000 : count > 100 && count < 2000;
    });
    if (const char* keep = std::getenv("VEDETTE_SCREENSHOTS")) {
      cv::imwrite(fmt::format("{}/overlay-{}.png", keep, name), shown);
    }
    return seen;
  }

  bool shows_the_grenadiers() const {
    return send({"select", "grenadiers"}).status == 0 && shows(Sight::kEnfilade, "enfilade");
  }

  VirtualDesktop desktop{{960, 540}};
};

TEST_F(OverlayFaults, TheWindowFollowsAGameThatIsKilledAndStartedAgain) {
  EXPECT_TRUE(refused(Process(overlay_words("3")).wait(), "0 (960x540)"));
  Process overlay(overlay_words());
  for (const char* banner : {"waiting", "game-gone"}) {
    ASSERT_TRUE(shows(Sight::kBanner, banner));
    const Process run(run_words({"--hold", "--commands", commands}));
    ASSERT_TRUE(shows(Sight::kQuiet, "quiet"));
    ASSERT_TRUE(shows_the_grenadiers());
  }
  overlay.signal(SIGINT);
  const Finished closed = overlay.wait();
  EXPECT_EQ(closed.status, 0);
  EXPECT_THAT(closed.err, testing::ContainsRegex("has fallen silent.*\n.*is back"));
}

TEST_F(OverlayFaults, PlayGoesOnWhileTheOverlayIsAway) {
  const Process run(run_words({"--hold", "--commands", commands}));
  {
    const Process overlay(overlay_words());
    ASSERT_TRUE(shows(Sight::kQuiet, "quiet"));
  }
  ASSERT_TRUE(says(run, "A screen has disconnected"));
  EXPECT_EQ(send({"casualties", "unit=44th", "hits=1"}).status, 0);
  const Process overlay(overlay_words());
  EXPECT_TRUE(says(run, "A screen has connected again"));
  EXPECT_TRUE(shows_the_grenadiers());
}

TEST_F(OverlayFaults, TheWindowSaysWhenTheCameraIsLostOrDark) {
  const cv::Mat table = DemoBattle(load_dictionary("4X4_100")).frame(DemoBattle::kFrameCount - 1);
  const std::string lit = encoded(table);
  const std::string dark = encoded(table / 100);
  std::atomic<const std::string*> sent = &lit;
  const StreamServer camera([&](int client, int /*connection*/) {
    for (const std::string* jpeg = sent; jpeg != nullptr && StreamServer::send_frames(client, *jpeg, 1);
         jpeg = sent) {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  });
  const Process overlay(overlay_words());
  const Process run(vedette_with(
      {"run", camera.url, "--game", game, "--headless", "--publish", states, "--commands", commands}));
  ASSERT_TRUE(shows(Sight::kQuiet, "quiet"));
  for (const std::string* fault : {&dark, static_cast<const std::string*>(nullptr)}) {
    sent = fault;
    ASSERT_TRUE(shows(Sight::kBanner, fault == nullptr ? "camera-lost" : "camera-dark"));
    sent = &lit;
    ASSERT_TRUE(shows_the_grenadiers());
  }
}

TEST_F(OverlayFaults, TheWindowOutlastsStatesThatCannotBeDrawn) {
  Process overlay(overlay_words());
  Publisher publisher(states);
  const auto shows_for = [&](const Json& draw, Sight wanted, const std::string& name) {
    const std::jthread publishing([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(200))) {
        Json state = json_object("draw", draw);
        publisher.publish_state(state);
      }
    });
    return shows(wanted, name);
  };
  Outline scribble(1000);
  for (std::size_t index = 1; index < scribble.size(); index += 2) scribble[index] = {1e6, 1e6};
  for (const Outline& marker : {Outline{{std::nan(""), 0}}, scribble}) {
    ASSERT_TRUE(shows_for(drawing_json({.heading = "Turn 1"}), Sight::kQuiet, "plain"));
    ASSERT_TRUE(shows_for(drawing_json({.markers = {marker}}), Sight::kBanner,
                          marker.size() == 1 ? "no-number" : "too-much"));
  }
  overlay.signal(SIGINT);
  EXPECT_EQ(overlay.wait().status, 0);
}

class PhoneFaults : public StillGame {};

TEST_F(PhoneFaults, PlayGoesOnAndCtrlCEndsItWhilePhonesStallOrVanish) {
  Process run(run_words({"--hold", "--record", recording, "--http", "127.0.0.1:0"}));
  const int port = std::stoi(said_after(run, "The page is at http://127.0.0.1:"));
  ASSERT_TRUE(says(run, "Found the table"));
  const std::string command = R"({"id": "a", "command": "casualties", "unit": "44th", "hits": 1})";
  const std::string request =
      fmt::format("POST /api/commands HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", command.size(), command);
  const std::string all_but_its_end = request.substr(0, request.size() - 1);

  std::list<RawPhone> stalled;
  for (int count = 0; count < 80; ++count) stalled.emplace_back(port, all_but_its_end);
  stalled.pop_front();
  ASSERT_TRUE(says(run, "was too slow and was cut off"));
  // One vanishes before it has read its reply, and so sends the command again.
  ASSERT_TRUE(RawPhone(port, request).is_answered());
  EXPECT_THAT(RawPhone(port, request).hear(), testing::HasSubstr(R"("repeated":true)"));

  stalled.emplace_back(port, all_but_its_end);
  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 0);
  EXPECT_EQ(recorded(recording, "casualty").size(), 1U);
}

}  // namespace
}  // namespace vedette::test
