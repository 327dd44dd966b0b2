#pragma once

// The loops that touch a picture's pixels, in the vector instructions that this processor turns out to have.

#include <algorithm>
#include <cstdint>
#include <span>

#include "vision/fit/warp.h"

namespace vedette {

/// A grey picture that somebody else owns.
struct Plane {
  const std::uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  int stride = 0;

  const std::uint8_t* row(int y) const { return pixels + static_cast<std::ptrdiff_t>(y) * stride; }
};

struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;  ///< One past the last.
  int bottom = 0;
};

/// Writes the means of the 2x2 blocks of rows 2y and 2y + 1.
void halve_row(const Plane& plane, int y, std::uint8_t* out);

/// The share of the box's pixels that lie on an upright edge, or on a level one, whichever is less. An edge
/// is where pixels two apart differ by over `least` plus an eighth of the brighter.
float edge_share(const Plane& plane, const PixelBox& box, int least);

/// Evenly spaced points (u, v), both starting at `first`. `columns` is a multiple of 8.
struct SampleGrid {
  int columns = 0;
  int rows = 0;
  float first = 0;
  float step = 0;

  float at(int index) const { return first + step * static_cast<float>(index); }
  int nearest(float u) const {
    const float from_edge = (u - first) / step + 0.5F;
    return std::clamp(static_cast<int>(from_edge), 0, columns - 1);
  }
};

/// Bilinear samples of the grey levels, row by row. The picture's edge is repeated outwards.
void sample_grey(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out);
/// As `sample_grey`, in linear light from 0 to 1, where blur is a plain average.
void sample_light(const Plane& plane, const Warp& warp, const SampleGrid& grid, float* out);

/// How far each sample is above the mean of the 3x3 around it, in steps of `step` times that mean, and kept
/// within one step either way: so a line of light counts for no more than a rim does. Skips the outermost.
void sample_ridges(const float* grey, const SampleGrid& grid, float step, float* out);

/// Four samples a quarter turn apart about a centre, and what their sum adds to each of three filters.
struct RingTap {
  int offset = 0;
  int turned_offset = 0;
  float round = 0;
  float cosine = 0;
  float sine = 0;
};

/// Runs the three filters along `count` centres, a multiple of 16. A tap's offsets are added to `ahead` and
/// taken from `behind`, and the centres lie midway between those two. `strength` is round^2 (cosine^2 +
/// sine^2) where round is positive, and 0 elsewhere. Returns the greatest strength.
float filter_rings(const float* ahead, const float* behind, int count, std::span<const RingTap> taps,
                   float* strength, float* cosine, float* sine);

}  // namespace vedette
