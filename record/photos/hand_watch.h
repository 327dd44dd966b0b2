#pragma once

#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/camera.h"
#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// Tells whether a hand is over the table in one camera's pictures. A hand moves; and one that rests is on an
/// arm, which comes in from an edge and was not there when the table was last clear.
class HandWatch {
 public:
  explicit HandWatch(Table table) : table_(std::move(table)) {}

  /// Call it before the first look, and whenever the camera has moved. `mirrored` pictures are flipped.
  void aim(const Camera& camera, bool mirrored);
  bool is_aimed() const { return !pixels_.empty(); }

  /// Call it a few times a second.
  bool is_clear(const cv::Mat& grey, const PoseFrame& poses);

 private:
  cv::Mat look_at(const cv::Mat& grey) const;
  cv::Mat stands_mask(const PoseFrame& poses) const;
  bool shows_an_arm(const cv::Mat& look, const cv::Mat& stands) const;

  Table table_;
  cv::Mat pixels_;  ///< The camera's pixel for each cell of a coarse grid over the table.
  cv::Mat rim_;     ///< The cells at the edge of what it sees of the table.
  cv::Mat last_look_;
  double stirred_s_ = 0;
  cv::Mat clear_look_;
  cv::Mat clear_stands_;
};

}  // namespace vedette
