#include "model/outlines.h"

#include <algorithm>

namespace vedette {

std::vector<Vec2> rectangle(Vec2 corner, Vec2 size) {
  return {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}};
}

std::vector<Vec2> arc_points(Vec2 centre, double radius, double from_deg, double to_deg) {
  constexpr double kStepDeg = 3;  // The chords then stray by under 0.4 mm in a metre.
  const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(to_deg - from_deg) / kStepDeg)));
  std::vector<Vec2> points;
  for (int step = 0; step <= steps; ++step) {
    points.push_back(centre + direction(from_deg + (to_deg - from_deg) * step / steps) * radius);
  }
  return points;
}

std::vector<Vec2> arrowhead(Vec2 from, Vec2 tip, double size) {
  const Pose head{tip, heading_of(tip - from)};
  return {tip, head.to_table({size * 0.45, -size}), head.to_table({-size * 0.45, -size})};
}

Vec2 centre_of(std::span<const Vec2> points) {
  Vec2 sum;
  for (const Vec2 point : points) sum = sum + point;
  return points.empty() ? sum : sum / static_cast<double>(points.size());
}

double signed_area(std::span<const Vec2> outline) {
  double twice = 0;
  for (std::size_t i = 0; i < outline.size(); ++i)
    twice += cross(outline[i], outline[(i + 1) % outline.size()]);
  return twice / 2;
}

std::vector<Vec2> grown(std::span<const Vec2> outline, double margin_mm) {
  // Each chord strays from its circle by about a third of a millimetre.
  const double step_deg = degrees(std::sqrt(2.7 / std::clamp(margin_mm, 1.0, 3000.0)));
  std::vector<Vec2> wider;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const Vec2 corner = outline[index];
    const double from_deg = heading_of(corner - outline[(index + outline.size() - 1) % outline.size()]) - 90;
    const double bend_deg =
        turn_deg(from_deg, heading_of(outline[(index + 1) % outline.size()] - corner) - 90);
    const int steps = std::max(1, static_cast<int>(std::ceil(bend_deg / step_deg)));
    for (int step = 0; step <= steps; ++step) {
      wider.push_back(corner + direction(from_deg + bend_deg * step / steps) * margin_mm);
    }
  }
  return wider;
}

std::vector<Vec2> spread_out(std::span<const Vec2> corners, double margin_mm) {
  const Vec2 centre = centre_of(corners);
  std::vector<Vec2> wider;
  wider.reserve(corners.size());
  for (const Vec2 corner : corners) {
    wider.push_back(corner + direction(heading_of(corner - centre)) * (margin_mm * std::numbers::sqrt2));
  }
  return wider;
}

}  // namespace vedette
