#pragma once

#include <cmath>
#include <numbers>
#include <span>

namespace vedette {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kMmPerInch = 25.4;

constexpr double radians(double angle_deg) { return angle_deg * kPi / 180; }
constexpr double degrees(double angle_rad) { return angle_rad * 180 / kPi; }

/// The same direction in [0, 360).
double wrap_heading_deg(double angle_deg);

/// The shortest turn from one heading to another, counter-clockwise positive, in [-180, 180].
inline double turn_deg(double from_deg, double to_deg) { return std::remainder(to_deg - from_deg, 360.0); }

/// A point or a step in a plane: millimetres on the table, or pixels in a picture.
struct Vec2 {
  double x = 0;
  double y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
constexpr Vec2 operator/(Vec2 a, double scale) { return {a.x / scale, a.y / scale}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` is counter-clockwise of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return length(a - b); }

/// The unit vector along a heading.
inline Vec2 direction(double heading_deg) {
  return {std::cos(radians(heading_deg)), std::sin(radians(heading_deg))};
}
/// The heading of a vector, in [0, 360).
inline double heading_of(Vec2 a) { return wrap_heading_deg(degrees(std::atan2(a.y, a.x))); }
/// `forward` turned a quarter clockwise.
constexpr Vec2 right_of(Vec2 forward) { return {forward.y, -forward.x}; }
/// A step as [right, forward] for one who faces along the unit vector `forward`.
constexpr Vec2 as_faced(Vec2 step, Vec2 forward) {
  return {dot(step, right_of(forward)), dot(step, forward)};
}

/// Whether a simple polygon, of either winding, holds the point.
bool encloses(std::span<const Vec2> outline, Vec2 point);

/// Where something lies on the table, and which way it faces.
struct Pose {
  Vec2 position_mm;
  double heading_deg = 0;
  friend bool operator==(const Pose&, const Pose&) = default;

  /// The table point that is `offset_mm` = [right, forward] from here.
  Vec2 to_table(Vec2 offset_mm) const {
    const Vec2 forward = direction(heading_deg);
    return position_mm + right_of(forward) * offset_mm.x + forward * offset_mm.y;
  }
};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
constexpr Vec3 at_height(Vec2 point, double z) { return {point.x, point.y, z}; }
constexpr Vec2 in_plan(Vec3 point) { return {point.x, point.y}; }

}  // namespace vedette
