#include "model/polyline.h"

#include <algorithm>
#include <limits>

namespace vedette {

double distance_to_line(Vec2 point, std::span<const Vec2> line, bool closed) {
  double nearest = std::numeric_limits<double>::infinity();
  for (std::size_t index = closed ? 0 : 1; index < line.size(); ++index) {
    const Vec2 from = line[(index + line.size() - 1) % line.size()];
    const Vec2 leg = line[index] - from;
    const double share = std::clamp(dot(point - from, leg) / std::max(dot(leg, leg), 1e-12), 0.0, 1.0);
    nearest = std::min(nearest, distance(point, from + leg * share));
  }
  return nearest;
}

}  // namespace vedette
