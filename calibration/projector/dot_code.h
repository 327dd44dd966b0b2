#pragma once

// The dots that a projector shows, and the code in which each blinks its number.

#include <array>
#include <optional>

#include "model/projector.h"

namespace vedette {

/// Half of the dots are lit in each of these pictures, so that a camera's exposure stays as it is.
inline constexpr int kBlinks = 16;

/// How bright a dot was in each picture: 0 for unlit and 1 for lit.
using Blinks = std::array<double, kBlinks>;

/// A grid of dots over the whole picture. The four grids, 0 to 3, fall in each other's gaps.
class DotGrid {
 public:
  explicit DotGrid(int which);

  DotPattern all() const;
  /// Those that are lit in one of the pictures of the code.
  DotPattern blink(int picture) const;
  /// The dot that blinks so, even if one picture was wrong; empty if there is doubt.
  std::optional<Vec2> blinking(const Blinks& blinks) const;
  /// The dot that is clearly the nearest to a place in the picture.
  std::optional<Vec2> near(Vec2 share) const;

 private:
  Vec2 dot(int index) const;

  Vec2 offset_;  ///< Of a dot within its cell.
};

}  // namespace vedette
