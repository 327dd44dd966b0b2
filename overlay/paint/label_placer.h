#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/geometry.h"

namespace vedette {

struct UprightBox {
  Vec2 low;
  Vec2 high;

  /// There must be a point.
  static UprightBox around(std::span<const Vec2> points, double margin = 0);
  bool overlaps(const UprightBox& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
};

/// Finds room for labels, first come first served, clear of each other and of the figures.
class LabelPlacer {
 public:
  /// Labels stay between (0, 0) and `extent`.
  explicit LabelPlacer(Vec2 extent) : extent_(extent) {}

  /// Keeps labels off the upright box around these points.
  void keep_clear(std::span<const Vec2> points, double margin = 0);
  /// The centre of a free box of this size, as near to `wanted` as it can be and at most `reach` away.
  std::optional<Vec2> place(Vec2 wanted, Vec2 size, double reach);

 private:
  Vec2 extent_;
  std::vector<UprightBox> taken_;
};

}  // namespace vedette
