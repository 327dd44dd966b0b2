#include "rules/geometry/plane.h"

#include <utility>

#include <boost/container/small_vector.hpp>

#include "rules/geometry/edge_runs.h"

namespace vedette {
namespace {

int side_of(double leftward_mm) { return leftward_mm > kOnLimitMm ? 1 : leftward_mm < -kOnLimitMm ? -1 : 0; }

/// Whether the ends of `other` lie clearly on opposite sides of the line through `line`.
bool straddles(const Segment& line, const Segment& other) {
  const Vec2 step = line.to - line.from;
  const double first = cross(step, other.from - line.from);
  const double second = cross(step, other.to - line.from);
  return first * second < 0 &&
         std::min(first * first, second * second) > kOnLimitMm * kOnLimitMm * dot(step, step);
}

bool lies_on(const Segment& segment, Vec2 point) {
  const Vec2 step = nearest_on(segment, point) - point;
  return dot(step, step) <= kOnLimitMm * kOnLimitMm;
}

/// Calls `visit(stretch, crosses)` for each place where a closed outline meets the endless line of the ray.
template <typename Visit>
void for_each_meeting(const Ray& ray, std::span<const Vec2> points, Visit visit) {
  const auto off_line = std::find_if(points.begin(), points.end(),
                                     [&](Vec2 point) { return side_of(ray.leftward(point)) != 0; });
  if (off_line == points.end()) return;
  std::size_t index = off_line - points.begin();
  Vec2 last = *off_line;
  double last_left = ray.leftward(last);
  Stretch run;
  bool on_line = false;
  for (std::size_t step = 0; step < points.size(); ++step) {
    index = index + 1 == points.size() ? 0 : index + 1;
    const Vec2 point = points[index];
    const double left = ray.leftward(point);
    if (side_of(left) == 0) {
      const double along = ray.along(point);
      run =
          on_line ? Stretch{std::min(run.from_mm, along), std::max(run.to_mm, along)} : Stretch{along, along};
      on_line = true;
      continue;
    }
    const bool crosses = left * last_left < 0;
    if (on_line) {
      visit(run, crosses);
    } else if (crosses) {
      const double along = ray.along(last + (point - last) * (last_left / (last_left - left)));
      visit(Stretch{along, along}, true);
    }
    on_line = false;
    last = point;
    last_left = left;
  }
}

bool overlaps(const Ray& ray, const Stretch& stretch) {
  return stretch.to_mm >= -kOnLimitMm && within(stretch.from_mm, ray.length_mm);
}

std::vector<Stretch> endless_stretches_in_area(const Ray& ray, const Shape& outline) {
  std::vector<Stretch> stretches;
  stretches.reserve(4);
  boost::container::small_vector<double, 8> crossings;
  for_each_meeting(ray, outline.points, [&](const Stretch& meeting, bool crosses) {
    stretches.push_back(meeting);
    if (crosses) crossings.push_back(meeting.from_mm);
  });
  std::sort(crossings.begin(), crossings.end());
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
    stretches.push_back({crossings[i], crossings[i + 1]});
  return stretches;
}

std::vector<Stretch> stretches_on_line(const Ray& ray, const Shape& line) {
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < line.edge_count(); ++i) {
    const Segment edge = line.edge(i);
    if (!meets(ray.segment, edge)) continue;
    const double first = ray.leftward(edge.from);
    const double second = ray.leftward(edge.to);
    if (side_of(first) == 0 && side_of(second) == 0) {
      stretches.push_back({std::min(ray.along(edge.from), ray.along(edge.to)),
                           std::max(ray.along(edge.from), ray.along(edge.to))});
    } else {
      const double along = ray.along(edge.from + (edge.to - edge.from) * (first / (first - second)));
      const double on_ray = std::clamp(along, 0.0, ray.length_mm);
      stretches.push_back({on_ray, on_ray});
    }
  }
  return stretches;
}

}  // namespace

Circle circle_round(std::span<const Vec2> points) {
  Bounds bounds(points.front());
  for (const Vec2 point : points) bounds.include(point);
  Circle circle{(bounds.least + bounds.most) / 2, 0};
  for (const Vec2 point : points) circle.radius = std::max(circle.radius, distance(point, circle.centre));
  return circle;
}

bool meets(const Segment& a, const Segment& b) {
  return (straddles(a, b) && straddles(b, a)) || lies_on(a, b.from) || lies_on(a, b.to) ||
         lies_on(b, a.from) || lies_on(b, a.to);
}

bool meets(const Ray& ray, const Shape& shape) {
  // An edge that crosses the line farther than this from the segment's ends needs no exact test.
  constexpr double kClearMm = 1;
  bool corner_on_line = false;
  bool starts_inside = false;
  double left = ray.leftward(shape.points.front());
  for (std::size_t i = 0; i < shape.edge_count(); ++i) {
    const Segment edge = shape.edge(i);
    const double last_left = std::exchange(left, ray.leftward(edge.to));
    const int sides = side_of(last_left) * side_of(left);
    if (sides > 0) continue;
    corner_on_line = corner_on_line || sides == 0;
    if (sides < 0) {
      const double along = ray.along(edge.from + (edge.to - edge.from) * (last_left / (last_left - left)));
      if (along >= 0 && along <= ray.length_mm) return true;
      starts_inside = starts_inside != (along < 0);
      if (along < -kClearMm || along > ray.length_mm + kClearMm) continue;
    }
    if (meets(ray.segment, edge)) return true;
  }
  return shape.closed && (corner_on_line ? encloses(shape.points, ray.segment.from) : starts_inside);
}

Passage passage_of(const Ray& ray, const Shape& shape, double slack_mm) {
  const auto seen = [&](Vec2 point) { return Vec2{ray.along(point), ray.leftward(point)}; };
  Bounds bounds(seen(shape.points.front()));
  for (const Vec2 point : shape.points.subspan(1)) bounds.include(seen(point));
  const double reach_mm = slack_mm + 2 * kOnLimitMm;
  const double astride_mm = std::min(-bounds.least.y, bounds.most.y);
  if (std::min({astride_mm, bounds.most.x, ray.length_mm - bounds.least.x}) < -reach_mm)
    return Passage::kClear;
  return std::min({astride_mm, bounds.least.x, ray.length_mm - bounds.most.x}) > reach_mm ? Passage::kThrough
                                                                                          : Passage::kUnsure;
}

std::optional<Vec2> crossing_point(const Segment& a, const Segment& b) {
  if (!straddles(a, b) || !straddles(b, a)) return std::nullopt;
  const Vec2 step = a.to - a.from;
  return a.from + step * (cross(b.from - a.from, b.to - b.from) / cross(step, b.to - b.from));
}

std::optional<Vec2> crossing_point(const Shape& a, const Shape& b) {
  std::optional<Vec2> found;
  const auto reach_mm = [&] { return found ? -1.0 : 0.0; };
  for_each_near_runs(a, {0, a.edge_count()}, b, {0, b.edge_count()}, reach_mm,
                     [&](EdgeRun of_a, EdgeRun of_b) {
                       for (std::size_t i = of_a.first; i < of_a.end; ++i) {
                         for (std::size_t j = of_b.first; j < of_b.end && !found; ++j)
                           found = crossing_point(a.edge(i), b.edge(j));
                       }
                     });
  return found;
}

double distance_to_edge(const Shape& shape, Vec2 point) {
  double least = kEndless;
  for (std::size_t i = 0; i < shape.edge_count(); ++i) {
    const Vec2 step = nearest_on(shape.edge(i), point) - point;
    least = std::min(least, dot(step, step));
  }
  return std::sqrt(least);
}

bool covers(std::span<const Vec2> outline, Vec2 point) {
  return encloses(outline, point) || within(distance_to_edge({outline}, point), 0);
}

int count_crossings(const Ray& ray, const Shape& outline) {
  int count = 0;
  for_each_meeting(ray, outline.points, [&](const Stretch& meeting, bool crosses) {
    if (crosses && !within(meeting.from_mm, 0) && !within(ray.length_mm, meeting.to_mm)) ++count;
  });
  return count;
}

std::vector<Stretch> stretches_in(const Ray& ray, const Shape& shape) {
  std::vector<Stretch> stretches =
      shape.closed ? endless_stretches_in_area(ray, shape) : stretches_on_line(ray, shape);
  std::erase_if(stretches, [&](const Stretch& stretch) { return !overlaps(ray, stretch); });
  for (Stretch& stretch : stretches) {
    stretch = {std::clamp(stretch.from_mm, 0.0, ray.length_mm),
               std::clamp(stretch.to_mm, 0.0, ray.length_mm)};
  }
  return stretches;
}

}  // namespace vedette
