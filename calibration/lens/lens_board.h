#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace vedette {

/// A printed board for calibrating a lens. Its size does not matter, only that its squares are square.
struct LensBoard {
  enum class Kind { kChessboard, kCharuco };

  Kind kind = Kind::kChessboard;
  /// Inner corners of a chessboard, or squares of a ChArUco board, either way round.
  cv::Size count;
  /// Of a ChArUco board's markers. If empty, it is told from the photographs.
  std::string dictionary;
  /// A marker's side over a square's. It is measured in any case, and this is checked against it.
  std::optional<double> marker_ratio;
};

/// The corners between a board's squares, as one photograph shows them.
struct BoardView {
  std::string name;
  std::vector<cv::Point3f> on_board;  ///< In squares; z is 0.
  std::vector<cv::Point2f> pixels;
};

struct BoardViews {
  cv::Size picture;
  std::vector<BoardView> views;
  std::vector<std::string> warnings;
};

/// Finds the board in each photograph, and warns of those that do not show it. Throws InputError if one
/// cannot be read, if they differ in size, or if none shows the board.
BoardViews find_board_views(const std::vector<std::filesystem::path>& photographs, const LensBoard& board);

}  // namespace vedette
