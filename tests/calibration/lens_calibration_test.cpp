#include "calibration/lens/lens_calibration.h"

#include <opencv2/imgcodecs.hpp>

#include "tests/support/files.h"
#include "tests/vision/pasted_marker.h"
#include "vision/opencv_aruco.h"
#include "vision/opencv_modules.h"

namespace vedette::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

const Lens kLens{1280, 720, 1000, 1010, 650, 350, {-0.2, 0.05, 0.001, -0.001, 0}};

/// A board of 9 by 6 corners, turned by a rotation vector, with its middle at `place`, in squares.
BoardView view_of_board(const cv::Vec3d& turn, const cv::Vec3d& place, cv::RNG& random) {
  cv::Matx33d rotation;
  cv::Rodrigues(turn, rotation);
  BoardView view{"a view"};
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 9; ++column) {
      const cv::Vec3d point = rotation * cv::Vec3d(column - 4, row - 2.5, 0) + place;
      const Vec2 pixel = kLens.to_pixel(Vec2{point[0], point[1]} / point[2]);
      view.on_board.emplace_back(column, row, 0);
      view.pixels.emplace_back(pixel.x + random.gaussian(0.15), pixel.y + random.gaussian(0.15));
    }
  }
  return view;
}

/// Views all round the picture, tilted by `tilt_rad` and moved by `spread` squares.
BoardViews views_of_board(int count, double tilt_rad, double spread, int seed = 1, double base_tilt_rad = 0) {
  cv::RNG random(seed);
  BoardViews found{{kLens.width, kLens.height}};
  for (int index = 0; index < count; ++index) {
    const Vec2 way = direction(360.0 * index / count + 20);
    found.views.push_back(view_of_board({base_tilt_rad + tilt_rad * way.y, tilt_rad * way.x, 0},
                                        {spread * way.x, spread * way.y / 2, 15}, random));
  }
  return found;
}

std::string refusal_of(const BoardViews& found) {
  return input_error_of([&] { calibrate_lens(found); });
}

TEST(LensCalibration, RecoversTheLensWithinItsStatedSigmas) {
  constexpr int kRuns = 20;
  double squares = 0;
  for (int seed = 1; seed <= kRuns; ++seed) {
    const LensCalibration result = calibrate_lens(views_of_board(6, 0.5, 5, seed));
    EXPECT_NEAR(result.lens.distortion[0], kLens.distortion[0], 0.02);
    EXPECT_THAT(result.warnings, testing::IsEmpty());
    squares += std::pow((result.lens.fx - kLens.fx) / result.focal_sigma_px.x, 2) +
               std::pow((result.lens.cy - kLens.cy) / result.centre_sigma_px.y, 2);
  }
  EXPECT_NEAR(std::sqrt(squares / (2 * kRuns)), 1, 0.3);
}

TEST(LensCalibration, LeavesOutAStrayCornerAndABentBoard) {
  BoardViews found = views_of_board(10, 0.5, 5);
  found.views[0].pixels[20].x += 15;
  found.views[1].name = "bent.jpg";
  for (std::size_t corner = 0; corner < found.views[1].pixels.size(); ++corner)
    found.views[1].pixels[corner].y += 6 * std::sin(corner % 9);
  const LensCalibration result = calibrate_lens(found);
  EXPECT_EQ(result.views, 9);
  EXPECT_NEAR(result.lens.fx, kLens.fx, 3);
  EXPECT_LT(result.lens.rms_px, 0.25);
  EXPECT_THAT(result.warnings, Contains(HasSubstr("bent.jpg does not fit")));
}

TEST(LensCalibration, WarnsOfLittleTiltAndOfUnseenCorners) {
  EXPECT_THAT(calibrate_lens(views_of_board(6, 0.08, 5)).warnings,
              Contains(HasSubstr("fix the focal length only to")));
  EXPECT_THAT(calibrate_lens(views_of_board(6, 0.5, 0)).warnings,
              Contains(HasSubstr("of the way to the picture's corners")));
}

TEST(LensCalibration, RefusesWhatCannotBeTrusted) {
  EXPECT_THAT(refusal_of(views_of_board(2, 0.5, 5)), HasSubstr("Too few photographs"));
  EXPECT_THAT(refusal_of(views_of_board(10, 0.02, 0.2, 1, 0.5)), HasSubstr("nearly the same"));
  for (int seed = 1; seed <= 3; ++seed) {
    EXPECT_THAT(refusal_of(views_of_board(10, 0, 5, seed)), HasSubstr("tilt the board"))
        << "Square on, seed " << seed;
  }
  BoardViews shaken = views_of_board(6, 0.5, 5);
  cv::RNG random(1);
  for (BoardView& view : shaken.views) {
    for (cv::Point2f& pixel : view.pixels) pixel += cv::Point2f(random.gaussian(3), random.gaussian(3));
  }
  EXPECT_THAT(refusal_of(shaken), HasSubstr("No lens explains"));
}

/// A board with 4X4 markers of 6 pixels in squares of 10, or without any.
cv::Mat1b printed_board(cv::Size squares, bool first_is_white, bool has_markers) {
  const Dictionary dictionary = load_dictionary("4X4_50");
  cv::Mat1b board(squares * 10, 0);
  int id = 0;
  for (int row = 0; row < squares.height; ++row) {
    for (int column = (row + static_cast<int>(!first_is_white)) % 2; column < squares.width; column += 2) {
      board(cv::Rect(10 * column, 10 * row, 10, 10)) = 255;
      if (has_markers)
        marker_cells(dictionary, id++).copyTo(board(cv::Rect(10 * column + 2, 10 * row + 2, 6, 6)));
    }
  }
  return board;
}

/// Photographs a board, and expects its every inner corner to be found where it is.
void expect_corners_found(cv::Size squares, bool first_is_white, const LensBoard& told) {
  const Corners outline{{{70.3, 50.2}, {410.6, 72.1}, {395.2, 330.7}, {55.9, 300.4}}};
  cv::Mat1b scene(380, 470, uchar{120});
  paste(scene, printed_board(squares, first_is_white, told.kind == LensBoard::Kind::kCharuco), outline, 3);
  const ScratchFolder folder;
  cv::imwrite((folder / "board.png").string(), photographed(scene, 0.8, 1));
  cv::imwrite((folder / "wall.png").string(), cv::Mat1b(scene.size(), 120));
  const BoardViews found = find_board_views({folder / "wall.png", folder / "board.png"}, told);
  EXPECT_THAT(found.warnings, testing::ElementsAre(HasSubstr("wall.png does not show")));

  std::vector<cv::Point2f> to, truth;
  for (const Vec2 corner : outline) to.emplace_back(corner.x, corner.y);
  for (int row = 1; row < squares.height; ++row) {
    for (int column = 1; column < squares.width; ++column)
      truth.emplace_back(1.0 * column / squares.width, 1.0 * row / squares.height);
  }
  cv::perspectiveTransform(
      truth, truth,
      cv::getPerspectiveTransform(std::vector<cv::Point2f>{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, to));
  const BoardView& view = found.views.at(0);
  ASSERT_EQ(view.pixels.size(), truth.size());
  for (const cv::Point2f corner : truth) {
    EXPECT_TRUE(std::ranges::any_of(view.pixels, [&](cv::Point2f pixel) {
      return cv::norm(pixel - corner) < 0.3;
    })) << corner;
  }
}

TEST(LensBoard, FindsAChessboardsCorners) {
  expect_corners_found({8, 7}, false, {LensBoard::Kind::kChessboard, {7, 6}});
}

TEST(LensBoard, FindsACharucoBoardInEitherLayoutCountedEitherWay) {
  for (const cv::Size squares : {cv::Size(6, 4), {7, 4}, {6, 5}}) {
    expect_corners_found(squares, false, {LensBoard::Kind::kCharuco, squares, "", 0.6});
    expect_corners_found(squares, true,
                         {LensBoard::Kind::kCharuco, {squares.height, squares.width}, "4X4_50"});
  }
}

}  // namespace
}  // namespace vedette::test
