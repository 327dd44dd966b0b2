#include "vision/detection/blobs.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "vision/opencv_modules.h"

namespace vedette::test {
namespace {

cv::Mat1b mottled(cv::Size size) {
  cv::Mat1b picture(size);
  cv::RNG(size.area()).fill(picture, cv::RNG::UNIFORM, 0, 256);
  cv::blur(picture, picture, {3, 2});
  return picture;
}

DarkMask mask_of(const cv::Mat1b& picture, int window_px) {
  return dark_parts({picture.data, picture.cols, picture.rows, picture.cols}, window_px);
}

cv::Mat1b unpacked(const DarkMask& mask, cv::Size size) {
  cv::Mat1b dark(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      dark(y, x) = mask.words[mask.start_of_row(y) + x / 64] >> x % 64 & 1U;
  }
  return dark;
}

const std::vector<cv::Size> kAwkwardSizes{{2, 3}, {9, 8}, {63, 20}, {64, 40}, {65, 7}, {128, 50}, {201, 90}};

TEST(DarkParts, AreBelowTheMeanAroundThem) {
  for (const cv::Size size : kAwkwardSizes) {
    for (const int window_px : {5, 15}) {
      const cv::Mat1b picture = mottled(size);
      cv::Mat1f levels = picture;
      cv::Mat1f mean;
      cv::blur(levels, mean, {window_px, window_px}, {-1, -1}, cv::BORDER_REPLICATE);
      const cv::Mat below = 0.98 * mean - 2.5 - levels;
      const cv::Mat1b dark = unpacked(mask_of(picture, window_px), size);
      EXPECT_EQ(cv::countNonZero(((below > 0.6) & (dark == 0)) | ((below < -0.6) & (dark != 0))), 0) << size;
    }
  }
}

TEST(Blobs, HaveTheOuterEdgesThatOpenCvFinds) {
  for (const cv::Size size : kAwkwardSizes) {
    const DarkMask mask = mask_of(mottled(size), 15);
    std::vector<std::vector<cv::Point>> contours, wanted, found;
    std::vector<cv::Vec4i> family;
    cv::findContours(unpacked(mask, size), contours, family, cv::RETR_CCOMP, cv::CHAIN_APPROX_SIMPLE);
    for (std::size_t index = 0; index < contours.size(); ++index) {
      const cv::Rect box = cv::boundingRect(contours[index]);
      if (family[index][3] < 0 && std::min(box.width, box.height) >= 2) wanted.push_back(contours[index]);
    }
    for_each_blob(mask, 2, [&](const Blob& blob) { found.emplace_back(blob.edge.begin(), blob.edge.end()); });
    EXPECT_TRUE(std::ranges::is_permutation(found, wanted)) << size;
  }
}

}  // namespace
}  // namespace vedette::test
