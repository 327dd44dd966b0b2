#pragma once

#include <optional>

#include "model/camera.h"
#include "vision/detection/quad.h"

namespace vedette {

/// Where a small flat square lies in a picture: the pixel of its point (u, v), to second order. For a marker
/// u and v count cells from its centre, u to the right and v away from its top edge.
struct Warp {
  Vec2 centre_px;
  Vec2 across_px;  ///< Per unit of u.
  Vec2 down_px;    ///< Per unit of v.
  Vec2 uu_px;      ///< Perspective and lens distortion: per u squared, per u v, and per v squared.
  Vec2 uv_px;
  Vec2 vv_px;

  /// The side of a square with the area of one cell.
  double cell_px() const { return std::sqrt(std::abs(cross(across_px, down_px))); }
  /// A step in the picture, in cells.
  Vec2 to_cells(Vec2 step_px) const {
    return Vec2{cross(step_px, down_px), cross(across_px, step_px)} / cross(across_px, down_px);
  }
  Vec2 at(double u, double v) const {
    return centre_px + across_px * u + down_px * v + uu_px * (u * u) + uv_px * (u * v) + vv_px * (v * v);
  }
  /// The same square, with its top edge taken to be this many quarter turns clockwise.
  Warp turned(int quarter_turns) const;
  /// The same square in a picture that has been halved `level` times.
  Warp at_level(int level) const;
};

/// A flat square anywhere in the table's frame.
struct SquareInSpace {
  Vec3 centre_mm;
  Vec3 across_mm;  ///< Per unit of u.
  Vec3 down_mm;
};

Warp warp_of(const Camera& camera, const SquareInSpace& square);
/// The warp of a black square of this many cells, from its corners as general detection gives them.
Warp warp_through(const Quad& corners_px, int cells);
/// The warp of a level square at `pose` and `z_mm`, whose top edge faces along the heading.
Warp warp_of(const Camera& camera, const Pose& pose, double z_mm, double cell_mm);

/// Where the top of a figure that stands at `foot_mm` appears, from its feet.
Vec2 lean_px(const Camera& camera, Vec3 foot_mm);

struct LevelSquare {
  Pose pose;
  double cell_mm = 0;
};

/// The inverse of `warp_of`; empty if the centre's ray never meets that level.
std::optional<LevelSquare> square_of(const Camera& camera, const Warp& warp, double z_mm);

}  // namespace vedette
