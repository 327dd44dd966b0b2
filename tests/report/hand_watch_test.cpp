#include "report/photos/hand_watch.h"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

namespace vedette {
namespace {

/// A table of 900 by 600 mm that fills the picture, at half a pixel to the millimetre.
class Hands : public testing::Test {
 protected:
  Hands() {
    watch.aim(camera_looking_at({480, 320, 500, 500, 240, 160}, {450, 300, 1000}, {450, 300, 0}), false);
  }

  /// Whether the table is clear after it has looked like this for some seconds.
  bool is_clear_after(double seconds, const cv::Mat& picture) {
    bool is_clear = false;
    for (const double until_s = poses.time_s + seconds; poses.time_s < until_s; poses.time_s += 0.25) {
      cv::Mat noise(picture.size(), CV_8U);
      cv::randu(noise, 0, 8);
      is_clear = watch.is_clear(flickering(picture) + noise, poses);
    }
    return is_clear;
  }

  cv::Mat flickering(const cv::Mat& picture) {
    cv::Mat lit = picture.clone();
    phase += phase_step;
    for (int line = 0; line < (bands_are_upright ? lit.cols : lit.rows); ++line)
      (bands_are_upright ? lit.col(line) : lit.row(line)) *=
          1 - flicker * (1 + std::sin(phase + 2 * CV_PI * line / band_px));
    return lit;
  }

  cv::Mat with_patch(cv::Rect patch) const {
    cv::Mat picture = cloth.clone();
    picture(patch).setTo(170);
    return picture;
  }

  cv::Mat cloth{320, 480, CV_8U, cv::Scalar(100)};
  HandWatch watch{{.width_mm = 900, .depth_mm = 600}};
  PoseFrame poses;
  double flicker = 0;  ///< The share of the light either way.
  double band_px = 1;
  bool bands_are_upright = false;
  double phase = 0;
  double phase_step = 0;
};

TEST_F(Hands, AnArmIsInViewWhetherItMovesOrRests) {
  EXPECT_TRUE(is_clear_after(1, cloth));
  EXPECT_FALSE(is_clear_after(0.25, with_patch({200, 200, 35, 120})));
  EXPECT_FALSE(is_clear_after(10, with_patch({200, 150, 35, 170})));
  EXPECT_TRUE(is_clear_after(1, cloth));
}

TEST_F(Hands, DiceDimmedLightsAndABookLeftLyingAreNoHands) {
  EXPECT_TRUE(is_clear_after(1, cloth));
  EXPECT_TRUE(is_clear_after(1, with_patch({200, 150, 40, 40})));
  EXPECT_TRUE(is_clear_after(1, cloth * 0.6));
  EXPECT_TRUE(is_clear_after(40, with_patch({0, 0, 100, 80})));
}

TEST_F(Hands, NoFlickerIsTakenForOneAndNoneIsLostInIt) {
  cloth.setTo(200);
  cloth({60, 40, 150, 90}).setTo(120);
  flicker = 0.1;
  for (const bool upright : {false, true}) {
    for (const double period_px : {7.0, 40.0, 140.0, 500.0, 1e9}) {
      for (const double step : {0.4, 1.3, CV_PI}) {
        SCOPED_TRACE(testing::Message() << upright << ", " << period_px << " px, " << step);
        bands_are_upright = upright;
        band_px = period_px;
        phase_step = step;
        is_clear_after(0.5, cloth);
        for (int look = 0; look < 4; ++look) EXPECT_TRUE(is_clear_after(0.25, cloth));
        // Arms that lie along the bands and across them, over half of the table.
        cv::Mat with_arm = cloth.clone();
        with_arm(step < 1 ? cv::Rect(0, 200, 280, 35) : cv::Rect(300, 130, 35, 190)).setTo(140);
        EXPECT_FALSE(is_clear_after(1, with_arm));
      }
    }
  }
}

}  // namespace
}  // namespace vedette
