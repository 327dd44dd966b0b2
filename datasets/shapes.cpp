#include "datasets/shapes.h"

#include <algorithm>
#include <optional>
#include <string_view>

namespace vedette {
namespace {

template <typename Vector>
double nearest_share(Vector along, Vector point) {
  const double squared = dot(along, along);
  return squared > 0 ? std::clamp(dot(point, along) / squared, 0.0, 1.0) : 0;
}

void meet(const Capsule& capsule, const Solid& shape, const LightRay& ray, Hit& nearest) {
  // Seen along the ray, a capsule is a thick line. Its outline comes out exactly, and its depth nearly.
  const double per_square = 1 / dot(ray.step, ray.step);
  const auto flattened = [&](Vec3 v) { return v - ray.step * (dot(v, ray.step) * per_square); };
  const Vec3 start = capsule.from_mm - ray.origin_mm;
  const Vec3 axis = capsule.to_mm - capsule.from_mm;
  const Vec3 centre = start + axis * nearest_share(flattened(axis), flattened(start) * -1);
  const Vec3 miss = flattened(centre);
  const double inside = capsule.radius_mm * capsule.radius_mm - dot(miss, miss);
  if (inside < 0) return;
  const double steps = dot(centre, ray.step) * per_square - std::sqrt(inside * per_square);
  if (steps > 0 && steps < nearest.steps) nearest = {steps, &shape};
}

/// Returns how far across and down the panel the ray meets it, if that is the nearest hit.
std::optional<Vec2> meet(const Panel& panel, const Solid& shape, const LightRay& ray, Hit& nearest) {
  const Vec3 normal = cross(panel.across_mm, panel.down_mm);
  const double steps = dot(panel.corner_mm - ray.origin_mm, normal) / dot(ray.step, normal);
  if (!(steps > 0 && steps < nearest.steps)) return std::nullopt;
  const Vec3 offset = ray.at(steps) - panel.corner_mm;
  const Vec2 share{dot(offset, panel.across_mm) / dot(panel.across_mm, panel.across_mm),
                   dot(offset, panel.down_mm) / dot(panel.down_mm, panel.down_mm)};
  if (share.x < 0 || share.x > 1 || share.y < 0 || share.y > 1) return std::nullopt;
  nearest = {steps, &shape};
  return share;
}

void meet(const Print& print, const Solid& shape, const LightRay& ray, Hit& nearest) {
  const std::optional<Vec2> share = meet(print.paper, shape, ray, nearest);
  if (!share) return;
  const Vec2 square = *share * (1 + 2 * print.rim) - Vec2{print.rim, print.rim};
  if (square.x < 0 || square.x >= 1 || square.y < 0 || square.y >= 1) return;
  const int column = static_cast<int>(square.x * (print.side + 2)) - 1;
  const int row = static_cast<int>(square.y * (print.side + 2)) - 1;
  const bool in_border = std::min(row, column) < 0 || std::max(row, column) >= print.side;
  nearest.on_toner = in_border || ((print.code >> (row * print.side + column)) & 1U) == 0;
}

void meet(const Plateau& plateau, const Solid& shape, const LightRay& ray, Hit& nearest) {
  const double steps = (plateau.z_mm - ray.origin_mm.z) / ray.step.z;
  if (steps > 0 && steps < nearest.steps && encloses(plateau.outline_mm, in_plan(ray.at(steps)))) {
    nearest = {steps, &shape};
  }
}

std::vector<Vec3> box_corners(Vec3 one, Vec3 other, Vec3 margin) {
  const Vec3 low =
      Vec3{std::min(one.x, other.x), std::min(one.y, other.y), std::min(one.z, other.z)} - margin;
  const Vec3 high = one + other - low;
  std::vector<Vec3> corners(8);
  for (int i = 0; i < 8; ++i) {
    corners[i] = {(i & 1) != 0 ? low.x : high.x, (i & 2) != 0 ? low.y : high.y,
                  (i & 4) != 0 ? low.z : high.z};
  }
  return corners;
}

std::vector<Vec3> hull_of(const Capsule& capsule) {
  return box_corners(capsule.from_mm, capsule.to_mm, Vec3{1, 1, 1} * capsule.radius_mm);
}

std::vector<Vec3> hull_of(const Panel& panel) {
  const auto [corner, across, down] = panel;
  return {corner, corner + across, corner + across + down, corner + down};
}

std::vector<Vec3> hull_of(const Print& print) { return hull_of(print.paper); }

std::vector<Vec3> hull_of(const Plateau& plateau) {
  std::vector<Vec3> hull;
  hull.reserve(plateau.outline_mm.size());
  for (const Vec2 point : plateau.outline_mm) hull.push_back(at_height(point, plateau.z_mm));
  return hull;
}

}  // namespace

Colour rgb(std::uint32_t hex) {
  const auto linear = [hex](int shift) { return std::pow(((hex >> shift) & 0xFFU) / 255.0F, 2.2F); };
  return {linear(0), linear(8), linear(16)};
}

void intersect(const Solid& shape, const LightRay& ray, Hit& nearest) {
  std::visit([&](const auto& geometry) { meet(geometry, shape, ray, nearest); }, shape.geometry);
}

Vec3 normal_at(const Solid& shape, Vec3 point_mm) {
  Vec3 normal{0, 0, 1};
  if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
    const Vec3 axis = capsule->to_mm - capsule->from_mm;
    const Vec3 offset = point_mm - capsule->from_mm;
    normal = offset - axis * nearest_share(axis, offset);
  } else if (const auto* panel = std::get_if<Panel>(&shape.geometry)) {
    normal = cross(panel->across_mm, panel->down_mm);
  }
  return normal * (1 / std::max(length(normal), 1e-9));
}

double coverage(const Stroke& stroke, Vec3 point_mm) {
  Vec2 offset = in_plan(point_mm) - stroke.from_mm;
  if (stroke.kind == Stroke::Kind::kShadow) {
    if (point_mm.z >= stroke.top_mm) return 0;
    offset = offset + kShadowSlope * point_mm.z;
  }
  const Vec2 axis = stroke.to_mm - stroke.from_mm;
  const double outside_mm = distance(offset, axis * nearest_share(axis, offset)) - stroke.radius_mm;
  const double ramp = std::clamp(0.5 - outside_mm / (2 * stroke.softness_mm), 0.0, 1.0);
  return ramp * ramp * (3 - 2 * ramp);
}

std::vector<Vec3> hull_mm(const Solid& shape) {
  return std::visit([](const auto& geometry) { return hull_of(geometry); }, shape.geometry);
}

std::vector<Vec3> hull_mm(const Stroke& stroke) {
  const double reach_mm = stroke.radius_mm + stroke.softness_mm;
  std::vector<Vec3> hull = box_corners(at_height(stroke.from_mm, 0), at_height(stroke.to_mm, stroke.top_mm),
                                       {reach_mm, reach_mm, 0});
  if (stroke.kind == Stroke::Kind::kShadow) {
    for (Vec3& corner : hull) corner = corner - at_height(kShadowSlope * corner.z, 0);
  }
  return hull;
}

std::size_t fingerprint(const Solid& shape) {
  std::vector<double> numbers{shape.colour[0], shape.colour[1], shape.colour[2],
                              static_cast<double>(shape.finish)};
  for (const Vec3 point : hull_mm(shape)) numbers.insert(numbers.end(), {point.x, point.y, point.z});
  if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
    numbers.insert(numbers.end(),
                   {capsule->from_mm.x, capsule->from_mm.y, capsule->from_mm.z, capsule->radius_mm});
  } else if (const auto* print = std::get_if<Print>(&shape.geometry)) {
    numbers.insert(numbers.end(), {print->rim, static_cast<double>(print->id)});
  }
  return fingerprint(numbers);
}

std::size_t fingerprint(const Stroke& stroke) {
  return fingerprint(std::vector<double>{static_cast<double>(stroke.kind), stroke.from_mm.x, stroke.from_mm.y,
                                         stroke.to_mm.x, stroke.to_mm.y, stroke.radius_mm, stroke.softness_mm,
                                         stroke.strength, stroke.top_mm, stroke.colour[0], stroke.colour[1],
                                         stroke.colour[2]});
}

std::size_t fingerprint(const std::vector<double>& numbers) {
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

}  // namespace vedette
