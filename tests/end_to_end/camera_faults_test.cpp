// A live game whose camera, a stream on this machine, goes wrong in each way that it can.

#include <csignal>
#include <mutex>

#include <opencv2/imgproc.hpp>

#include "tests/end_to_end/still_game.h"
#include "tests/vision/encoded_picture.h"
#include "tests/vision/stream_server.h"
#include "wire/broadcast.h"

namespace vedette::test {
namespace {

/// A network camera that sends one picture over and over, or nothing.
class UnreliableCamera {
 public:
  ~UnreliableCamera() { show(std::nullopt); }

  /// An empty picture stalls the stream, and none at all hangs up on every caller.
  void show(std::optional<std::string> jpeg) {
    const std::scoped_lock lock(mutex_);
    jpeg_ = std::move(jpeg);
  }
  const std::string& url() const { return server_.url; }

 private:
  std::optional<std::string> shown() {
    const std::scoped_lock lock(mutex_);
    return jpeg_;
  }

  void serve(int client) {
    while (const std::optional<std::string> jpeg = shown()) {
      if (!jpeg->empty() && !StreamServer::send_frames(client, *jpeg, 1)) return;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }

  std::mutex mutex_;
  std::optional<std::string> jpeg_;
  StreamServer server_{[this](int client, int /*connection*/) { serve(client); }};
};

class CameraFaults : public StillGame {
 protected:
  /// The demo battle before or after its moves.
  std::string jpeg_of(int index, cv::Size size = {1920, 1080}) {
    cv::Mat scaled;
    cv::resize(battle.frame(index), scaled, size, 0, 0, cv::INTER_AREA);
    return encoded(scaled);
  }

  template <typename Condition>
  bool publishes(Condition condition) {
    return eventually([&] {
      const std::optional<std::string> state = subscriber.newest(0);
      return state && condition(JsonNode::parse(*state, "state"));
    });
  }

  static std::string problem_in(const JsonNode& state) { return state.at("draw").text_or("problem", ""); }

  bool says_camera_is_lost() {
    return publishes([](const JsonNode& state) {
      if (!problem_in(state).starts_with("No picture")) return false;
      for (const JsonNode& stand : state.items_of("stands")) EXPECT_NE(stand.at("state").text(), "seen");
      return true;
    });
  }

  bool sees(const StandPose& wanted) {
    return publishes([&](const JsonNode& state) {
      return problem_in(state).empty() &&
             std::ranges::any_of(state.items_of("stands"), [&](const JsonNode& stand) {
               const Vec2 place_mm{stand.at("x_mm").number(), stand.at("y_mm").number()};
               return stand.at("marker").number() == wanted.marker && stand.at("state").text() == "seen" &&
                      distance(place_mm, wanted.pose.position_mm) < 3;
             });
    });
  }

  DemoBattle battle{load_dictionary("4X4_100")};
  UnreliableCamera camera;
  StateSubscriber subscriber{states};
};

TEST_F(CameraFaults, PlayGoesOnThroughAStallDamageALostLineAndAnotherSize) {
  const Move move = battle.true_moves().front();
  const std::string before = jpeg_of(0);
  const std::string after = jpeg_of(DemoBattle::kFrameCount - 1);
  camera.show(before);
  Process run(vedette_with({"run", camera.url(), "--game", game, "--headless", "--publish", states,
                            "--commands", commands, "--record", recording}));
  ASSERT_TRUE(sees(move.from.front())) << run.err();

  camera.show("");
  ASSERT_TRUE(says_camera_is_lost());
  ASSERT_TRUE(says(run, "has stopped sending pictures"));
  EXPECT_EQ(send({"note", "text=Tea."}).status, 0);
  camera.show(after);
  ASSERT_TRUE(says(run, "is sending pictures again"));
  ASSERT_TRUE(sees(move.to.front())) << run.err();

  camera.show(before.substr(0, before.size() / 2));
  ASSERT_TRUE(says(run, "has damaged frames"));
  camera.show(jpeg_of(0, {1600, 900}));
  ASSERT_TRUE(sees(move.from.front())) << run.err();

  camera.show(std::nullopt);
  ASSERT_TRUE(says_camera_is_lost());
  camera.show(after);
  ASSERT_TRUE(sees(move.to.front())) << run.err();

  camera.show("");
  ASSERT_TRUE(says_camera_is_lost());
  run.signal(SIGINT);
  const Finished finished = run.wait();
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, testing::HasSubstr("changed size"));
  EXPECT_THAT(finished.out + finished.err, testing::Not(testing::HasSubstr("secret")));
  EXPECT_EQ(recorded(recording, "note").size(), 1U);
}

}  // namespace
}  // namespace vedette::test
