#pragma once

#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/camera.h"
#include "model/game.h"
#include "model/poses.h"
#include "report/photos/light_change.h"

namespace vedette {

/// Tells whether a hand is over the table in one camera's pictures. A hand moves; and one that rests is on an
/// arm, which comes in from an edge and was not there when the table was last clear.
class HandWatch {
 public:
  explicit HandWatch(Table table) : table_(std::move(table)) {}

  /// Call it before each look; it costs nothing unless the camera has moved. `mirrored` pictures are flipped.
  void aim(const Camera& camera, bool mirrored);

  /// Call it a few times a second.
  bool is_clear(const cv::Mat& grey, const PoseFrame& poses);

 private:
  struct Look {
    cv::Mat cells;
    LineGreys lines;
  };

  Look look_at(const cv::Mat& grey) const;
  cv::Mat differences(const Look& look, const Look& earlier) const;
  cv::Mat stands_mask(const PoseFrame& poses) const;
  bool shows_an_arm(const Look& look, const cv::Mat& stands) const;

  Table table_;
  Camera camera_;
  bool mirrored_ = false;
  cv::Rect table_px_;  ///< The part of the picture that shows the table.
  cv::Mat pixels_;     ///< The camera's pixel for each cell of a coarse grid over the table.
  cv::Mat rim_;        ///< The cells at the edge of what it sees of the table.
  Look last_look_;
  double stirred_s_ = 0;
  Look clear_look_;
  cv::Mat clear_stands_;
};

}  // namespace vedette
