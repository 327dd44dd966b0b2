#pragma once

#include <string>
#include <vector>

#include "model/geometry.h"

namespace vedette {

/// How well a stand can be placed in one square of the table. 95% of errors are within these.
struct ErrorSquare {
  Vec2 centre_mm;
  bool seen = false;  ///< By any camera. If not, the rest means nothing.
  double error_mm = 0;
  double error_deg = 0;
  double marker_px = 0;  ///< Across the smallest marker, the narrow way.
  bool marker_is_small = false;
};

/// How good a set-up is, all over the table.
struct ErrorMap {
  Vec2 table_mm;
  Vec2 square_mm;
  std::vector<ErrorSquare> squares;
  std::vector<Vec2> cameras_mm;
  double seen_share = 0;
  double typical_mm = 0;  ///< The median of the squares that are seen.
  ErrorSquare worst;      ///< Of those.
  std::string verdict;    ///< These figures in a sentence.
  /// What to change, in a player's words, the most useful first. Empty if all is well.
  std::vector<std::string> advice;
};

}  // namespace vedette
