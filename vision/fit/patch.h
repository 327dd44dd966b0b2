#pragma once

// A marker's straightened samples, and the loops that compare them with a model of its pattern, in the vector
// instructions that this processor turns out to have.

#include <array>

#include "vision/fit/picture_kernels.h"

namespace vedette {

inline constexpr int kMostCells = 9;     ///< Along a black square's side.
inline constexpr int kMostSamples = 64;  ///< Along a patch's side.

/// Where even the narrowest rim is white, over where the black square ends.
inline constexpr float kRimMiddle = 1.13F;

/// A value for each cell of the black square, by row and column.
using CellValues = std::array<std::array<float, kMostCells>, kMostCells>;

/// How a marker's ink and paper come out in a picture. With m the blurred pattern, 0 for ink and 1 for paper,
///   light = black + contrast * (m * (1 + slope_u * u + slope_v * v) + bend * m * (1 - m) - beyond the rim).
struct Appearance {
  float black = 0;
  float contrast = 1;
  float blur_px = 0.85F;
  float bend = 0;     ///< A camera's gamma that is not 2.2, and ink that has spread.
  float slope_u = 0;  ///< Uneven light, per cell.
  float slope_v = 0;
  float outside = 0.8F;  ///< How much darker than paper it is beyond the rim.
  /// Where the rim ends, over where the black square does: left, right, top, bottom. Rims are cut by hand, so
  /// their width says nothing of where the marker is.
  std::array<float, 4> rim{1.28F, 1.28F, 1.28F, 1.28F};
};

/// What a fit solves for. Each but the last is a small change; the last names the residual itself.
enum Term {
  kShiftU,
  kShiftV,
  kTurn,
  kScale,
  kBlack,
  kContrast,
  kBlur,
  kBend,
  kSlopeU,
  kSlopeV,
  kOutside,
  kRim,  // Four rims.
  kStretch = kRim + 4,
  kShear,
  kResidual,
  kTermCount
};

/// Weighted sums of products of the terms' fields. Only [i][j] with j <= i is filled.
using Moments = std::array<std::array<float, kTermCount>, kTermCount>;

/// Blurred cells along one axis of a patch.
struct Profiles {
  using Row = std::array<float, kMostSamples>;
  std::array<Row, kMostCells> share;   ///< Of each sample's light that comes from each cell.
  std::array<Row, kMostCells> slope;   ///< The share's derivative along the axis,
  std::array<Row, kMostCells> spread;  ///< and by the logarithm of the blur.
  std::array<Row, 2> beyond;           ///< The share from beyond the rim, at each end,
  std::array<Row, 2> beyond_slope;     ///< and its derivative outwards.
  /// The first cell with a share, and one past the last.
  std::array<std::pair<int, int>, kMostSamples> reach;
};

struct Patch {
  /// One value a sample, row by row. The padding keeps fields from sharing cache sets.
  using Field = std::array<float, std::size_t{kMostSamples} * kMostSamples + 48>;

  SampleGrid grid;  ///< Square, in cells from the marker's centre.
  int cells = 0;
  Profiles across;
  Profiles down;
  alignas(64) Field light;
  std::array<Field, kTermCount> terms;  ///< In units of the contrast.
  Field weight;
  Field scratch;
  Field hidden_chance;  ///< That something stands in front of the sample,
  Field lit_chance;     ///< and that a projector shines on it.

  int size() const { return grid.columns * grid.rows; }
};

/// Blurs `cells` cells, and a rim as in Appearance, by `blur_cells`, a standard deviation.
void make_profiles(const SampleGrid& grid, int cells, std::span<const float, 2> rim, float blur_cells,
                   Profiles& profiles);

/// Fills at least the first `count` of the `terms` for a pattern, whose `ink` is 1 for a black cell, and the
/// residual of `light` against it.
void render_terms(const CellValues& ink, const Appearance& look, int count, Patch& patch);

/// Fills `weight`, which falls away where the residual, or its neighbours', passes `tolerance`.
void weigh_samples(float tolerance, Patch& patch);

/// The moments of the first `count` terms and the residual.
void sum_moments(const Patch& patch, int count, Moments& moments);

/// The mean of a field over each blurred cell.
void cell_means(const Patch& patch, const Patch::Field& field, CellValues& means);

/// The sum, over the samples inside the black square, of the log likelihood of `light` given a pattern: each
/// sample is the pattern's with `noise`, or hidden, or lit.
float log_likelihood(const CellValues& ink, const Appearance& look, float noise, const Patch& patch);

}  // namespace vedette
