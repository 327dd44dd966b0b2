#pragma once

// How well a camera shows the markers: their size, focus and light.

#include <optional>
#include <span>
#include <string>

#include <opencv2/core/mat.hpp>

#include "model/dictionary.h"

namespace vedette {

class FramePyramid;
struct Warp;

/// Measured on the markers themselves, since a dark cloth or a snowy one says nothing of the exposure. Light
/// is linear, from 0 to 1.
struct PictureQuality {
  int markers = 0;       ///< How many were measured.
  double marker_px = 0;  ///< Across the black square, the narrow way. A quarter of them are smaller.
  double blur_px = 0;    ///< The standard deviation of an edge. A sharp camera's is 0.5 to 1.
  double paper = 0;      ///< The light of their white. A tenth of them are darker.
  double ink = 0;        ///< The light of their black over that of their white. A tenth of them are greyer.
  double burnt = 0;      ///< The share of a marker that is as white as the camera can show.
  double noise = 0;      ///< What the pattern leaves unexplained, as a share of white less black.
};

/// Fits the pattern of every marker that general detection finds in an 8-bit grey picture. Empty if there is
/// none.
std::optional<PictureQuality> measure_quality(const cv::Mat& grey, const Dictionary& dictionary);

/// Fits the pattern of one marker, which must lie within half a cell of `warp`. Empty if it does not fit.
std::optional<PictureQuality> marker_quality(const FramePyramid& pyramid, const Warp& warp,
                                             const Dictionary& dictionary, int id);

/// What the figures of single markers come to. Empty if there are none.
std::optional<PictureQuality> pooled(std::span<const PictureQuality> each);

/// Why the table markers cannot be found in this picture, with the cure, if it is all but black or white.
/// Otherwise empty.
std::string light_problem(const cv::Mat& grey);

}  // namespace vedette
