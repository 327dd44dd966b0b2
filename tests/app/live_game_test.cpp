#include "app/live/live_game.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "files/game_file.h"
#include "sim/demo_battle.h"
#include "tests/support/waiting.h"
#include "tracker/sightings.h"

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

class LiveLoop : public testing::Test {
 protected:
  LiveLoop() {
    auto made = std::make_unique<RationedCamera>(feeds[0].stopped);
    camera = made.get();
    feeds[0].source = std::move(made);
  }

  /// Watches the camera, and takes the steps in order, each at every turn of the loop until it returns true.
  void watch(const std::vector<std::function<bool()>>& steps) {
    const double give_up_s = steady_now_s() + 300;
    std::size_t step = 0;
    each_turn = [&] {
      if (step < steps.size() && steps[step]()) ++step;
      if (step == steps.size() || steady_now_s() > give_up_s) game.stop();
    };
    game.watch(std::move(feeds));
    EXPECT_EQ(step, steps.size());
  }

  const std::string& shown_problem() { return game.drawing().problem; }

  void set_stage(GameStage stage) { ASSERT_EQ(game.submit({SetStage{stage}}, umpire_seat()).refusal, ""); }

  std::vector<std::string> logged(const std::string& kind) const {
    std::vector<std::string> texts;
    for (const HeardEvent& heard : game.battle().log_for(umpire_seat(), 1000)) {
      if (heard.event.kind == kind) texts.push_back(heard.event.text);
    }
    return texts;
  }

  double read_clock() {
    if (!next_fault.empty()) throw std::logic_error(std::exchange(next_fault, ""));
    return now_s;
  }

  double now_s = 0;
  std::string next_fault;  ///< Thrown at whatever next reads the clock.
  std::function<void()> each_turn;
  Scenario scenario = Scenario::load(read_game(JsonNode::parse(DemoBattle::game_file(), "The demo")));
  LiveGame game{scenario,
                {.publish = test::kAnyPort,
                 .headless = true,
                 .clock_s = [this] { return read_clock(); },
                 .after_each_turn = [this] { each_turn(); }}};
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

TEST_F(LiveLoop, APartThatFailsIsToldOfOnceAndTheGameGoesOn) {
  StateSubscriber subscriber(game.endpoint());
  testing::internal::CaptureStderr();
  for (int frame = 0; frame < 5; ++frame) {
    next_fault = "blind";
    game.take({.frame = Tracked{.poses = {.frame = frame}, .warnings = {{"Too bright."}}}});
    next_fault = "lame";
    game.serve();
  }
  const std::string said = testing::internal::GetCapturedStderr();
  for (const char* cause : {"(blind)", "(lame)"}) {
    EXPECT_THAT(said, HasSubstr(cause));
    EXPECT_EQ(said.find(cause), said.rfind(cause));
  }
  std::optional<std::string> state;
  ASSERT_TRUE(test::eventually([&] {
    now_s += 0.01;
    game.serve();
    return (state = subscriber.newest(0)).has_value();
  }));
  EXPECT_EQ(JsonNode::parse(state.value_or(""), "The state").at("frame").number(), 4);
  EXPECT_THAT(game.drawing().notices, Contains(HasSubstr("goes on")));
  next_fault = "dumb";
  EXPECT_THAT(game.answer(R"({"id": "1", "command": "next_turn"})"), HasSubstr("(dumb)"));
  EXPECT_THAT(game.answer(R"({"id": "2", "command": "note", "text": "Tea."})"), HasSubstr(R"("ok":true)"));
}

TEST_F(LiveLoop, ASourcesWarningReachesTheScreensUnlessItToldOfASilenceThatIsOver) {
  *feeds[0].warnings = {{"Unplugged.", steady_now_s() - 60}, {"Damaged frames.", steady_now_s() + 600}};
  camera->allowed = 1;
  watch({[&] { return !game.drawing().notices.empty(); }});
  EXPECT_THAT(game.drawing().notices, testing::ElementsAre("Damaged frames."));
}

TEST_F(LiveLoop, AMoveThatIsReportedInTheDarkDoesNotCountDuringAPause) {
  PoseFrame poses;
  for (const Stand& stand : scenario.game().units.front().stands)
    poses.stands.push_back({stand.marker, {{300 + 60.0 * std::ssize(poses.stands), 200}, 90}});
  const auto advance = [&](double step_mm, const std::string& problem) {
    for (StandPose& stand : poses.stands) stand.pose.position_mm.y += step_mm;
    for (int frame = 0; frame < 25; ++frame, poses.time_s += 0.2)
      game.take({.frame = Tracked{.poses = poses, .problem = problem}});
  };
  advance(0, "");
  set_stage(GameStage::kPlaying);
  advance(0, "");
  advance(100, "It is dark.");
  ASSERT_EQ(logged("move").size(), 1U);
  set_stage(GameStage::kPaused);
  advance(100, "It is dark.");
  EXPECT_EQ(logged("move").size(), 1U);
}

TEST_F(LiveLoop, StandsAreHeldWhileTheTableCannotBeSeen) {
  const StandPose stand{scenario.game().units.front().stands.front().marker, {{300, 200}, 90}};
  for (const std::string problem : {"", "It is dark.", ""}) {
    CameraReport report{.frame = Tracked{.poses = {.stands = {stand}}, .problem = problem}};
    game.take(report);
    ASSERT_EQ(game.battle().stands().size(), 1U);
    EXPECT_EQ(game.battle().stands()[0].pose, stand.pose);
    EXPECT_EQ(game.battle().stands()[0].state, problem.empty() ? StandState::kSeen : StandState::kHeld);
  }
}

TEST_F(LiveLoop, AKnockInEveryFrameMakesFewEvents) {
  CameraLoop cameras(std::vector<Feed>(1), scenario.game(), true);
  for (int frame = 0; frame < 600; ++frame) {
    const CameraSightings sightings{.camera = "left", .frame = frame, .knock = "Knocked."};
    cameras.hear(JsonNode::parse(sightings_json(sightings, 0), "The sightings"));
  }
  const std::vector<CameraReport> reports = cameras.take(300);
  ASSERT_GE(reports.size(), 600U);
  for (const CameraReport& report : reports) game.take(report);
  EXPECT_THAT(logged("knock"), Contains(HasSubstr("Knocked.")).Times(1));
  EXPECT_LE(logged("knock").size(), 4U);
}

TEST_F(LiveLoop, UnreadStandsAreToldToTheTerminalAndEveryScreen) {
  StateSubscriber subscriber(game.endpoint());
  testing::internal::CaptureStderr();
  CameraReport report{.frame = Tracked{.poses = {.is_photograph = true}}};
  game.take(report);
  game.serve();
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("stands are unread"));
  EXPECT_THAT(game.drawing().notices, Contains(HasSubstr("stands are unread")));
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
