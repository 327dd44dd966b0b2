#pragma once

// Brings together the near parts of two long outlines, without trying every edge against every other.

#include <utility>

#include "rules/geometry/plane.h"

namespace vedette {

/// The edges of a shape from `first` up to `end`, which is not one of them.
struct EdgeRun {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
};

inline Bounds bounds_of(const Shape& shape, EdgeRun run) {
  Bounds bounds(shape.edge(run.end - 1).to);
  for (const Vec2 point : shape.points.subspan(run.first, run.size())) bounds.include(point);
  return bounds;
}

/// Calls `visit(run of a, run of b)` for short runs that between them hold every pair of edges within
/// `reach_mm()` of each other. The nearer come first, so a reach that shrinks spares most of the rest.
template <typename Reach, typename Visit>
void for_each_near_runs(const Shape& a, EdgeRun of_a, const Shape& b, EdgeRun of_b, const Reach& reach_mm,
                        const Visit& visit) {
  constexpr std::size_t kFewPairs = 256;
  if (of_a.size() * of_b.size() <= kFewPairs) return visit(of_a, of_b);
  const bool halve_a = of_a.size() > of_b.size();
  const Bounds kept = halve_a ? bounds_of(b, of_b) : bounds_of(a, of_a);
  const auto with_distance = [&](EdgeRun half) {
    return std::pair(half, distance(kept, bounds_of(halve_a ? a : b, half)));
  };
  const EdgeRun whole = halve_a ? of_a : of_b;
  const std::size_t cut = whole.first + whole.size() / 2;
  auto nearer = with_distance({whole.first, cut});
  auto farther = with_distance({cut, whole.end});
  if (farther.second < nearer.second) std::swap(nearer, farther);
  for (const auto& [half, distance_mm] : {nearer, farther}) {
    if (within(distance_mm, reach_mm()))
      for_each_near_runs(a, halve_a ? half : of_a, b, halve_a ? of_b : half, reach_mm, visit);
  }
}

}  // namespace vedette
