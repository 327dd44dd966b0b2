#include "tracker/unread.h"

#include <gmock/gmock.h>

#include "model/stand_list.h"
#include "tests/tracker/small_table.h"
#include "tests/vision/simulated_webcam.h"
#include "vision/sources/camera_adjuster.h"

namespace vedette {
namespace {

/// A table that has been tracked in a good picture, and then goes wrong.
class UnreadCauses : public testing::TestWithParam<unsigned> {
 protected:
  UnreadCauses() {
    Tracker tracker(scene.game, {.lens = scene.camera.lens});
    const PoseFrame poses = tracker.update({picture()}).poses;
    calibration = tracker.calibration().value();
    for (std::size_t unit = 0; unit < scene.game.units.size(); ++unit) {
      for (const Stand& stand : scene.game.units[unit].stands) {
        if (const StandPose* at = find_stand(poses.stands, stand.marker))
          stands.push_back({unit, stand, *at});
      }
    }
  }

  cv::Mat picture() { return renderer_.shoot(scene).picture; }

  std::string_view cause_in(const cv::Mat& grey, bool has_other_cameras = false) {
    const CameraPicture seen{{grey}, std::make_shared<TableCalibration>(calibration)};
    return cause_name(likeliest_cause(stands, scene.game, {&seen, 1}, has_other_cameras));
  }

  /// Both of stands that were seen before, and of those that never were.
  void expect_cause(std::string_view cause) {
    const cv::Mat grey = picture();
    EXPECT_EQ(cause_in(grey), cause);
    for (UnreadStand& stand : stands) stand.last_seen.reset();
    EXPECT_EQ(cause_in(grey), cause) << "never seen";
  }

  Scene scene = test::quiet_table(GetParam());
  TableCalibration calibration;
  std::vector<UnreadStand> stands;

 private:
  Renderer renderer_{load_dictionary(scene.game.dictionary)};
};

INSTANTIATE_TEST_SUITE_P(Seeds, UnreadCauses, testing::Values(21, 22, 23));

TEST_P(UnreadCauses, TooBright) {
  scene.sensor.exposure *= 8;
  expect_cause("too_bright");
}

TEST_P(UnreadCauses, TooDark) {
  scene.sensor.exposure *= 0.02;
  expect_cause("too_dark");
}

TEST_P(UnreadCauses, Blur) {
  scene.sensor.blur_px = 2;
  expect_cause("blur");
}

TEST_P(UnreadCauses, BlurIsToldByTableMarkersOfAnySize) {
  for (TableMarker& marker : scene.game.table.markers) marker.size_mm = 36;
  scene.sensor.blur_px = 2;
  expect_cause("blur");
}

TEST_P(UnreadCauses, TooSmall) {
  for (UnreadStand& each : stands) each.stand.marker_mm = 8;
  expect_cause("too_small");
}

TEST_P(UnreadCauses, OutOfViewUnlessAnotherCameraMaySeeIt) {
  calibration.camera.lens.cx += 900;
  EXPECT_EQ(cause_in(picture(), true), "hidden");
  expect_cause("out_of_view");
}

TEST_P(UnreadCauses, AGoodPictureMeansHiddenWhateverTheColourOfWhatHidesThem) {
  stands.resize(1);
  const UnreadStand& one = stands.front();
  const Vec2 pixel =
      calibration.camera.project(at_height(one.stand.marker_pose(one.last_seen->pose).position_mm, 3));
  for (const int grey : {20, 110, 225}) {
    cv::Mat covered = picture();
    cv::circle(covered, cv::Point2d(pixel.x, pixel.y), 25, grey, cv::FILLED);
    EXPECT_EQ(cause_in(covered), "hidden") << grey;
  }
  stands.front().last_seen.reset();
  EXPECT_EQ(cause_in(picture()), "absent");
}

TEST_P(UnreadCauses, ADeepShadowOnOneStand) {
  stands.resize(1);
  scene.light.shadows.push_back({stands.front().last_seen->pose.position_mm, 120, 0.98});
  EXPECT_EQ(cause_in(picture()), "too_dark");
}

TEST(UnreadStands, ComeBackByThemselvesWhenTheHallsLightsGoUpAndDown) {
  test::Film film(test::quiet_table(21));
  test::SimulatedWebcam webcam(film.shoot().picture);
  webcam.focus.actual = webcam.sharp_focus;
  CameraAdjuster adjuster(webcam, 50, [](const std::string& warning) { ADD_FAILURE() << warning; });
  const auto seen_after = [&](int frames) {
    std::ptrdiff_t seen = 0;
    for (int frame = 1; frame <= frames; ++frame) {
      const cv::Mat grey = webcam.film();
      adjuster.see(grey, webcam.time_s);
      if (frame % 3 == 0)
        seen = std::ranges::count(film.show(grey).poses.stands, StandState::kSeen, &StandPose::state);
    }
    return seen;
  };
  const std::ptrdiff_t all = seen_after(90);
  ASSERT_GE(all, 11);
  webcam.light = 8;
  EXPECT_LT(seen_after(30), all);
  EXPECT_EQ(seen_after(90), all);
  webcam.light = 1;
  EXPECT_EQ(seen_after(120), all);
  EXPECT_THAT(film.moves(), testing::IsEmpty());
}

}  // namespace
}  // namespace vedette
