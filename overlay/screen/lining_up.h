#pragma once

#include <optional>

#include "model/drawing.h"
#include "overlay/paint/projection.h"
#include "overlay/screen/window.h"

namespace vedette {

/// Lining the projector up by hand: the player drags each corner of a grid to that corner of the table.
class LiningUp {
 public:
  explicit LiningUp(const Corners& corners) : corners_(corners) {}

  const Corners& corners() const { return corners_; }

  /// `fitted` is what the key 0 goes back to. A step that would fold the picture is ignored.
  void take(const Input& input, Vec2 picture_px, const Corners& fitted);
  /// The grid, the corners' handles, a box around each marker to check by, and the keys.
  void draw(Canvas& canvas, const Drawing& drawing) const;

 private:
  void take_key(const Input& input, Vec2 picture_px, const Corners& fitted);
  void shift_corner(Vec2 step);

  Corners corners_;
  std::size_t chosen_ = 0;
  std::optional<Vec2> pointer_;  ///< While the button is down.
};

/// What a new calibration is checked by: the table's edge, the hills' tops and a box around each marker.
void draw_outlines(Canvas& canvas, const PixelFromTable& pixel_from_table, const Drawing& drawing);

}  // namespace vedette
