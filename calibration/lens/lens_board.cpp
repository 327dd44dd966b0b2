#include "calibration/lens/lens_board.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "calibration/lens/charuco.h"
#include "model/error.h"
#include "vision/detect.h"
#include "vision/dictionary_family.h"
#include "vision/opencv_aruco.h"
#include "vision/opencv_modules.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

/// Loads photographs, and refuses one of another size than the first.
class SameSizeLoader {
 public:
  cv::Mat load(const fs::path& path) {
    cv::Mat grey = load_grey(path);
    if (size_.empty()) {
      size_ = grey.size();
      first_ = path;
    }
    if (grey.size() != size_) {
      throw InputError(
          fmt::format("{} is {}x{} pixels but {} is {}x{}: take every photograph at the same size, with the "
                      "camera the same way up.",
                      path.string(), grey.cols, grey.rows, first_.string(), size_.width, size_.height));
    }
    return grey;
  }
  cv::Size size() const { return size_; }

 private:
  cv::Size size_;
  fs::path first_;
};

/// Where the edges within `reach_px` of a guess meet; empty if that is not near it.
std::optional<cv::Point2f> exact_corner(const cv::Mat& grey, cv::Point2f guess, double reach_px) {
  const int reach = std::clamp(static_cast<int>(reach_px), 2, 30);
  const cv::Rect with_room(reach + 2, reach + 2, grey.cols - 2 * reach - 5, grey.rows - 2 * reach - 5);
  if (!with_room.contains(guess)) return std::nullopt;
  std::vector<cv::Point2f> corner{guess};
  cv::cornerSubPix(grey, corner, {reach, reach}, {-1, -1},
                   {cv::TermCriteria::COUNT + cv::TermCriteria::EPS, 40, 0.002});
  if (cv::norm(corner[0] - guess) > std::max(2.0, 0.7 * reach)) return std::nullopt;
  return corner[0];
}

BoardView view_of(const fs::path& path, const cv::Mat& grey, const std::vector<RoughCorner>& corners) {
  BoardView view{path.string()};
  for (const RoughCorner& rough : corners) {
    const std::optional<cv::Point2f> pixel =
        exact_corner(grey, cv::Point2d(rough.pixel.x, rough.pixel.y), rough.clear_px);
    if (!pixel) continue;
    view.on_board.emplace_back(rough.column, rough.row, 0);
    view.pixels.push_back(*pixel);
  }
  return view;
}

/// All of a chessboard's inner corners, or none.
std::vector<RoughCorner> chessboard_corners(const cv::Mat& grey, cv::Size count) {
  constexpr double kSearchedPx = 1280;  // OpenCV's search is slow and unsure in larger pictures.
  constexpr int kSmallestPicturePx = 32;
  const double scale = std::min(1.0, kSearchedPx / std::max(grey.cols, grey.rows));
  if (std::min(grey.cols, grey.rows) * scale < kSmallestPicturePx) return {};
  cv::Mat searched;
  cv::resize(grey, searched, {}, scale, scale, cv::INTER_AREA);
  std::vector<cv::Point2f> found;
  if (!cv::findChessboardCorners(searched, count, found,
                                 cv::CALIB_CB_ADAPTIVE_THRESH | cv::CALIB_CB_FAST_CHECK) &&
      !cv::findChessboardCornersSB(searched, count, found)) {
    return {};
  }
  const auto pixel_at = [&](int column, int row) {
    const cv::Point2f point = found[row * count.width + column];
    return Vec2{point.x + 0.5, point.y + 0.5} / scale - Vec2{0.5, 0.5};
  };
  std::vector<RoughCorner> corners;
  for (int row = 0; row < count.height; ++row) {
    for (int column = 0; column < count.width; ++column) {
      const Vec2 pixel = pixel_at(column, row);
      const double square_px = std::min(distance(pixel, pixel_at(std::abs(column - 1), row)),
                                        distance(pixel, pixel_at(column, std::abs(row - 1))));
      corners.push_back({column, row, pixel, square_px / 4});
    }
  }
  return corners;
}

BoardViews chessboard_views(const std::vector<fs::path>& photographs, cv::Size count) {
  BoardViews found;
  SameSizeLoader loader;
  for (const fs::path& path : photographs) {
    const cv::Mat grey = loader.load(path);
    found.views.push_back(view_of(path, grey, chessboard_corners(grey, count)));
  }
  found.picture = loader.size();
  return found;
}

std::string chessboard_cure(const cv::Mat& grey, cv::Size count) {
  const cv::Size inner = count - cv::Size(1, 1);
  if (std::min(inner.width, inner.height) >= 3 && !chessboard_corners(grey, inner).empty()) {
    return fmt::format("count its inner corners, not its squares, and write --chessboard {}x{}", inner.width,
                       inner.height);
  }
  return "count its inner corners again, and keep all of it in view";
}

DetectOptions board_marker_search(const cv::Mat& grey) {
  return {.smallest_side_px = std::max(grey.cols, grey.rows) / 100.0};
}

/// The dictionary in view in the first photograph that shows any; the largest of its family, since the board
/// may be partly hidden there.
std::string dictionary_of_board(const std::vector<fs::path>& photographs) {
  constexpr std::size_t kMostTried = 4;
  for (std::size_t index = 0; index < std::min(photographs.size(), kMostTried); ++index) {
    const cv::Mat grey = load_grey(photographs[index]);
    if (const std::optional<std::string> name = dictionary_in_view(grey, board_marker_search(grey))) {
      return largest_of_family(*name);
    }
  }
  throw InputError(
      "The photographs show no markers: use a ChArUco board, or give --chessboard for a plain one.");
}

BoardViews charuco_views(const std::vector<fs::path>& photographs, const LensBoard& board) {
  const Dictionary dictionary =
      load_dictionary(board.dictionary.empty() ? dictionary_of_board(photographs) : board.dictionary);
  SameSizeLoader loader;
  std::vector<std::vector<DetectedMarker>> markers;
  for (const fs::path& path : photographs) {
    const cv::Mat grey = loader.load(path);
    markers.push_back(detect_markers(grey, dictionary, board_marker_search(grey)));
  }
  const std::optional<CharucoLayout> layout = layout_of(markers, board.count);
  if (!layout) return {};

  BoardViews found{loader.size()};
  if (board.marker_ratio && std::abs(*board.marker_ratio / layout->marker_ratio - 1) > 0.1) {
    found.warnings.push_back(
        fmt::format("The markers measure {:.2f} of a square, not {:.2f}; the measured size is used.",
                    layout->marker_ratio, *board.marker_ratio));
  }
  for (std::size_t index = 0; index < photographs.size(); ++index) {
    // Loaded again, since a hundred large photographs would not fit in memory.
    found.views.push_back(view_of(photographs[index], loader.load(photographs[index]),
                                  charuco_corners(markers[index], *layout)));
  }
  return found;
}

std::string charuco_cure(const std::vector<fs::path>& photographs, const LensBoard& board) {
  if (!board.dictionary.empty()) {
    const std::string seen = dictionary_of_board(photographs);
    if (load_dictionary(seen).codes.front() != load_dictionary(board.dictionary).codes.front()) {
      return fmt::format("its markers are from {}, so write that after --dictionary", seen);
    }
  }
  return "count its squares again, black and white, along both edges";
}

/// Enough corners to place the board, and not all in one line.
bool is_usable(const BoardView& view) {
  constexpr std::size_t kFewestCorners = 8;
  if (view.on_board.size() < kFewestCorners) return false;
  const cv::Point3f first = view.on_board.front();
  const cv::Point3f along = view.on_board.back() - first;
  return std::ranges::count_if(view.on_board,
                               [&](cv::Point3f point) { return along.cross(point - first).z != 0; }) >= 3;
}

}  // namespace

BoardViews find_board_views(const std::vector<fs::path>& photographs, const LensBoard& board) {
  CV_Assert(!photographs.empty());
  const bool is_charuco = board.kind == LensBoard::Kind::kCharuco;
  BoardViews found =
      is_charuco ? charuco_views(photographs, board) : chessboard_views(photographs, board.count);
  for (const BoardView& view : found.views) {
    if (!is_usable(view))
      found.warnings.push_back(
          fmt::format("{} does not show enough of the board, and is left out.", view.name));
  }
  std::erase_if(found.views, std::not_fn(is_usable));
  if (found.views.empty()) {
    throw InputError(fmt::format("No photograph shows a {}x{} {}: {}.", board.count.width, board.count.height,
                                 is_charuco ? "ChArUco board" : "chessboard",
                                 is_charuco ? charuco_cure(photographs, board)
                                            : chessboard_cure(load_grey(photographs.front()), board.count)));
  }
  return found;
}

}  // namespace vedette
