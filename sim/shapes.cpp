#include "sim/shapes.h"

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

/// `square` runs from 0 to 1 across and down the black square.
bool is_black(const Print& print, Vec2 square) {
  if (square.x < 0 || square.x >= 1 || square.y < 0 || square.y >= 1) return false;
  const int column = static_cast<int>(square.x * (print.side + 2)) - 1;
  const int row = static_cast<int>(square.y * (print.side + 2)) - 1;
  const bool in_border = std::min(row, column) < 0 || std::max(row, column) >= print.side;
  return in_border || ((print.code >> (row * print.side + column)) & 1U) == 0;
}

bool is_inked(const Print& print, Vec2 square) {
  if (print.bleed == 0) return is_black(print, square);
  return std::ranges::any_of(std::array<Vec2, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}},
                             [&](Vec2 way) { return is_black(print, square + way * print.bleed); });
}

void meet(const Print& print, const Solid& shape, const LightRay& ray, Hit& nearest) {
  Hit hit = nearest;
  const std::optional<Vec2> share = meet(print.paper, shape, ray, hit);
  if (!share) return;
  const Vec2 from_corner = *share * (1 + 2 * print.rim);
  const Vec2 to_corner = (Vec2{1, 1} - *share) * (1 + 2 * print.rim);
  const auto& [left, top, right, bottom] = print.trimmed;
  if (from_corner.x < left || from_corner.y < top || to_corner.x < right || to_corner.y < bottom) return;
  nearest = {hit.steps, &shape, is_inked(print, from_corner - Vec2{print.rim, print.rim})};
}

void meet(const HillSurface& surface, const Solid& shape, const LightRay& ray, Hit& nearest) {
  constexpr double kGiveMm = 8;
  constexpr double kShortestStrideMm = 3;
  if (ray.step.z >= 0) return;
  const auto above_mm = [&](double steps) {
    return ray.at(steps).z - surface.height_mm(in_plan(ray.at(steps)));
  };
  const double steps_per_mm = 1 / length(ray.step);
  const double fastest_closing_mm = surface.steepest() * length(in_plan(ray.step)) - ray.step.z;
  const double last = std::min(-ray.origin_mm.z / ray.step.z, nearest.steps - kGiveMm * steps_per_mm);
  double steps = std::max(0.0, (surface.hill().height_mm + 0.01 - ray.origin_mm.z) / ray.step.z);
  for (double gap_mm = above_mm(steps); steps < last && gap_mm > 0;) {
    const double next =
        std::min(last, steps + std::max(gap_mm / fastest_closing_mm, kShortestStrideMm * steps_per_mm));
    const double next_gap_mm = above_mm(next);
    if (next_gap_mm < -1e-6) {
      nearest = {std::lerp(steps, next, gap_mm / (gap_mm - next_gap_mm)), &shape};
      return;
    }
    steps = next;
    gap_mm = std::max(next_gap_mm, 1e-9);
  }
}

void meet(const Plateau& plateau, const Solid& shape, const LightRay& ray, Hit& nearest) {
  const double steps = (plateau.over(in_plan(ray.origin_mm)).z - ray.origin_mm.z) /
                       (ray.step.z - dot(plateau.slope, in_plan(ray.step)));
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
  for (const Vec2 point : plateau.outline_mm) hull.push_back(plateau.over(point));
  return hull;
}

std::vector<Vec3> hull_of(const HillSurface& surface) {
  const RoundedHill& hill = surface.hill();
  std::vector<Vec3> hull = box_corners({}, {0, 0, hill.height_mm}, at_height(hill.radii_mm, 0));
  for (Vec3& corner : hull) corner = at_height(hill.pose.to_table(in_plan(corner)), corner.z);
  return hull;
}

void carry(Panel& panel, const Rigid3& new_from_old) {
  panel = {new_from_old * panel.corner_mm, new_from_old.rotate(panel.across_mm),
           new_from_old.rotate(panel.down_mm)};
}

void carry(Plateau& plateau, const Rigid3& new_from_old) {
  const Vec3 normal = new_from_old.rotate(at_height(plateau.slope * -1, 1));
  const Vec3 within_mm = new_from_old * plateau.over({});
  for (Vec2& point : plateau.outline_mm) point = in_plan(new_from_old * plateau.over(point));
  plateau.slope = in_plan(normal) / -normal.z;
  plateau.z_mm = within_mm.z - dot(plateau.slope, in_plan(within_mm));
}

/// How far a point is outside a stroke. `offset` is from the stroke's start.
double outside_mm(const Stroke& stroke, Vec2 offset) {
  const Vec2 axis = stroke.to_mm - stroke.from_mm;
  if (stroke.kind != Stroke::Kind::kPatch)
    return distance(offset, axis * nearest_share(axis, offset)) - stroke.radius_mm;
  const double length_mm = std::max(length(axis), 1e-9);
  return std::max(std::abs(cross(axis, offset)) / length_mm - stroke.radius_mm,
                  std::abs(dot(axis, offset) / length_mm - length_mm / 2) - length_mm / 2);
}

}  // namespace

Colour rgb(std::uint32_t hex) {
  const auto linear = [hex](int shift) { return std::pow(((hex >> shift) & 0xFFU) / 255.0F, 2.2F); };
  return {linear(0), linear(8), linear(16)};
}

void intersect(const Solid& shape, const LightRay& ray, Hit& nearest) {
  std::visit([&](const auto& geometry) { meet(geometry, shape, ray, nearest); }, shape.geometry);
}

void transform(Solid& shape, const Rigid3& new_from_old) {
  if (auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
    *capsule = {new_from_old * capsule->from_mm, new_from_old * capsule->to_mm, capsule->radius_mm};
  } else if (auto* panel = std::get_if<Panel>(&shape.geometry)) {
    carry(*panel, new_from_old);
  } else if (auto* print = std::get_if<Print>(&shape.geometry)) {
    carry(print->paper, new_from_old);
  } else {
    carry(std::get<Plateau>(shape.geometry), new_from_old);
  }
}

Vec3 normal_at(const Solid& shape, Vec3 point_mm) {
  Vec3 normal;
  if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
    const Vec3 axis = capsule->to_mm - capsule->from_mm;
    const Vec3 offset = point_mm - capsule->from_mm;
    normal = offset - axis * nearest_share(axis, offset);
  } else if (const auto* panel = std::get_if<Panel>(&shape.geometry)) {
    normal = cross(panel->across_mm, panel->down_mm);
  } else if (const auto* print = std::get_if<Print>(&shape.geometry)) {
    normal = cross(print->paper.across_mm, print->paper.down_mm);
    normal = at_height(in_plan(normal) / normal.z, 1);
  } else if (const auto* hill = std::get_if<HillSurface>(&shape.geometry)) {
    normal = at_height(hill->slope(in_plan(point_mm)) * -1, 1);
  } else {
    normal = at_height(std::get<Plateau>(shape.geometry).slope * -1, 1);
  }
  return normal * (1 / std::max(length(normal), 1e-9));
}

double coverage(const Stroke& stroke, Vec3 point_mm) {
  Vec2 offset = in_plan(point_mm) - stroke.from_mm;
  if (stroke.kind == Stroke::Kind::kShadow) {
    if (point_mm.z >= stroke.top_mm) return 0;
    offset = offset + kShadowSlope * point_mm.z;
  }
  const double ramp = std::clamp(0.5 - outside_mm(stroke, offset) / (2 * stroke.softness_mm), 0.0, 1.0);
  return ramp * ramp * (3 - 2 * ramp);
}

std::vector<Vec3> hull_mm(const Solid& shape) {
  return std::visit([](const auto& geometry) { return hull_of(geometry); }, shape.geometry);
}

std::vector<Vec3> hull_mm(const Stroke& stroke) {
  const double reach_mm =
      stroke.radius_mm + stroke.softness_mm * (stroke.kind == Stroke::Kind::kPatch ? 2 : 1);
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
    numbers.insert(numbers.end(), {print->rim, static_cast<double>(print->id), print->bleed});
    numbers.insert(numbers.end(), print->trimmed.begin(), print->trimmed.end());
  } else if (const auto* surface = std::get_if<HillSurface>(&shape.geometry)) {
    const RoundedHill& hill = surface->hill();
    numbers.insert(numbers.end(), {static_cast<double>(hill.profile), hill.lopsided.x, hill.lopsided.y});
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
