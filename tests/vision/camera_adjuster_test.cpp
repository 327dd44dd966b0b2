#include "vision/sources/camera_adjuster.h"

#include <gmock/gmock.h>

#include "platform/mains.h"
#include "tests/vision/simulated_webcam.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int kClothGrey = 100;

cv::Mat cloth_with_markers() {
  cv::Mat picture(90, 160, CV_8U, cv::Scalar(kClothGrey));
  cv::RNG random(3);
  for (int marker = 0; marker < 12; ++marker) {
    const cv::Point corner(random.uniform(0, 148), random.uniform(0, 78));
    picture(cv::Rect(corner, cv::Size(12, 12))).setTo(215);
    picture(cv::Rect(corner + cv::Point(2, 2), cv::Size(8, 8))).setTo(40);
  }
  cv::GaussianBlur(picture, picture, {}, 0.6);
  return picture;
}

/// A camera that is kept adjusted, and what it last gave.
struct Hall {
  void run(double seconds) {
    if (!adjuster)
      adjuster.emplace(webcam, 50, [this](const std::string& warning) { warnings.push_back(warning); });
    for (const double until_s = webcam.time_s + seconds; webcam.time_s < until_s;) {
      frame = webcam.film();
      if (sleeve_grey > 0) frame.colRange(20, 70).setTo(sleeve_grey);
      adjuster->see(frame, webcam.time_s);
    }
  }

  /// The picture's brightness, over what it should be.
  double brightness() const { return cv::mean(frame)[0] / cv::mean(cloth_with_markers())[0]; }

  /// The most by which a row's grey changes over some frames.
  double flicker() {
    cv::Mat first;
    cv::reduce(frame, first, 1, cv::REDUCE_AVG, CV_32F);
    double most = 0;
    for (int frames = 0; frames < 5; ++frames) {
      run(0.01);
      cv::Mat rows;
      cv::reduce(frame, rows, 1, cv::REDUCE_AVG, CV_32F);
      most = std::max(most, cv::norm(rows, first, cv::NORM_INF) / kClothGrey);
    }
    return most;
  }

  SimulatedWebcam webcam{cloth_with_markers()};
  std::optional<CameraAdjuster> adjuster;
  std::vector<std::string> warnings;
  cv::Mat frame;
  int sleeve_grey = 0;
};

TEST(CameraAdjuster, LocksAnHonestCameraOnceAndThenLeavesItAlone) {
  Hall hall;
  hall.run(4);
  EXPECT_FALSE(hall.adjuster->is_adjusting());
  for (const int sleeve_grey : {240, 0, 15, 0}) {
    hall.sleeve_grey = sleeve_grey;
    hall.run(4);
  }
  hall.webcam.light = 3;  // A projector's pattern.
  hall.run(1);
  hall.webcam.light = 1;
  hall.run(10);
  EXPECT_EQ(hall.webcam.focus.locks, 1);
  EXPECT_EQ(hall.webcam.exposure.locks, 1);
  EXPECT_TRUE(hall.webcam.focus.is_locked && hall.webcam.exposure.is_locked);
  EXPECT_LT(hall.webcam.blur_px(), 0.2);
  EXPECT_THAT(hall.warnings, IsEmpty());
}

TEST(CameraAdjuster, SearchesForTheFocusOfACameraThatReportsItsDefault) {
  for (const double sharp_focus : {15.0, 40.0, 103.0, 245.0}) {
    Hall hall;
    hall.webcam.focus.reports_default = true;
    hall.webcam.sharp_focus = sharp_focus;
    hall.run(12);
    EXPECT_FALSE(hall.adjuster->is_adjusting()) << sharp_focus;
    EXPECT_TRUE(hall.webcam.focus.is_locked) << sharp_focus;
    EXPECT_LT(hall.webcam.blur_px(), 0.4) << sharp_focus;
    EXPECT_THAT(hall.warnings, IsEmpty());
  }
}

TEST(CameraAdjuster, LeavesTheFocusAutomaticIfNoLockIsSharp) {
  Hall hall;
  hall.webcam.focus.reports_default = true;
  hall.webcam.focus.can_move = false;
  hall.run(20);
  EXPECT_FALSE(hall.webcam.focus.is_locked);
  EXPECT_EQ(hall.webcam.focus.locks, 1);
  EXPECT_THAT(hall.warnings, ElementsAre(HasSubstr("stays automatic")));
}

TEST(CameraAdjuster, FocusesAgainOnceTheCameraHasBeenHungUp) {
  Hall hall;
  hall.webcam.sharp_focus = 150;
  hall.run(5);
  hall.webcam.sharp_focus = 20;
  hall.run(12);
  EXPECT_TRUE(hall.webcam.focus.is_locked);
  EXPECT_LT(hall.webcam.blur_px(), 0.3);
}

TEST(CameraAdjuster, FollowsTheHallsLightsUpAndDownOnEveryKindOfCamera) {
  for (int kind = 0; kind < 8; ++kind) {
    Hall hall;
    hall.webcam.exposure.reports_default = (kind & 1) != 0;
    hall.webcam.loses_gain_when_locked = (kind & 2) != 0;
    hall.webcam.frames_per_s = (kind & 4) != 0 ? 10 : 30;
    for (const double light : {1.0, 8.0, 1.0, 1.5, 0.2}) {
      SCOPED_TRACE(testing::Message() << "kind " << kind << ", light " << light);
      hall.webcam.light = light;
      hall.run(hall.webcam.frames_per_s < 30 ? 15 : 7);
      EXPECT_FALSE(hall.adjuster->is_adjusting());
      EXPECT_THAT(hall.brightness(), testing::AllOf(testing::Gt(0.78), testing::Lt(1.12)));
      EXPECT_TRUE(hall.webcam.exposure.is_locked || light < 1);
    }
    EXPECT_EQ(hall.webcam.focus.locks, 1) << "a lens that refocuses moves every stand";
    EXPECT_THAT(hall.warnings, IsEmpty());
  }
}

TEST(CameraAdjuster, KeepsUpWithASlowDusk) {
  Hall hall;
  for (int step = 0; step < 40; ++step) {
    hall.webcam.light = 8 * std::pow(0.93, step);
    hall.run(step == 0 ? 4 : 1.5);
    EXPECT_GT(hall.brightness(), 0.68) << step;
  }
}

TEST(CameraAdjuster, WaitsInTheDarkAndLocksWhenTheLightsComeOn) {
  Hall hall;
  hall.webcam.light = 0;
  hall.run(15);
  EXPECT_EQ(hall.webcam.focus.locks + hall.webcam.exposure.locks, 0);
  hall.webcam.light = 1;
  hall.run(7);
  EXPECT_TRUE(hall.webcam.focus.is_locked && hall.webcam.exposure.is_locked);
  EXPECT_NEAR(hall.brightness(), 1, 0.1);
  EXPECT_THAT(hall.warnings, ElementsAre(HasSubstr("darkness")));
}

TEST(CameraAdjuster, LeavesAloneWhatThePlayersSetByHand) {
  Hall hall;
  hall.webcam.focus.is_locked = hall.webcam.exposure.is_locked = true;
  hall.run(4);
  hall.webcam.light = 8;
  hall.run(8);
  EXPECT_EQ(hall.webcam.focus.actual, 120);
  EXPECT_EQ(hall.webcam.exposure.actual, 100);
}

TEST(CameraAdjuster, CorrectsTheMainsByThePictureAndLocksNoFlickerIn) {
  for (const double mains_hz : {50.0, 60.0}) {
    for (const bool reports_default : {false, true}) {
      SCOPED_TRACE(testing::Message() << mains_hz << " Hz, " << reports_default);
      Hall hall;
      hall.webcam.frames_per_s = 28;
      hall.webcam.exposure.reports_default = reports_default;
      hall.webcam.mains_hz = mains_hz;
      hall.webcam.light = 1.5;
      hall.run(5);
      hall.webcam.ripple = 0.9;  // Daylight gives way to lamps.
      hall.run(12);
      EXPECT_EQ(hall.webcam.filter_hz, mains_hz);
      EXPECT_LT(hall.flicker(), 0.02);
    }
  }
}

TEST(CameraAdjuster, TellsOnceOfFlickerThatNoFilterCures) {
  Hall hall;
  hall.webcam.light = 10;
  hall.webcam.ripple = 0.3;
  hall.run(40);
  EXPECT_EQ(hall.webcam.filter_hz, 50);
  EXPECT_LE(hall.webcam.exposure.locks, 1);
  EXPECT_THAT(hall.warnings, ElementsAre(HasSubstr("flicker")));
}

TEST(Mains, AreGuessedFromTheTimeZone) {
  for (const char* zone : {"Europe/London", "Australia/Perth", "America/Argentina/Salta", "Etc/UTC", ""})
    EXPECT_EQ(likely_mains_hz(zone), 50) << zone;
  for (const char* zone : {"America/Toronto", "US/Pacific", "Asia/Seoul"})
    EXPECT_EQ(likely_mains_hz(zone), 60) << zone;
}

}  // namespace
}  // namespace vedette::test
