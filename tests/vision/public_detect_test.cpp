#include "tests/support/files.h"
#include "tests/vision/pasted_marker.h"
#include "vedette/detect.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {
namespace {

TEST(FindMarkers, ReadsPartOfAWiderPicture) {
  cv::Mat1b whole(200, 400, 128);
  const Corners corners = square_at({260, 90}, 60, 20);
  paste(whole, marker_cells(load_dictionary("5X5_100"), 42), corners);
  const cv::Mat1b part = whole.colRange(200, 330);

  const std::vector<MarkerInPicture> markers =
      find_markers(GreyPixels{part.data, part.cols, part.rows, part.step}, "5X5_100");
  ASSERT_EQ(markers.size(), 1);
  EXPECT_EQ(markers[0].id, 42);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    EXPECT_NEAR(markers[0].corners_px[i][0], corners[i].x - 200, 0.5);
    EXPECT_NEAR(markers[0].corners_px[i][1], corners[i].y, 0.5);
  }
}

TEST(FindMarkers, RefusesWhatIsNoPicture) {
  const cv::Mat1b picture(20, 20, 128);
  for (const GreyPixels& pixels : {GreyPixels{nullptr, 20, 20}, GreyPixels{picture.data, -1, 20},
                                   GreyPixels{picture.data, 20, 20, 10}}) {
    EXPECT_THAT(input_error_of([&] { find_markers(pixels); }), testing::HasSubstr("no picture"));
  }
}

}  // namespace
}  // namespace vedette::test
