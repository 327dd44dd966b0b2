#pragma once

#include <cstdint>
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

/// For any whole number of quarter turns.
Orientation anticlockwise_by(std::int64_t quarter_turns);

/// What a camera says of its lens. Nought is for what it does not say.
struct FocalTags {
  double film_mm = 0;    ///< The focal length that would give the same view on 35 mm film.
  double sensor_px = 0;  ///< The focal length in the sensor's pixels.
  double digital_zoom = 0;
  cv::Size picture;  ///< As it was taken.
};

struct Exif {
  Orientation orientation = Orientation::kUpright;
  std::optional<TimeTaken> taken;
  FocalTags focal;
};

/// The tags of a whole JPEG, PNG or WebP file, or of a block that begins "Exif". Those that are missing or
/// senseless keep their defaults. A TIFF is turned by its own decoder.
Exif read_exif(std::string_view file);

/// As `Frame::focal`, for the picture that was decoded.
std::optional<double> focal_of(const FocalTags& tags, cv::Size picture);

/// Writes `stored` upright into `upright`, which must be another picture.
void turn_upright(const cv::Mat& stored, Orientation orientation, cv::Mat& upright);

/// The same, as a picture that may share the pixels of `stored`.
cv::Mat upright(const cv::Mat& stored, Orientation orientation);

}  // namespace vedette
