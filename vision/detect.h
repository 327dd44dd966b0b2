#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/dictionary.h"
#include "model/geometry.h"

namespace vedette {

struct DetectedMarker {
  int id = 0;
  /// The black square's corners, clockwise from its top left. (0, 0) is the centre of the top-left pixel.
  std::array<Vec2, 4> corners_px;
};

struct DetectOptions {
  /// Markers with a shorter side than this may be missed. At 10 the picture is not enlarged, at 20 it is
  /// halved, and so on, each step making the search four times cheaper. The default finds all that can be
  /// read.
  double smallest_side_px = 0;
};

/// Every marker of the dictionary in an 8-bit grey picture, by rising id. It needs no camera and no plane.
std::vector<DetectedMarker> detect_markers(const cv::Mat& grey, const Dictionary& dictionary,
                                           const DetectOptions& options = {});

/// The name of the dictionary that the markers in a picture most likely belong to; empty if it has none.
/// 4X4_50 is the start of 4X4_100, and so on: this is the smallest that holds them all.
std::optional<std::string> dictionary_in_view(const cv::Mat& grey, const DetectOptions& options = {});

}  // namespace vedette
