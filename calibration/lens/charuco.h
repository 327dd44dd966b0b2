#pragma once

#include <optional>
#include <vector>

#include "vision/detect.h"

namespace vedette {

/// A corner between a board's squares, to a pixel or so.
struct RoughCorner {
  int column = 0;
  int row = 0;
  Vec2 pixel;
  double clear_px = 0;  ///< How far around it, along the picture's axes, there are no edges but its own.
};

/// Where a ChArUco board's markers are. They fill the white squares row by row, from id 0.
struct CharucoLayout {
  cv::Size squares;
  /// Since OpenCV 4.6 the first square is black. Before, it was white if the number of rows was even.
  bool first_is_white = false;
  double marker_ratio = 0;  ///< A marker's side over a square's.
};

/// The layout, of a board with these squares either way round, that the markers seen in several photographs
/// agree with; empty if there is none.
std::optional<CharucoLayout> layout_of(const std::vector<std::vector<DetectedMarker>>& photographs,
                                       cv::Size squares);

/// The corners that lie between two of the markers.
std::vector<RoughCorner> charuco_corners(const std::vector<DetectedMarker>& markers,
                                         const CharucoLayout& layout);

}  // namespace vedette
