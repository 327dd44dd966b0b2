#pragma once

#include <string_view>
#include <vector>

#include "model/poses.h"
#include "sim/renderer.h"

namespace vedette {

/// A short film of a small battle, as a 1080p webcam over the table would see it.
class DemoBattle {
 public:
  static constexpr int kFrameCount = 120;
  static constexpr double kFramesPerSecond = 10;

  /// The text of datasets/games/the-ford.json.
  static std::string_view game_file();

  /// `dictionary` is the one that the game file names.
  explicit DemoBattle(Dictionary dictionary, bool colour = false);

  /// An 8-bit picture. Frames are quickest in order.
  cv::Mat frame(int index);

  /// For tests only: a frame with its truth, and what the hand really does.
  Shot shot(int index);
  std::vector<Move> true_moves() const;

 private:
  Scene scene_;
  Renderer renderer_;
};

}  // namespace vedette
