#include "overlay/print/test_sheet.h"

#include <gtest/gtest.h>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "model/outlines.h"
#include "overlay/print/marker_sheet.h"
#include "tests/support/program.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

/// Where the one dark line crosses a strip that is centred on a pixel, in pixels from that.
double line_offset_px(const cv::Mat& page, cv::Point centre, cv::Point along) {
  Vec2 sums;
  for (int step = -15; step <= 15; ++step)
    sums = sums + Vec2{1.0 * step, 1} * (255 - page.at<uchar>(centre + along * step));
  return sums.x / sums.y;
}

void expect_crosses_between_markers(double marker_mm, const std::string& paper) {
  constexpr double kPixelsPerMm = 10;
  const Game game{.name = "A <b>test</b>", .units = {{.stands = {{.marker = 1, .marker_mm = marker_mm}}}}};
  const TestCards cards = test_cards_of(game, load_dictionary);
  const test::ScratchFolder folder;
  const auto pdf = folder.write("sheet.pdf", draw_test_sheet(game, load_dictionary, paper_size_mm(paper)));
  ASSERT_EQ(test::Process({"pdftoppm", "-gray", "-r", "254", pdf.string(), (folder / "page").string()})
                .wait()
                .status,
            0);
  EXPECT_FALSE(std::filesystem::exists(folder / "page-2.pgm"));
  const cv::Mat page = cv::imread((folder / "page-1.pgm").string(), cv::IMREAD_GRAYSCALE);
  const std::vector<DetectedMarker> found =
      detect_markers(page, load_dictionary(cards.dictionary), {.smallest_side_px = 60});
  ASSERT_EQ(found.size(), 8U);
  for (const std::array<int, 2>& ids : cards.markers) {
    const auto left = std::ranges::find(found, ids[0], &DetectedMarker::id);
    const auto right = std::ranges::find(found, ids[1], &DetectedMarker::id);
    ASSERT_TRUE(left != found.end() && right != found.end());
    const Vec2 left_px = centre_of(left->corners_px);
    const Vec2 right_px = centre_of(right->corners_px);
    EXPECT_LT(distance((right_px - left_px) / kPixelsPerMm, {2 * cards.reach_mm(), 0}), 0.15);
    EXPECT_NEAR((left->corners_px[1] - left->corners_px[0]).x / kPixelsPerMm, cards.marker_mm, 0.15);
    const Vec2 cross_px = (left_px + right_px) / 2;
    const cv::Point pixel(cvRound(cross_px.x), cvRound(cross_px.y));
    const Vec2 drawn_px{pixel.x + line_offset_px(page, pixel + cv::Point(0, 40), {1, 0}),
                        pixel.y + line_offset_px(page, pixel + cv::Point(40, 0), {0, 1})};
    EXPECT_LT(distance(drawn_px, cross_px) / kPixelsPerMm, 0.15);
  }
}

TEST(TestSheetPage, EachCrossIsMidwayBetweenItsMarkers) {
  expect_crosses_between_markers(12, "a4");
  expect_crosses_between_markers(50, "letter");
}

}  // namespace
}  // namespace vedette
