#pragma once

#include <span>

#include "rules/measuring/field.h"

namespace vedette {

/// What the terrain on a path costs a unit.
struct GroundCost {
  double extra_mm = 0;
  double whole_move = 1;  ///< The share of its move that the unit has.
  bool closed = false;
  bool bad_going = false;  ///< The path meets some, whatever it costs.

  /// The move over open ground that would take the unit `length_mm` here.
  double move_needed_mm(double length_mm) const { return (length_mm + extra_mm) / whole_move; }
};

/// `bodies` must hold at least those near the path. A bridge or a ford takes the place of what lies under it.
GroundCost ground_cost(const Field& field, std::span<const std::size_t> bodies, const Profile& mover,
                       const Ray& path, Reasons* why);

}  // namespace vedette
