#include "rules/geometry/footprint.h"

#include "model/pose_error.h"
#include "rules/geometry/polygons.h"

namespace vedette {
namespace {

Vec2 facing_of(const std::vector<Base>& bases, double least_agreement) {
  Vec2 sum;
  for (const Base& base : bases) sum = sum + base.forward;
  const double agreement = length(sum) / static_cast<double>(bases.size());
  return agreement < std::max(least_agreement - 1e-12, 1e-12) ? bases.front().forward : sum / length(sum);
}

void draw_front(Footprint& footprint) {
  const Vec2 right = right_of(footprint.forward);
  Vec2 least{kEndless, kEndless};
  Vec2 most{-kEndless, -kEndless};
  for (const Base& base : footprint.bases) {
    for (const Vec2 corner : base.corners) {
      const Vec2 seen{dot(corner - footprint.centre, right),
                      dot(corner - footprint.centre, footprint.forward)};
      least = {std::min(least.x, seen.x - base.rounding_mm), std::min(least.y, seen.y - base.rounding_mm)};
      most = {std::max(most.x, seen.x + base.rounding_mm), std::max(most.y, seen.y + base.rounding_mm)};
    }
  }
  const Vec2 ahead = footprint.centre + footprint.forward * most.y;
  footprint.front = {ahead + right * least.x, ahead + right * most.x};
  footprint.centre_front = middle(footprint.front);
  footprint.frontage_mm = most.x - least.x;
  footprint.depth_mm = most.y - least.y;
}

double distance_between(const Base& base, const Segment& edge) {
  if (meets(Ray(edge), base.shape())) return 0;
  const auto squared = [](Vec2 step) { return dot(step, step); };
  double least = std::min(squared(edge.from - base.nearest_of_core(edge.from)),
                          squared(edge.to - base.nearest_of_core(edge.to)));
  for (const Vec2 corner : base.corners) least = std::min(least, squared(corner - nearest_on(edge, corner)));
  return std::max(0.0, std::sqrt(least) - base.rounding_mm);
}

bool is_straight_ahead(const Footprint& unit, const Base& base) {
  double leftmost = kEndless;
  double rightmost = -kEndless;
  const auto include = [&](double across) {
    leftmost = std::min(leftmost, across);
    rightmost = std::max(rightmost, across);
  };
  Vec2 last = unit.seen_from_front(base.shape().points.back());
  for (const Vec2 corner : base.shape().points) {
    const Vec2 seen = unit.seen_from_front(corner);
    if (seen.y >= -kOnLimitMm) include(seen.x);
    if (seen.y * last.y < 0) include(last.x + (seen.x - last.x) * last.y / (last.y - seen.y));
    last = seen;
  }
  return within(leftmost, unit.frontage_mm / 2) && within(-rightmost, unit.frontage_mm / 2);
}

/// Rises with the angle of [outward, forward] from straight ahead, through a whole turn, without the cost
/// of an arc tangent.
double turn_order(Vec2 seen) {
  const double share = seen.y / (std::abs(seen.x) + std::abs(seen.y));
  return seen.x >= 0 ? 1 - share : 3 + share;
}

/// Of a drawn-up stand. One that slides past a point changes its distance too, if less.
double sigma_along_mm(const Base& base, std::optional<Vec2> along = std::nullopt) {
  const double slide_mm = length(base.slide_mm);
  return combined(base.drawn_sigma_mm,
                  along ? std::max(std::abs(dot(base.slide_mm, *along)), slide_mm / 4) : slide_mm);
}

/// The sigma that drawn-up stands give the least of a measure that `measure_mm` takes of each base. A base
/// has a say only as far as two of its sigmas would make it the least.
template <typename Measure>
double sigma_of_least_mm(const Footprint& unit, std::optional<Vec2> along, Measure measure_mm) {
  if (!unit.has_drawn_up) return 0;
  double least_mm = kEndless;
  double least_possible_mm = kEndless;
  for (const Base& base : unit.bases) {
    const double each_mm = measure_mm(base);
    least_mm = std::min(least_mm, each_mm);
    least_possible_mm = std::min(least_possible_mm, each_mm - kSigmas * sigma_along_mm(base, along));
  }
  return (least_mm - least_possible_mm) / kSigmas;
}

}  // namespace

Base::Base(const Stand& stand, const Pose& pose)
    : centre(pose.position_mm),
      forward(direction(pose.heading_deg)),
      rounding_mm(stand.round ? std::min(stand.width_mm, stand.depth_mm) / 2 : 0),
      half_width_mm(stand.width_mm / 2 - rounding_mm),
      half_depth_mm(stand.depth_mm / 2 - rounding_mm),
      radius_mm(combined(half_width_mm, half_depth_mm) + rounding_mm),
      corners(corners_mm({.width_mm = 2 * half_width_mm, .depth_mm = 2 * half_depth_mm}, pose)),
      rim(stand.round ? outline_mm(stand, pose) : std::vector<Vec2>()) {}

Footprint make_footprint(std::span<const CountedStand> stands, double least_agreement) {
  Footprint footprint;
  footprint.bases.reserve(stands.size());
  std::vector<Vec2> corners;
  corners.reserve(4 * stands.size());
  double whole_area = 0;
  double rounding_mm = 0;
  for (const CountedStand& counted : stands) {
    const Stand& stand = counted.stand;
    const StandPose& at = counted.at;
    Base& base = footprint.bases.emplace_back(stand, at.pose);
    corners.insert(corners.end(), base.shape().points.begin(), base.shape().points.end());
    const double area = stand.width_mm * stand.depth_mm - (4 - kPi) * base.rounding_mm * base.rounding_mm;
    footprint.centre = footprint.centre + base.centre * area;
    whole_area += area;
    rounding_mm = std::max(rounding_mm, base.rounding_mm);
    footprint.stands += stand.counts_as();
    const double own_mm = own_sigma_mm(at);
    footprint.sigma_mm = std::max(footprint.sigma_mm, own_mm);
    footprint.shared_sigma_mm = std::max(footprint.shared_sigma_mm, at.sigma_shared_mm);
    footprint.sigma_scale = std::max(footprint.sigma_scale, at.sigma_scale);
    footprint.sigma_rad = std::max(footprint.sigma_rad, radians(at.sigma_deg));
    const double swing_mm = radians(at.sigma_deg) * std::max(base.half_width_mm, base.half_depth_mm);
    footprint.corner_sigma_mm = std::max(footprint.corner_sigma_mm, combined(own_mm, swing_mm));
    if (counted.is_drawn_up) {
      footprint.has_drawn_up = true;
      base.slide_mm = counted.slide_mm;
      base.drawn_sigma_mm = std::sqrt(std::max(0.0, own_mm * own_mm - dot(base.slide_mm, base.slide_mm)));
    } else {
      footprint.marked_sigma_mm = std::max(footprint.marked_sigma_mm, own_mm);
      footprint.marked_sigma_rad = std::max(footprint.marked_sigma_rad, radians(at.sigma_deg));
      footprint.marked_corner_sigma_mm =
          std::max(footprint.marked_corner_sigma_mm, combined(own_mm, swing_mm));
    }
  }
  footprint.centre = footprint.centre / whole_area;
  footprint.forward = facing_of(footprint.bases, least_agreement);
  draw_front(footprint);
  footprint.hull = convex_hull(corners);
  footprint.bounds = circle_round(footprint.hull);
  // A round base bulges a little between the corners of its rim.
  footprint.bounds.radius += rounding_mm / 500;
  return footprint;
}

Footprint turned(Footprint footprint, double leftward_deg) {
  footprint.forward = direction(heading_of(footprint.forward) + leftward_deg);
  draw_front(footprint);
  return footprint;
}

Footprint footprint_of_base(const Footprint& whole, const Base& base) {
  const double drawn_mm = sigma_along_mm(base);
  Footprint footprint{.bases = {base},
                      .stands = 1,
                      .centre = base.centre,
                      .forward = base.forward,
                      .hull = {base.shape().points.begin(), base.shape().points.end()},
                      .bounds = {base.centre, base.radius_mm},
                      .sigma_mm = std::max(whole.marked_sigma_mm, drawn_mm),
                      .sigma_rad = whole.sigma_rad,
                      .corner_sigma_mm = std::max(whole.marked_corner_sigma_mm, drawn_mm),
                      .shared_sigma_mm = whole.shared_sigma_mm,
                      .sigma_scale = whole.sigma_scale,
                      .marked_sigma_mm = whole.marked_sigma_mm,
                      .marked_sigma_rad = whole.marked_sigma_rad,
                      .marked_corner_sigma_mm = whole.marked_corner_sigma_mm,
                      .has_drawn_up = drawn_mm > 0};
  draw_front(footprint);
  return footprint;
}

double gap_between(const Base& one, const Base& other) {
  double least = kEndless;
  for (const Vec2 corner : one.corners)
    least = std::min(least, distance(corner, other.nearest_of_core(corner)));
  for (const Vec2 corner : other.corners)
    least = std::min(least, distance(corner, one.nearest_of_core(corner)));
  return std::max(0.0, least - one.rounding_mm - other.rounding_mm);
}

double widest_gap_mm(const Footprint& footprint) {
  // Prim's method: the base that is nearest to those already joined joins them next.
  std::vector<std::pair<double, const Base*>> apart;
  apart.reserve(footprint.bases.size());
  for (const Base& base : footprint.bases) apart.emplace_back(apart.empty() ? 0 : kEndless, &base);
  double widest_mm = 0;
  while (!apart.empty()) {
    std::iter_swap(std::ranges::min_element(apart), apart.end() - 1);
    const auto [gap_mm, joined] = apart.back();
    apart.pop_back();
    widest_mm = std::max(widest_mm, gap_mm);
    for (auto& [least_mm, base] : apart) {
      if (distance(base->centre, joined->centre) - base->radius_mm - joined->radius_mm < least_mm)
        least_mm = std::min(least_mm, gap_between(*base, *joined));
    }
  }
  return widest_mm;
}

double drawn_sigma_mm(const Footprint& unit, Vec2 point, std::optional<Vec2> along) {
  return sigma_of_least_mm(unit, along,
                           [&](const Base& base) { return distance(point, base.nearest(point)); });
}

double sigma_of_gap_mm(const Footprint& one, const Footprint& other, double gap_mm) {
  const auto sigma_mm = [](const Footprint& unit, const Footprint& beyond) {
    return std::max(unit.marked_corner_sigma_mm, sigma_of_least_mm(unit, std::nullopt, [&](const Base& base) {
                      double least_mm = kEndless;
                      for (const Base& far : beyond.bases)
                        least_mm = std::min(least_mm, gap_between(base, far));
                      return least_mm;
                    }));
  };
  return combined(combined(sigma_mm(one, other), sigma_mm(other, one)), scale_sigma_mm(one, other, gap_mm));
}

NearestPart nearest_part(const Footprint& footprint, Vec2 point) {
  NearestPart best;
  double least = kEndless;
  for (const Base& base : footprint.bases) {
    const Vec2 nearest = base.nearest(point);
    if (const double squared = dot(nearest - point, nearest - point); squared < least) {
      least = squared;
      best = {nearest, &base};
    }
  }
  return best;
}

double distance_to(const Footprint& footprint, const Shape& shape, double limit_mm) {
  double least = kEndless;
  for (std::size_t i = 0; i < shape.edge_count(); ++i) {
    const Segment edge = shape.edge(i);
    const Circle& bounds = footprint.bounds;
    if (least == 0 ||
        !within(distance(nearest_on(edge, bounds.centre), bounds.centre), bounds.radius + limit_mm))
      continue;
    for (const Base& base : footprint.bases) {
      const Vec2 step = nearest_on(edge, base.centre) - base.centre;
      const double reach = base.radius_mm + std::min(least, limit_mm) + kOnLimitMm;
      if (dot(step, step) <= reach * reach) least = std::min(least, distance_between(base, edge));
    }
  }
  const auto enclosed = [&](const Base& base) { return encloses(shape.points, base.centre); };
  return shape.closed && std::any_of(footprint.bases.begin(), footprint.bases.end(), enclosed) ? 0 : least;
}

Margin arc_margin(const Footprint& shooter, const Arc& arc, const Footprint& target) {
  const double own_mm = std::max(shooter.marked_sigma_mm, drawn_sigma_mm(shooter, shooter.centre_front));
  const auto sigma_at = [&](Vec2 seen, double of_target_mm) {
    const double swing_mm = shooter.sigma_rad * length(seen + Vec2{0, shooter.depth_mm / 2});
    return combined(swing_mm, combined(own_mm, of_target_mm));
  };
  const Vec2 middle_of_target = shooter.seen_from_front(target.bounds.centre);
  const Margin rough{arc.outside_mm(middle_of_target), sigma_at(middle_of_target, target.corner_sigma_mm)};
  if (std::abs(rough.outside_mm) > target.bounds.radius +
                                       kSigmas * (rough.sigma_mm + shooter.sigma_rad * target.bounds.radius) +
                                       kExactWithinMm)
    return rough;

  // The distance from the nearer side of the wedge is linear on each side of straight ahead, so it is least
  // at a corner or where an edge passes straight ahead.
  double least = kEndless;
  Vec2 deciding;
  const auto consider = [&](Vec2 seen) {
    if (const double outside = arc.outside_mm(seen); outside < least) {
      least = outside;
      deciding = seen;
    }
  };
  for (const Base& base : target.bases) {
    Vec2 last = shooter.seen_from_front(base.shape().points.back());
    for (const Vec2 corner : base.shape().points) {
      const Vec2 seen = shooter.seen_from_front(corner);
      consider(seen);
      if (seen.x * last.x < 0) consider({0, last.y + (seen.y - last.y) * last.x / (last.x - seen.x)});
      last = seen;
    }
  }
  const double drawn_mm = sigma_of_least_mm(target, std::nullopt, [&](const Base& base) {
    double outside_mm = kEndless;
    for (const Vec2 corner : base.shape().points)
      outside_mm = std::min(outside_mm, arc.outside_mm(shooter.seen_from_front(corner)));
    return outside_mm;
  });
  return {least, sigma_at(deciding, std::max(target.marked_corner_sigma_mm, drawn_mm))};
}

Margin enfilade_margin(const Footprint& shooter, const Footprint& target) {
  const Vec2 left = target.seen_from_front(shooter.front.from);
  const Vec2 right = target.seen_from_front(shooter.front.to);
  const Vec2 nearer = std::abs(left.y) < std::abs(right.y) ? left : right;
  const double of_front_mm =
      std::max(target.marked_sigma_mm, drawn_sigma_mm(target, target.centre_front, target.forward));
  const double of_end_mm =
      std::max(shooter.marked_corner_sigma_mm,
               drawn_sigma_mm(shooter, nearer == left ? shooter.front.from : shooter.front.to));
  const double sigma_mm = combined(target.sigma_rad * nearer.x, combined(of_end_mm, of_front_mm));
  // A line that runs along the front, as between units face to face, does not cross it, but all but does.
  if (within(std::abs(left.y), 0) && within(std::abs(right.y), 0)) return {2 * kOnLimitMm, sigma_mm};
  return {left.y * right.y < 0 ? -std::abs(nearer.y) : std::abs(nearer.y), sigma_mm};
}

double wheel_mm(const Footprint& charger, const Footprint& target) {
  double least = kEndless;
  Vec2 first_reached;
  for (const Base& base : target.bases) {
    if (is_straight_ahead(charger, base)) return 0;
    for (const Vec2 corner : base.shape().points) {
      const Vec2 seen = charger.seen_from_front(corner);
      for (const double outward : {seen.x, -seen.x}) {
        const Vec2 from_end{outward - charger.frontage_mm / 2, seen.y};
        if (const double order = turn_order(from_end); order < least) {
          least = order;
          first_reached = from_end;
        }
      }
    }
  }
  const double angle_rad = std::atan2(first_reached.x, first_reached.y);
  return charger.frontage_mm * (angle_rad < 0 ? angle_rad + 2 * kPi : angle_rad);
}

Quarter quarter_of(const Footprint& target, Vec2 point, bool from_corners) {
  const Vec2 seen = target.seen_from_front(point);
  const double beside_mm = from_corners ? std::abs(seen.x) - target.frontage_mm / 2 : 0;
  const double slant = from_corners ? std::sqrt(0.5) : 1;
  const double past_front_mm = (beside_mm - seen.y) * slant;
  const double past_flank_mm = (-seen.y - target.depth_mm - beside_mm) * slant;
  if (within(past_front_mm, 0) && within(-seen.y, target.depth_mm / 2))
    return {Aspect::kFront, Aspect::kFlank, -past_front_mm};
  if (!within(past_flank_mm, 0)) return {Aspect::kRear, Aspect::kFlank, past_flank_mm};
  return {Aspect::kFlank, past_front_mm < -past_flank_mm ? Aspect::kFront : Aspect::kRear,
          std::min(past_front_mm, -past_flank_mm)};
}

double bearing_deg(const Footprint& unit, Vec2 point) {
  const Vec2 step = point - unit.centre;
  return degrees(std::atan2(dot(step, right_of(unit.forward)), dot(step, unit.forward)));
}

bool lies_ahead(const Footprint& unit, const Footprint& other, double depth_mm, double inset_mm) {
  const Vec2 aside =
      right_of(unit.forward) * (unit.frontage_mm / 2 - std::min(inset_mm, unit.frontage_mm / 4));
  const Vec2 far = unit.centre_front + unit.forward * depth_mm;
  const std::array strip{unit.centre_front - aside, unit.centre_front + aside, far + aside, far - aside};
  return within(distance_to(other, {strip}, 0), 0);
}

std::string_view face_contacted(const Footprint& unit, const Footprint& target, Vec2 point) {
  // A corner belongs to two faces. A step towards the unit's centre chooses the one that it came from.
  const Vec2 seen = target.seen_from_front(Ray({point, unit.centre}).at(1));
  const double beside = std::abs(seen.x) - target.frontage_mm / 2;
  const double behind = -seen.y - target.depth_mm;
  if (seen.y >= std::max(beside, behind)) return "front";
  if (behind >= beside) return "rear";
  return seen.x < 0 ? "left" : "right";
}

}  // namespace vedette
