#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "calibration/table_calibration.h"

namespace vedette {

/// What a projector has added to a picture of the table.
struct AddedLight {
  /// The logarithm of each pixel over what it was in the dark. The cloth's own pattern cancels in that, and
  /// the gammas of the camera and the projector only scale it.
  cv::Mat1f gain;
  cv::Mat1b lit;  ///< The pixels on the table where that is clearly more than noise.
};

struct SeenDot {
  Vec2 centre_px;  ///< As the calibration's camera counts pixels.
  cv::Point at;    ///< In an AddedLight.
  double gain = 0;
};

/// Finds projected dots in a camera's frames, whatever the room's light and the exposure do meanwhile.
class DotFinder {
 public:
  DotFinder(const TableCalibration& camera, const Table& table);

  /// Frames of the table with no pattern on it. This comes first.
  void set_dark(std::span<const cv::Mat> greys);
  /// In the mean of some frames.
  AddedLight added_light(std::span<const cv::Mat> greys) const;
  std::vector<SeenDot> dots_in(const AddedLight& light) const;

 private:
  cv::Mat1f mean_logarithm(std::span<const cv::Mat> greys) const;

  bool mirrored_;
  int shrink_;
  cv::Mat1b table_;
  cv::Mat1f dark_;
  cv::Mat1f dark_levels_;
};

}  // namespace vedette
