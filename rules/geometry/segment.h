#pragma once

#include "model/geometry.h"

namespace vedette {

/// A straight line between two points of the table.
struct Segment {
  Vec2 from;
  Vec2 to;
  friend bool operator==(const Segment&, const Segment&) = default;
};

}  // namespace vedette
