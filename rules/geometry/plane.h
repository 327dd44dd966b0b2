#pragma once

// Straight lines against outlines, with the tolerance that the rules ask for. These run thousands of times a
// frame, so they are plain predicates; Boost.Geometry's set operations rescale their input, which would move
// a point that lies exactly on a limit.

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "rules/geometry/segment.h"

namespace vedette {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();

/// Whatever is this near a limit is on it, and so inside it.
inline constexpr double kOnLimitMm = 1e-6;

/// A result is too close to call if it would change within this many sigmas.
inline constexpr double kSigmas = 2;

inline bool within(double length_mm, double limit_mm) { return length_mm <= limit_mm + kOnLimitMm; }
inline double length(const Segment& segment) { return distance(segment.from, segment.to); }
inline Segment reversed(const Segment& segment) { return {segment.to, segment.from}; }
inline Vec2 middle(const Segment& segment) { return (segment.from + segment.to) / 2; }
/// The square root of the sum of squares, without std::hypot's costly care for overflow.
inline double combined(double a, double b) { return std::sqrt(a * a + b * b); }

inline Vec2 nearest_on(const Segment& segment, Vec2 point) {
  const Vec2 step = segment.to - segment.from;
  const double along = dot(point - segment.from, step);
  if (along <= 0) return segment.from;
  const double squared = dot(step, step);
  return along >= squared ? segment.to : segment.from + step * (along / squared);
}

/// The smallest upright rectangle round some points.
struct Bounds {
  explicit Bounds(Vec2 point) : least(point), most(point) {}

  void include(Vec2 point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }

  Vec2 least;
  Vec2 most;
};

inline double distance(const Bounds& a, const Bounds& b) {
  return combined(std::max({0.0, a.least.x - b.most.x, b.least.x - a.most.x}),
                  std::max({0.0, a.least.y - b.most.y, b.least.y - a.most.y}));
}

struct Circle {
  Vec2 centre;
  double radius = 0;
};

/// A circle that holds all the points.
Circle circle_round(std::span<const Vec2> points);

/// A segment made ready for many tests.
struct Ray {
  explicit Ray(const Segment& line)
      : segment(line),
        length_mm(length(line)),
        heading(length_mm > 0 ? (line.to - line.from) / length_mm : Vec2{1, 0}) {}

  double along(Vec2 point) const { return dot(point - segment.from, heading); }
  double leftward(Vec2 point) const { return cross(heading, point - segment.from); }
  Vec2 at(double along_mm) const { return segment.from + heading * along_mm; }
  /// False only if the circle is surely farther than `slack_mm`.
  bool passes_near(const Circle& circle, double slack_mm) const {
    const double reach = circle.radius + slack_mm + kOnLimitMm;
    if (std::abs(leftward(circle.centre)) > reach) return false;
    const double ahead = along(circle.centre);
    return std::max(-ahead, ahead - length_mm) <= reach;
  }
  /// False only if the other segment is surely farther than `slack_mm`.
  bool passes_near(const Segment& other, double slack_mm) const {
    const double reach = slack_mm + kOnLimitMm;
    const double first = leftward(other.from);
    const double second = leftward(other.to);
    const double beside = std::max(std::min(first, second), -std::max(first, second));
    const double before = -std::max(along(other.from), along(other.to));
    const double beyond = std::min(along(other.from), along(other.to)) - length_mm;
    return std::max(beside, std::max(before, beyond)) <= reach;
  }

  Segment segment;
  double length_mm;
  Vec2 heading;  ///< A unit vector; any, if the segment is a point.
};

/// An outline or a line of terrain, or a unit's hull.
struct Shape {
  std::span<const Vec2> points;
  bool closed = true;

  std::size_t edge_count() const { return closed ? points.size() : points.size() - 1; }
  Segment edge(std::size_t index) const {
    return {points[index], points[index + 1 == points.size() ? 0 : index + 1]};
  }
};

/// Whether the two cross or touch.
bool meets(const Segment& a, const Segment& b);
/// Whether the segment crosses the shape, touches it or lies in it.
bool meets(const Ray& ray, const Shape& shape);

enum class Passage {
  kClear,    ///< It does not meet the shape.
  kThrough,  ///< It enters the shape and leaves it again.
  kUnsure,
};

/// A quick test of what a segment does, and would still do if it lay `slack_mm` away.
Passage passage_of(const Ray& ray, const Shape& shape, double slack_mm);

/// Where two segments cross, if they do so clearly and not by a touch.
std::optional<Vec2> crossing_point(const Segment& a, const Segment& b);
/// Likewise, one of the places where two shapes do. They may be the same shape.
std::optional<Vec2> crossing_point(const Shape& a, const Shape& b);
double distance_to_edge(const Shape& shape, Vec2 point);
/// Whether the point is in the outline, of either winding, or on it.
bool covers(std::span<const Vec2> outline, Vec2 point);

/// How often the segment passes from one side of an outline to the other. Grazing a corner, running along
/// an edge or ending on the outline is no crossing.
int count_crossings(const Ray& ray, const Shape& outline);

/// A part of a segment, in millimetres from its start.
struct Stretch {
  double from_mm = 0;
  double to_mm = 0;
};

/// The parts of the segment that lie in the shape or on it. They may overlap, and may be single points.
std::vector<Stretch> stretches_in(const Ray& ray, const Shape& shape);

}  // namespace vedette
