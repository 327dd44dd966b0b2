#include "vision/fit/rough_score.h"

namespace vedette {

RoughScore::RoughScore(const CellValues& shades, const CellChances& chances, int side)
    : nibbles_((side * side + 15) / 16 * 4) {
  constexpr float kLogOddsPerShade = 14;
  std::array<float, 64> for_white{};
  float patterns = 1;
  for (int row = 1, cell = 0; row <= side; ++row) {
    for (int column = 1; column <= side; ++column, ++cell) {
      const float plain = kLogOddsPerShade * (0.5F - shades[row][column]);
      // A dark cell may be hidden, and a light one may be lit.
      const float doubt = plain < 0 ? chances.hidden[row][column]
                                    : chances.lit[row][column] + 0.2F * chances.hidden[row][column];
      const float other_way = std::exp(-std::abs(plain)) * (1 - doubt) + doubt * 0.6F;
      for_white[cell] = std::copysign(std::log(other_way), plain);
      if (plain >= 0) likeliest_ |= Code{1} << cell;
      patterns *= 1 + other_way;
    }
  }
  log_patterns_ = std::log(patterns);
  for (int nibble = 0; nibble < nibbles_; ++nibble) {
    sums_[nibble][0] = 0;
    for (int bit = 0; bit < 4; ++bit) {
      for (int lower = 0; lower < 1 << bit; ++lower) {
        sums_[nibble][(1 << bit) + lower] = sums_[nibble][lower] + for_white[4 * nibble + bit];
      }
    }
  }
}

}  // namespace vedette
