#pragma once

#include <optional>
#include <string_view>

#include "vision/frame.h"

namespace vedette {

/// EXIF's numbers for how a stored picture must be turned to stand upright.
enum class Orientation {
  kUpright = 1,
  kMirror,
  kHalfTurn,
  kFlip,
  kTranspose,
  kTurnClockwise,
  kTransverse,
  kTurnAnticlockwise
};

struct Exif {
  Orientation orientation = Orientation::kUpright;
  std::optional<TimeTaken> taken;
};

/// The tags of a whole JPEG, PNG or WebP file. Those that are missing or senseless keep their defaults. A
/// TIFF is turned by its own decoder.
Exif read_exif(std::string_view file);

/// Writes `stored` upright into `upright`, which must be another picture.
void turn_upright(const cv::Mat& stored, Orientation orientation, cv::Mat& upright);

/// The same, as a picture that may share the pixels of `stored`.
cv::Mat upright(const cv::Mat& stored, Orientation orientation);

}  // namespace vedette
