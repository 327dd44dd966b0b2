#pragma once

// What the rules ask of Boost.Geometry, which is slow to compile and so is kept to polygons.cpp.

#include <memory>
#include <span>
#include <vector>

#include "rules/geometry/plane.h"

namespace vedette {

/// Counter-clockwise, not closed.
std::vector<Vec2> convex_hull(std::span<const Vec2> points);

/// Finds the things near a place without looking at all the others.
class NearbyIndex {
 public:
  NearbyIndex();
  ~NearbyIndex();
  NearbyIndex(NearbyIndex&& other) noexcept;
  NearbyIndex& operator=(NearbyIndex&& other) noexcept;

  void insert(std::size_t id, const Circle& bounds);
  /// `bounds` must be those that it was inserted with.
  void remove(std::size_t id, const Circle& bounds);
  /// In rising order, everything whose bounds overlap the circle, and perhaps a little more.
  std::vector<std::size_t> near(const Circle& circle) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace vedette
