#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/geometry.h"

namespace vedette {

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
  struct Box {
    Vec2 low;
    Vec2 high;
  };
  bool is_free(const Box& box) const;

  Vec2 extent_;
  std::vector<Box> taken_;
};

}  // namespace vedette
