#include "model/geometry.h"

namespace vedette {

double wrap_heading_deg(double angle_deg) {
  const double wrapped = angle_deg - 360 * std::floor(angle_deg / 360);
  return wrapped < 360 ? wrapped : 0;  // A tiny negative angle rounds up to 360.
}

bool encloses(std::span<const Vec2> outline, Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 a = outline[i];
    const Vec2 b = outline[(i + 1) % outline.size()];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
      inside = !inside;
    }
  }
  return inside;
}

}  // namespace vedette
