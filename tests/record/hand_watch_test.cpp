#include "record/photos/hand_watch.h"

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
      is_clear = watch.is_clear(picture + noise, poses);
    }
    return is_clear;
  }

  cv::Mat with_patch(cv::Rect patch) const {
    cv::Mat picture = cloth.clone();
    picture(patch).setTo(170);
    return picture;
  }

  cv::Mat cloth{320, 480, CV_8U, cv::Scalar(100)};
  HandWatch watch{{.width_mm = 900, .depth_mm = 600}};
  PoseFrame poses;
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

}  // namespace
}  // namespace vedette
