#pragma once

#include <array>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/dictionary.h"

namespace vedette {

/// A marker's code as it looks after some quarter turns clockwise.
struct TurnedCode {
  Code code = 0;
  int id = 0;
  int turns = 0;
};

/// A dictionary, made ready for looking up what was seen.
class Codebook {
 public:
  explicit Codebook(const Dictionary& dictionary);

  int side() const { return side_; }
  /// How many cells may be wrong before a pattern of another dictionary, or of none, might pass for a code.
  int forgivable_cells() const { return forgivable_cells_; }
  /// The two codes most like `whiteness`, best first. It has a value from 0 (black) to 1 (white) per cell.
  std::array<TurnedCode, 2> nearest(const cv::Mat1f& whiteness) const;

 private:
  int side_;
  int forgivable_cells_;
  std::vector<TurnedCode> codes_;
};

}  // namespace vedette
