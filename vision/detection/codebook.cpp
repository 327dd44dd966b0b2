#include "vision/detection/codebook.h"

#include <cmath>
#include <limits>

namespace vedette {
namespace {

int forgivable_cells_of(const Dictionary& dictionary) {
  constexpr double kMostChance = 5e-4;  // That a random pattern is so near to some code.
  const int cells = dictionary.side * dictionary.side;
  const double chance_each = std::ldexp(4.0 * dictionary.codes.size(), -cells);
  double patterns_at_distance = 1;
  double patterns_within = 1;
  for (int wrong = 1; wrong < cells; ++wrong) {
    patterns_at_distance *= static_cast<double>(cells - wrong + 1) / wrong;
    patterns_within += patterns_at_distance;
    if (patterns_within * chance_each > kMostChance) return wrong - 1;
  }
  return 0;
}

}  // namespace

Codebook::Codebook(const Dictionary& dictionary)
    : side_(dictionary.side), forgivable_cells_(forgivable_cells_of(dictionary)) {
  for (int id = 0; id < std::ssize(dictionary.codes); ++id) {
    Code code = dictionary.codes[id];
    for (int turns = 0; turns < 4; ++turns, code = turned_clockwise(code, side_)) {
      codes_.push_back({code, id, turns});
    }
  }
}

std::array<TurnedCode, 2> Codebook::nearest(const cv::Mat1f& whiteness) const {
  // What each row scores for every pattern it could have, so that a code costs one look-up a row.
  const Code row_patterns = Code{1} << side_;
  std::vector<float> row_scores(side_ * row_patterns, 0);
  for (int row = 0; row < side_; ++row) {
    float* scores = &row_scores[row * row_patterns];
    for (int column = 0; column < side_; ++column) {
      const int bit = 1 << column;
      for (int lower = 0; lower < bit; ++lower)
        scores[bit + lower] = scores[lower] + whiteness(row, column) - 0.5F;
    }
  }

  std::array<TurnedCode, 2> best;
  std::array<float, 2> best_scores{};
  best_scores.fill(std::numeric_limits<float>::lowest());
  for (const TurnedCode& turned : codes_) {
    float score = 0;
    for (int row = 0; row < side_; ++row) {
      score += row_scores[row * row_patterns + ((turned.code >> (row * side_)) & (row_patterns - 1))];
    }
    // A few markers look the same upside down; such a one is not its own rival.
    if (score <= best_scores[1] || (score == best_scores[0] && turned.code == best[0].code)) continue;
    best[1] = turned;
    best_scores[1] = score;
    if (score > best_scores[0]) {
      std::swap(best[0], best[1]);
      std::swap(best_scores[0], best_scores[1]);
    }
  }
  return best;
}

}  // namespace vedette
