#include "calibration/lens/charuco.h"

#include <algorithm>

#include "model/statistics.h"
#include "vision/detection/quad.h"

namespace vedette {
namespace {

/// Two markers that a layout puts in squares that touch at a corner.
struct Neighbours {
  cv::Point corner;   ///< In squares.
  Vec2 upper_tip_px;  ///< The markers' own corners that point at it.
  Vec2 lower_tip_px;
  /// Their size over a square's, if they really lie to each other as the layout says.
  std::optional<double> marker_ratio;
};

cv::Point square_of(int id, const CharucoLayout& layout) {
  const int width = layout.squares.width;
  const int in_first_row = (width + static_cast<int>(layout.first_is_white)) / 2;
  const int place = id % width;  // Any two rows hold `width` markers.
  const bool is_second_row = place >= in_first_row;
  const int first_column = layout.first_is_white == is_second_row ? 1 : 0;
  return {first_column + 2 * (is_second_row ? place - in_first_row : place),
          id / width * 2 + static_cast<int>(is_second_row)};
}

/// `rightwards` is 1 if `lower` should be to the right of `upper`, and -1 if to its left.
std::optional<double> ratio_between(const Quad& upper, const Quad& lower, int rightwards) {
  // The mean of both markers' axes cancels most of the perspective and distortion between them.
  Vec2 across, down;
  for (const Quad& quad : {upper, lower}) {
    across = across + (quad[1] + quad[2] - quad[0] - quad[3]) / 4;
    down = down + (quad[2] + quad[3] - quad[0] - quad[1]) / 4;
  }
  const Vec2 step = centre_of(lower) - centre_of(upper);
  const Vec2 sides = Vec2{cross(step, down) * rightwards, cross(across, step)} / cross(across, down);
  const bool is_diagonal = std::abs(sides.x - sides.y) < 0.2 * sides.y;
  if (!is_diagonal || sides.y < 1 || sides.y > 4) return std::nullopt;
  return 2 / (sides.x + sides.y);
}

std::vector<Neighbours> neighbours_among(const std::vector<DetectedMarker>& markers,
                                         const CharucoLayout& layout) {
  std::vector<Neighbours> pairs;
  for (const DetectedMarker& upper : markers) {
    const cv::Point square = square_of(upper.id, layout);
    for (const DetectedMarker& lower : markers) {
      const cv::Point step = square_of(lower.id, layout) - square;
      if (step.y != 1 || std::abs(step.x) != 1 || square.y + 1 >= layout.squares.height) continue;
      const bool is_right = step.x == 1;
      pairs.push_back({square + cv::Point(static_cast<int>(is_right), 1), upper.corners_px[is_right ? 2 : 3],
                       lower.corners_px[is_right ? 0 : 1],
                       ratio_between(upper.corners_px, lower.corners_px, step.x)});
    }
  }
  return pairs;
}

}  // namespace

std::optional<CharucoLayout> layout_of(const std::vector<std::vector<DetectedMarker>>& photographs,
                                       cv::Size squares) {
  const cv::Size turned(squares.height, squares.width);
  std::optional<CharucoLayout> best;
  double best_score = 0;
  for (CharucoLayout layout :
       {CharucoLayout{squares, false}, {squares, true}, {turned, false}, {turned, true}}) {
    std::vector<double> ratios;
    double misplaced = 0;
    for (const std::vector<DetectedMarker>& markers : photographs) {
      for (const Neighbours& pair : neighbours_among(markers, layout)) {
        if (pair.marker_ratio) {
          ratios.push_back(*pair.marker_ratio);
        } else {
          ++misplaced;
        }
      }
    }
    // A wrong layout still has most neighbours right; it shows only where the rows end.
    const double score = ratios.size() - 10 * misplaced;
    if (score <= best_score) continue;
    layout.marker_ratio = median_of(ratios);
    best = layout;
    best_score = score;
  }
  return best;
}

std::vector<RoughCorner> charuco_corners(const std::vector<DetectedMarker>& markers,
                                         const CharucoLayout& layout) {
  std::vector<RoughCorner> corners;
  for (const Neighbours& pair : neighbours_among(markers, layout)) {
    if (!pair.marker_ratio || std::abs(*pair.marker_ratio / layout.marker_ratio - 1) > 0.2) continue;
    const Vec2 half = (pair.lower_tip_px - pair.upper_tip_px) / 2;
    corners.push_back({pair.corner.x, pair.corner.y, pair.upper_tip_px + half,
                       0.8 * std::max(std::abs(half.x), std::abs(half.y))});
  }
  return corners;
}

}  // namespace vedette
