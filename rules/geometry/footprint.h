#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rules/counted_stands.h"
#include "rules/geometry/aspect.h"
#include "rules/geometry/plane.h"

namespace vedette {

/// One stand where it lies: a rectangle, its core, and all that is within `rounding_mm` of that. A disc's
/// core is a point, so distances to it are exact.
struct Base {
  Base(const Stand& stand, const Pose& pose);

  Vec2 nearest_of_core(Vec2 point) const {
    const Vec2 right = right_of(forward);
    const Vec2 step = point - centre;
    return centre + right * std::clamp(dot(step, right), -half_width_mm, half_width_mm) +
           forward * std::clamp(dot(step, forward), -half_depth_mm, half_depth_mm);
  }
  /// The point of the base that is nearest to `point`: itself, if it is on the base.
  Vec2 nearest(Vec2 point) const {
    const Vec2 core = nearest_of_core(point);
    if (rounding_mm == 0) return core;
    return core + (point - core) * (rounding_mm / std::max(rounding_mm, distance(point, core)));
  }
  /// Its edge. That of a round base is a polygon, short by about a thousandth of the radius at most.
  Shape shape() const { return {rounding_mm == 0 ? std::span<const Vec2>(corners) : rim}; }

  Vec2 centre;
  Vec2 forward;
  double rounding_mm;
  double half_width_mm;  ///< Of the core, as are the next and `corners`.
  double half_depth_mm;
  double radius_mm;  ///< Of a circle that holds the base.
  std::array<Vec2, 4> corners;
  std::vector<Vec2> rim;  ///< Empty unless it is round.
  /// Of a stand that is drawn up: its own sigma any way, and what it has besides along its row. Else 0.
  double drawn_sigma_mm = 0;
  Vec2 slide_mm;
};

/// The ground that a unit's stands cover, and the lines that the rules measure from.
struct Footprint {
  std::vector<Base> bases;
  int stands = 0;  ///< As the rules count them: a tray is several.
  Vec2 centre;     ///< Of the stands, weighted by area.
  Vec2 forward;    ///< The unit vector of its facing.
  Segment front;   ///< From its left end to its right.
  Vec2 centre_front;
  double frontage_mm = 0;
  double depth_mm = 0;
  std::vector<Vec2> hull;
  Circle bounds;

  // A unit is taken to be no surer than its least sure stand.
  double sigma_mm = 0;  ///< Its own, which is all that counts against another unit.
  double sigma_rad = 0;
  double corner_sigma_mm = 0;  ///< Of a stand's corner, which an error of heading moves too.
  double shared_sigma_mm = 0;  ///< What it shares with the units about it, but not with the terrain.
  double sigma_scale = 0;
  // The same without its drawn-up stands, for what is measured to a part of it where they have no say.
  double marked_sigma_mm = 0;
  double marked_sigma_rad = 0;
  double marked_corner_sigma_mm = 0;
  bool has_drawn_up = false;

  double corner_sigma_on_ground_mm() const { return combined(corner_sigma_mm, shared_sigma_mm); }

  /// A point as [right, forward] from the centre front.
  Vec2 seen_from_front(Vec2 point) const { return as_faced(point - centre_front, forward); }
};

/// The footprint of one or more stands. Headings whose mean vector is shorter than `least_agreement` cancel,
/// and the first stand's is taken.
Footprint make_footprint(std::span<const CountedStand> stands, double least_agreement);

/// The same ground, facing another way: a ship as its broadside has it.
Footprint turned(Footprint footprint, double leftward_deg);
/// One of a footprint's bases by itself.
Footprint footprint_of_base(const Footprint& whole, const Base& base);
/// The gap between two bases.
double gap_between(const Base& one, const Base& other);
/// The widest gap that must be stepped over to go from any base to any other.
double widest_gap_mm(const Footprint& footprint);

/// The sigma that the table's scale gives a length between two units.
inline double scale_sigma_mm(const Footprint& one, const Footprint& other, double length_mm) {
  return std::max(one.sigma_scale, other.sigma_scale) * std::max(length_mm, 0.0);
}

/// The sigma that a unit's drawn-up stands give its distance from a point: 0 if none of them could be the
/// nearest. With a unit vector `along`, only errors that way count in full.
double drawn_sigma_mm(const Footprint& unit, Vec2 point, std::optional<Vec2> along = std::nullopt);

/// The whole sigma of the gap between two units, by the stands that could be the nearest.
double sigma_of_gap_mm(const Footprint& one, const Footprint& other, double gap_mm);

/// The whole sigma of a unit's move. Its drawn-up stands are out alike before and after.
inline double sigma_of_move_mm(const Footprint& unit, double length_mm) {
  return combined(combined(unit.marked_corner_sigma_mm, unit.marked_corner_sigma_mm),
                  scale_sigma_mm(unit, unit, length_mm));
}

/// The most that the sigma of a length between the edges of two units can be.
inline double length_sigma_mm(const Footprint& one, const Footprint& other, double length_mm) {
  return combined(combined(one.corner_sigma_mm, other.corner_sigma_mm),
                  scale_sigma_mm(one, other, length_mm));
}

/// The ground that opens out on each side of straight ahead.
struct Arc {
  Arc() = default;
  Arc(double half, double half_width) : half_deg(half), edge(direction(half)), half_width_mm(half_width) {}

  /// How far a point, as [right, forward] from the centre front, is outside it; negative inside.
  double outside_mm(Vec2 seen) const {
    const double beside_mm = (std::abs(seen.x) - half_width_mm) * edge.x - seen.y * edge.y;
    return half_width_mm > 0 ? std::max(beside_mm, -seen.y) : beside_mm;
  }
  /// Where its left edge starts and which way it runs, for a `side` of 1; its right edge for -1.
  Segment edge_of(const Footprint& unit, double side) const {
    const Vec2 left = right_of(unit.forward) * -side;
    const Vec2 start = unit.centre_front + left * half_width_mm;
    return {start, start + unit.forward * edge.x + left * edge.y};
  }

  double half_deg = 0;  ///< 180 is all round.
  Vec2 edge{1, 0};      ///< The cosine and sine of that.
  /// Its edges start this far to each side of the centre front. Unless that is 0, `half_deg` is under 90.
  double half_width_mm = 0;
};

inline bool is_in_arc(const Footprint& unit, const Arc& arc, Vec2 point) {
  return within(arc.outside_mm(unit.seen_from_front(point)), 0);
}

struct NearestPart {
  Vec2 point;
  const Base* base = nullptr;
};

NearestPart nearest_part(const Footprint& footprint, Vec2 point);
/// The least distance from a footprint to a shape; 0 if they overlap. Beyond `limit_mm` it is not exact.
double distance_to(const Footprint& footprint, const Shape& shape, double limit_mm);

/// How far something is outside a limit; negative inside it.
struct Margin {
  double outside_mm = 0;
  double sigma_mm = 0;

  bool inside() const { return within(outside_mm, 0); }
};

inline constexpr double kExactWithinMm = 10;
/// How near the target comes to an arc. More than kExactWithinMm from the limit, and more
/// than two sigmas, it is only rough.
Margin arc_margin(const Footprint& shooter, const Arc& arc, const Footprint& target);
/// How near the endless line along the target's front comes to crossing the shooter's front.
Margin enfilade_margin(const Footprint& shooter, const Footprint& target);
/// How far the outer end of the front travels as the unit pivots until part of the target is straight ahead.
double wheel_mm(const Footprint& charger, const Footprint& target);

/// The quarter that a point is in, and the next nearest.
struct Quarter {
  Aspect aspect = Aspect::kFront;
  Aspect other = Aspect::kFlank;
  double margin_mm = 0;
};

/// A point is on a unit's flank behind the line of its front, and in its rear behind the line of its back; or
/// else the quarters part at 45 degrees `from_corners`. A point on a line is in the one nearer the front.
Quarter quarter_of(const Footprint& target, Vec2 point, bool from_corners);
/// The angle from a unit's facing to a point, as seen from its centre: from -180 to 180, and positive to the
/// right.
double bearing_deg(const Footprint& unit, Vec2 point);
/// Whether any of `other` lies straight ahead of a unit and within `depth_mm`, and farther in than `inset_mm`
/// from the ends of its front.
bool lies_ahead(const Footprint& unit, const Footprint& other, double depth_mm, double inset_mm);
/// "front", "left", "right" or "rear": the face of the target that a unit reaches at `point`.
std::string_view face_contacted(const Footprint& unit, const Footprint& target, Vec2 point);

}  // namespace vedette
