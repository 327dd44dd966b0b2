#pragma once

#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/geometry.h"

namespace vedette {

/// A marker as a lens shows it, in its own frame, where blur is close to separable. Lengths are in cells, and
/// whiteness runs from 0, the marker's black, to 1, its white.
struct BlurredMarker {
  cv::Mat1f cells;   ///< The whiteness of each cell, the border's too.
  double rim = 1;    ///< The whiteness all around it.
  Vec2 blur;         ///< Standard deviations, across and down.
  double slant = 0;  ///< The blur's covariance: a marker seen aslant has axes that are not square.
};

/// The whiteness at one point, and its derivatives.
struct MarkerPoint {
  float whiteness = 0;
  float by_across = 0;
  float by_down = 0;
  float by_blur_across = 0;
  float by_blur_down = 0;
  float by_slant = 0;
  float by_rim = 0;
};

/// The marker at the points of a square grid, by rows. `grid` is measured from the black square's top left.
std::vector<MarkerPoint> render(const BlurredMarker& marker, const std::vector<float>& grid);

/// The marker's cells, changed so as to explain `residuals`: what was seen on the grid, less its rendering.
cv::Mat1f cells_explaining(const cv::Mat1f& residuals, const BlurredMarker& marker,
                           const std::vector<float>& grid);

}  // namespace vedette
