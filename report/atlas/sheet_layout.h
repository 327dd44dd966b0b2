#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/game.h"

namespace vedette {

/// Where the table lies on a sheet of the atlas, between its title and its key.
struct SheetLayout {
  static constexpr double kWidth = 1000;
  static constexpr double kMargin = 16;
  static constexpr double kTitleHeight = 50;
  static constexpr double kKeyHeight = 66;

  explicit SheetLayout(const Table& table)
      : scale(std::min((kWidth - 2 * kMargin) / table.width_mm, kWidth / table.depth_mm)),
        extent{table.width_mm * scale, table.depth_mm * scale},
        corner{(kWidth - extent.x) / 2, kTitleHeight},
        size{kWidth, 2 * std::ceil((kTitleHeight + extent.y + kKeyHeight) / 2)} {}

  Vec2 at(Vec2 point_mm) const { return corner + Vec2{point_mm.x * scale, extent.y - point_mm.y * scale}; }
  std::vector<Vec2> at(std::span<const Vec2> points_mm) const {
    std::vector<Vec2> points;
    points.reserve(points_mm.size());
    for (const Vec2 point_mm : points_mm) points.push_back(at(point_mm));
    return points;
  }

  double scale;  ///< The sheet's units to a millimetre.
  Vec2 extent;   ///< Of the table.
  Vec2 corner;   ///< Its top left.
  Vec2 size;
};

}  // namespace vedette
