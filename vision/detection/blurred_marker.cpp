#include "vision/detection/blurred_marker.h"

#include <algorithm>

#include <opencv2/core.hpp>

namespace vedette {
namespace {

constexpr int kMostCells = 12;  // A whole number of vectors.
using CellRow = cv::Vec<float, kMostCells>;

/// How much of each cell along one axis is blurred into one sample.
struct Spread {
  CellRow share;
  CellRow by_position;  ///< The derivatives of `share`.
  CellRow by_blur;
  float inside = 0;  ///< The sum of `share`.
};

/// A blurred edge is taken as a logistic curve, whose long tails suit real lenses.
std::vector<Spread> spreads_along(const std::vector<float>& grid, int cells, double blur_cells) {
  const auto blur = static_cast<float>(blur_cells);
  const float steepness = 1.7F / blur;
  std::vector<Spread> spreads(grid.size());
  for (std::size_t sample = 0; sample < spreads.size(); ++sample) {
    Spread& spread = spreads[sample];
    for (int edge = 0; edge <= cells; ++edge) {
      const float beyond = grid[sample] - edge;
      // Clamped, since products of far smaller tails are subnormal numbers, which are slow.
      const float step = 1 / (1 + std::exp(std::clamp(-steepness * beyond, -12.0F, 12.0F)));
      const float slope = steepness * step * (1 - step);
      for (const auto& [cell, sign] : {std::pair{edge, 1.0F}, {edge - 1, -1.0F}}) {
        if (cell < 0 || cell == cells) continue;
        spread.share[cell] += sign * step;
        spread.by_position[cell] += sign * slope;
        spread.by_blur[cell] -= sign * slope * beyond / blur;
        spread.inside += sign * step;
      }
    }
  }
  return spreads;
}

/// The matrix that turns samples along one axis into the cells that best explain them.
cv::Mat1f unblurring(const std::vector<Spread>& spreads, int cells, double damping) {
  cv::Mat1f blurring(static_cast<int>(spreads.size()), cells);
  for (int row = 0; row < blurring.rows; ++row) std::copy_n(spreads[row].share.val, cells, blurring[row]);
  cv::Mat1f solution;
  cv::solve(blurring.t() * blurring + cv::Mat1f::eye(cells, cells) * damping, blurring.t(), solution,
            cv::DECOMP_CHOLESKY);
  return solution;
}

/// As `Vec::dot`, in an order that the compiler can vectorise.
float product(const CellRow& first, const CellRow& second) {
  std::array<float, 4> sums{};
  for (int lane = 0; lane < 4; ++lane) {
    sums[lane] = first.val[lane] * second.val[lane] + first.val[lane + 4] * second.val[lane + 4] +
                 first.val[lane + 8] * second.val[lane + 8];
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

}  // namespace

std::vector<MarkerPoint> render(const BlurredMarker& marker, const std::vector<float>& grid) {
  const int cells = marker.cells.rows;
  CV_Assert(cells <= kMostCells);
  const auto rim = static_cast<float>(marker.rim);
  const auto slant = static_cast<float>(marker.slant);
  std::array<CellRow, kMostCells> less_rim;
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) less_rim[row][column] = marker.cells(row, column) - rim;
  }

  const std::vector<Spread> columns = spreads_along(grid, cells, marker.blur.x);
  std::vector<MarkerPoint> points;
  points.reserve(grid.size() * grid.size());
  for (const Spread& down : spreads_along(grid, cells, marker.blur.y)) {
    Spread line;  // The marker, blurred downwards into this row of the grid.
    for (int row = 0; row < cells; ++row) {
      line.share += less_rim[row] * down.share[row];
      line.by_position += less_rim[row] * down.by_position[row];
      line.by_blur += less_rim[row] * down.by_blur[row];
    }
    for (const Spread& across : columns) {
      const float by_slant = product(line.by_position, across.by_position);
      points.push_back({.whiteness = rim + product(line.share, across.share) + slant * by_slant,
                        .by_across = product(line.share, across.by_position),
                        .by_down = product(line.by_position, across.share),
                        .by_blur_across = product(line.share, across.by_blur),
                        .by_blur_down = product(line.by_blur, across.share),
                        .by_slant = by_slant,
                        .by_rim = 1 - across.inside * down.inside});
    }
  }
  return points;
}

cv::Mat1f cells_explaining(const cv::Mat1f& residuals, const BlurredMarker& marker,
                           const std::vector<float>& grid) {
  const int cells = marker.cells.rows;
  const double damping = 0.02 / (grid[1] - grid[0]);
  const auto undo = [&](double blur) { return unblurring(spreads_along(grid, cells, blur), cells, damping); };
  return cv::Mat1f(marker.cells + undo(marker.blur.y) * residuals * undo(marker.blur.x).t());
}

}  // namespace vedette
