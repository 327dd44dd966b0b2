#include "app/live/live_game.h"

#include <gmock/gmock.h>

#include "files/game_file.h"
#include "sim/demo_battle.h"
#include "tests/support/waiting.h"

namespace vedette {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// A camera over an empty table, which gives a frame only when it is allowed one.
class RationedCamera : public Source {
 public:
  explicit RationedCamera(std::shared_ptr<std::atomic<bool>> stopped) : stopped_(std::move(stopped)) {}

  std::optional<Frame> next() override {
    if (!test::eventually([&] { return *stopped_ || given < allowed; }) || *stopped_) return std::nullopt;
    const int index = given++;
    const cv::Mat grey(240, 320, index == odd_one ? CV_64FC2 : CV_8U, cv::Scalar(120));
    return Frame{.grey = grey, .index = index, .time_s = index / 10.0};
  }
  bool is_live() const override { return true; }

  std::atomic<int> allowed = 0;
  std::atomic<int> given = 0;
  std::atomic<int> odd_one = -1;  ///< This frame makes OpenCV throw.

 private:
  std::shared_ptr<std::atomic<bool>> stopped_;
};

struct ScriptedAide : Aide {
  void serve(LiveGame& /*game*/) override { each_turn(); }
  std::function<void()> each_turn;
};

struct BrokenAide : Aide {
  void see(LiveGame& /*game*/, CameraReport& /*report*/) override { throw std::logic_error("blind"); }
  void serve(LiveGame& /*game*/) override { throw std::logic_error("lame"); }
  std::optional<std::string> answer(LiveGame& /*game*/, const JsonNode& request) override {
    if (request.text_or("command", "") == "undo") throw std::logic_error("dumb");
    return std::nullopt;
  }
};

class LiveLoop : public testing::Test {
 protected:
  LiveLoop() {
    auto made = std::make_unique<RationedCamera>(feeds[0].stopped);
    camera = made.get();
    feeds[0].source = std::move(made);
  }

  /// Watches the camera, and takes the steps in order, each at every turn of the loop until it returns true.
  void watch(const std::vector<std::function<bool()>>& steps) {
    const auto aide = std::make_shared<ScriptedAide>();
    const double give_up_s = steady_now_s() + 300;
    std::size_t step = 0;
    aide->each_turn = [&] {
      if (step < steps.size() && steps[step]()) ++step;
      if (step == steps.size() || steady_now_s() > give_up_s) game.stop();
    };
    game.enlist(aide);
    game.watch(std::move(feeds));
    EXPECT_EQ(step, steps.size());
  }

  const std::string& shown_problem() { return game.publisher().drawing().problem; }

  double now_s = 0;
  Scenario scenario = Scenario::load(read_game(JsonNode::parse(DemoBattle::game_file(), "The demo")));
  LiveGame game{scenario, {.publish = test::kAnyPort, .headless = true, .clock_s = [this] { return now_s; }}};
  std::vector<Feed> feeds = std::vector<Feed>(1);
  RationedCamera* camera = nullptr;
};

TEST_F(LiveLoop, ASilentCameraIsShownUntilItIsBackButALongSleepIsNoSilence) {
  StateSubscriber subscriber(game.endpoint());
  int turns = 0;
  int stale_states = 0;
  camera->allowed = 1;
  watch({[&] { return !shown_problem().empty(); },
         [&] {
           if (turns == 0) now_s += 3600;
           EXPECT_NE(shown_problem(), kNoPicture);
           return ++turns == 5;
         },
         [&] {
           now_s += 0.4;
           if (subscriber.newest(0).value_or("").find(kNoPicture) != std::string::npos) ++stale_states;
           return stale_states == 3;
         },
         [&] {
           camera->allowed = 2;
           return shown_problem() != kNoPicture;
         }});
}

TEST_F(LiveLoop, AFrameThatCannotBeTrackedIsAProblemUntilTheNext) {
  camera->odd_one = 1;
  camera->allowed = 2;
  const auto shows_failure = [&] { return shown_problem().find("Vedette failed") != std::string::npos; };
  watch({shows_failure, [&] {
           camera->allowed = 100;
           return !shows_failure();
         }});
}

TEST_F(LiveLoop, AnAideThatFailsIsToldOfOnceAndTheGameGoesOn) {
  game.enlist(std::make_shared<BrokenAide>());
  testing::internal::CaptureStderr();
  for (int frame = 0; frame < 5; ++frame) {
    CameraReport report{.frame = Tracked{.poses = {.frame = frame}}};
    game.take(report);
    game.serve();
  }
  const std::string said = testing::internal::GetCapturedStderr();
  for (const char* cause : {"(blind)", "(lame)"}) {
    EXPECT_THAT(said, HasSubstr(cause));
    EXPECT_EQ(said.find(cause), said.rfind(cause));
  }
  EXPECT_EQ(game.outlook().frame, 4);
  EXPECT_THAT(game.publisher().drawing().notices, Contains(HasSubstr("goes on")));
  EXPECT_THAT(game.answer(R"({"id": "1", "command": "undo"})"), HasSubstr("(dumb)"));
  EXPECT_THAT(game.answer(R"({"id": "2", "command": "note", "text": "Tea."})"), HasSubstr(R"("ok":true)"));
}

TEST_F(LiveLoop, ASourcesWarningReachesTheScreensUnlessItToldOfASilenceThatIsOver) {
  *feeds[0].warnings = {{"Unplugged.", steady_now_s() - 60}, {"Damaged frames.", steady_now_s() + 600}};
  camera->allowed = 1;
  watch({[&] { return !game.publisher().drawing().notices.empty(); }});
  EXPECT_THAT(game.publisher().drawing().notices, testing::ElementsAre("Damaged frames."));
}

TEST_F(LiveLoop, AMoveThatIsReportedInTheDarkDoesNotCountDuringAPause) {
  ASSERT_THAT(game.answer(R"({"id": "1", "command": "stage", "stage": "paused"})"),
              HasSubstr(R"("ok":true)"));
  CameraReport report{.frame = Tracked{.problem = "It is dark."},
                      .moves = {Move{scenario.game().units.front().id, 1, 2, 100}}};
  game.take(report);
  EXPECT_TRUE(report.moves.empty());
  EXPECT_EQ(game.in_play().commands_so_far(), 0U);
}

TEST_F(LiveLoop, StandsAreHeldWhileTheTableCannotBeSeen) {
  const StandPose stand{scenario.game().units.front().stands.front().marker, {{300, 200}, 90}};
  for (const std::string problem : {"", "It is dark.", ""}) {
    CameraReport report{.frame = Tracked{.poses = {.stands = {stand}}, .problem = problem}};
    game.take(report);
    ASSERT_EQ(game.in_play().stands().size(), 1U);
    EXPECT_EQ(game.in_play().stands()[0].pose, stand.pose);
    EXPECT_EQ(game.in_play().stands()[0].state, problem.empty() ? StandState::kSeen : StandState::kHeld);
  }
}

TEST_F(LiveLoop, AKnockInEveryFrameMakesFewEvents) {
  for (int frame = 0; frame < 600; ++frame) {
    CameraReport report{.frame =
                            Tracked{.poses = {.time_s = frame / 10.0}, .knocked = true, .knock = "Knocked."}};
    game.take(report);
  }
  const std::vector<std::string>& events = game.in_play().event_lines();
  EXPECT_THAT(events, Contains(HasSubstr("Knocked.")).Times(1));
  EXPECT_THAT(events, Contains(HasSubstr("keeps moving")).Times(3));
}

TEST_F(LiveLoop, UnreadStandsAreToldToTheTerminalAndEveryScreen) {
  StateSubscriber subscriber(game.endpoint());
  testing::internal::CaptureStderr();
  CameraReport report{.frame = Tracked{.poses = {.is_photograph = true}}};
  game.take(report);
  game.serve();
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("stands are unread"));
  EXPECT_THAT(game.publisher().drawing().notices, Contains(HasSubstr("stands are unread")));
  EXPECT_TRUE(test::eventually([&] {
    now_s += 1;
    game.serve();
    return subscriber.newest(0).value_or("").find(R"("unread":{"markers":[)") != std::string::npos;
  }));
}

TEST_F(LiveLoop, ReportsDoNotPileUpBehindAGameThatIsHeldUp) {
  camera->allowed = 1'000'000;
  CameraLoop cameras(std::move(feeds), scenario.game(), true);
  int looks = 0;
  ASSERT_TRUE(test::eventually([&] { return camera->given >= 8 && ++looks == 5; }));
  EXPECT_LE(cameras.take(300).size(), 8U);
  EXPECT_TRUE(test::eventually([&] { return camera->given > 8; }));
}

}  // namespace
}  // namespace vedette
