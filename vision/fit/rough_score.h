#pragma once

#include "model/dictionary.h"
#include "vision/fit/cell_chances.h"

namespace vedette {

/// A quick, cell by cell log likelihood of any code, good enough to choose which to weigh in full.
class RoughScore {
 public:
  RoughScore(const CellValues& shades, const CellChances& chances, int side);

  float operator()(Code code) const {
    float sum = 0;
    for (int first = 0; first < nibbles_; first += 4, code >>= 16) {
      sum += (sums_[first][code & 15U] + sums_[first + 1][(code >> 4) & 15U]) +
             (sums_[first + 2][(code >> 8) & 15U] + sums_[first + 3][(code >> 12) & 15U]);
    }
    return sum;
  }

  /// The pattern with the best score, whether or not it is in the dictionary.
  Code likeliest() const { return likeliest_; }
  /// The log of the summed likelihood of all patterns, relative to the likeliest.
  float log_patterns() const { return log_patterns_; }

 private:
  int nibbles_;                                 ///< A multiple of four.
  std::array<std::array<float, 16>, 16> sums_;  ///< For each four cells, the score of each of their patterns.
  Code likeliest_ = 0;
  float log_patterns_ = 0;
};

}  // namespace vedette
