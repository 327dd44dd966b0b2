#include "rules/geometry/shortest.h"

#include <boost/container/small_vector.hpp>

#include "rules/geometry/edge_runs.h"

namespace vedette {
namespace {

/// Keeps, of the segments that it is offered, those within a tolerance of the shortest.
class Shortlist {
 public:
  Shortlist(double limit_mm, double tolerance_mm)
      : tolerance_mm_(tolerance_mm), cut_mm_(limit_mm + tolerance_mm) {}

  /// No longer segment can be of use.
  double cut_mm() const { return cut_mm_; }
  std::span<const Segment> segments() const { return {segments_.data(), segments_.size()}; }

  void offer(Vec2 from, Vec2 to) {
    const double squared = dot(to - from, to - from);
    if (squared > cut_mm_ * cut_mm_) return;
    const double cut_mm = std::sqrt(squared) + tolerance_mm_;
    // All that is kept is within the tolerance of the old cut, so a clear gain outdoes the lot.
    if (cut_mm < cut_mm_ - tolerance_mm_) segments_.clear();
    if (cut_mm < cut_mm_) {
      cut_mm_ = cut_mm;
      const auto outdone = [&](const Segment& kept) {
        return dot(kept.to - kept.from, kept.to - kept.from) > cut_mm * cut_mm;
      };
      segments_.erase(std::remove_if(segments_.begin(), segments_.end(), outdone), segments_.end());
    }
    segments_.push_back({from, to});
  }

  /// The middle of the longest run. A run ends at corners, so its ends are on the list; two neighbours on the
  /// list belong to one run if the segment halfway between them `joins` the two things as well.
  template <typename Joins>
  Segment middle_of_run(Joins joins) {
    if (segments_.size() == 1) return segments_.front();
    const Vec2 origin = segments_.front().from;
    Vec2 axis;
    for (const Segment& segment : segments_) {
      if (dot(segment.from - origin, segment.from - origin) > dot(axis, axis)) axis = segment.from - origin;
    }
    if (dot(axis, axis) <= kOnLimitMm * kOnLimitMm) return segments_.front();
    std::sort(segments_.begin(), segments_.end(),
              [&](const Segment& a, const Segment& b) { return dot(a.from - b.from, axis) < 0; });
    Segment best = segments_.front();
    double longest_mm = 0;
    std::size_t start = 0;
    for (std::size_t i = 1; i < segments_.size(); ++i) {
      if (!joins(halfway(segments_[i - 1], segments_[i]))) start = i;
      const double run_mm = distance(segments_[start].from, segments_[i].from);
      const Segment candidate = halfway(segments_[start], segments_[i]);
      if (run_mm > longest_mm && joins(candidate)) {
        longest_mm = run_mm;
        best = candidate;
      }
    }
    return best;
  }

 private:
  static Segment halfway(const Segment& a, const Segment& b) {
    return {(a.from + b.from) / 2, (a.to + b.to) / 2};
  }

  double tolerance_mm_;
  double cut_mm_;
  boost::container::small_vector<Segment, 8> segments_;
};

/// How far a base reaches from its centre along a unit vector.
double reach_mm(const Base& base, Vec2 along) {
  return std::abs(dot(base.forward, along)) * base.half_depth_mm +
         std::abs(cross(base.forward, along)) * base.half_width_mm + base.rounding_mm;
}

bool may_be_listed(const Base& a, const Base& b, const Shortlist& list) {
  const double reach = list.cut_mm() + a.radius_mm + b.radius_mm;
  return dot(b.centre - a.centre, b.centre - a.centre) <= reach * reach;
}

/// The shortest segments between round bases are those between their cores, less the rounding at each end.
void offer_round_bases(const Base& a, const Base& b, Shortlist& list) {
  const double both_mm = a.rounding_mm + b.rounding_mm;
  const auto offer = [&](Vec2 from, Vec2 to) {
    const Vec2 step = (to - from) / std::max(both_mm, distance(from, to));
    list.offer(from + step * a.rounding_mm, to - step * b.rounding_mm);
  };
  for (const Vec2 corner : a.corners) offer(corner, b.nearest_of_core(corner));
  for (const Vec2 corner : b.corners) offer(a.nearest_of_core(corner), corner);
  if (const auto point = crossing_point(Shape{a.corners}, Shape{b.corners})) list.offer(*point, *point);
}

void offer_bases(const Base& a, const Base& b, Shortlist& list) {
  // Any direction gives a lower bound on a distance; that between the centres gives a close one.
  const Ray between({a.centre, b.centre});
  const double a_ends = reach_mm(a, between.heading);
  const double b_starts = between.length_mm - reach_mm(b, between.heading);
  if (b_starts - a_ends > list.cut_mm()) return;
  if (a.rounding_mm > 0 || b.rounding_mm > 0) return offer_round_bases(a, b, list);
  for (const Vec2 corner : a.corners) {
    if (b_starts - between.along(corner) <= list.cut_mm()) list.offer(corner, b.nearest(corner));
  }
  for (const Vec2 corner : b.corners) {
    if (between.along(corner) - a_ends <= list.cut_mm()) list.offer(a.nearest(corner), corner);
  }
  if (b_starts >= a_ends) return;
  if (const auto point = crossing_point(a.shape(), b.shape())) list.offer(*point, *point);
}

const Base* base_nearest(const Footprint& footprint, Vec2 point) {
  return &*std::min_element(
      footprint.bases.begin(), footprint.bases.end(), [&](const Base& a, const Base& b) {
        return dot(a.centre - point, a.centre - point) < dot(b.centre - point, b.centre - point);
      });
}

void offer_footprints(const Footprint& a, const Footprint& b, Shortlist& list) {
  // Starting with a likely pair of bases lets the rest be passed over by their circles.
  const Base* first_of_a = base_nearest(a, b.centre);
  const Base* first_of_b = base_nearest(b, first_of_a->centre);
  offer_bases(*first_of_a, *first_of_b, list);
  for (const Base& of_a : a.bases) {
    for (const Base& of_b : b.bases) {
      if (may_be_listed(of_a, of_b, list) && (&of_a != first_of_a || &of_b != first_of_b))
        offer_bases(of_a, of_b, list);
    }
  }
}

double farthest_along(const Shape& shape, Vec2 along) {
  double most = -kEndless;
  for (const Vec2 point : shape.points) most = std::max(most, dot(point, along));
  return most;
}

/// Offers the segments from the corners of one outline to the edges of another, which lies `across`. It may
/// pass over those that are longer than `cut_mm()`.
template <typename Cut, typename Offer>
void offer_corners(const Shape& corners, const Shape& edges, Vec2 across, const Cut& cut_mm, Offer offer) {
  const double edges_start = -farthest_along(edges, across * -1);
  const auto offer_runs = [&](EdgeRun of_corners, EdgeRun of_edges) {
    for (const Vec2 corner : corners.points.subspan(of_corners.first, of_corners.size())) {
      const double corner_at = dot(corner, across);
      if (edges_start - corner_at > cut_mm()) continue;
      for (std::size_t i = of_edges.first; i < of_edges.end; ++i) {
        const Segment edge = edges.edge(i);
        if (std::min(dot(edge.from, across), dot(edge.to, across)) - corner_at > cut_mm()) continue;
        offer(corner, nearest_on(edge, corner));
      }
    }
  };
  for_each_near_runs(corners, {0, corners.edge_count()}, edges, {0, edges.edge_count()}, cut_mm, offer_runs);
}

/// Offers, each from `a` to `b`, the segments that may be the shortest between two outlines.
template <typename Cut, typename Offer>
void offer_outlines(const Shape& a, const Shape& b, Vec2 across, const Cut& cut_mm, Offer offer) {
  offer_corners(a, b, across, cut_mm, offer);
  offer_corners(b, a, across * -1, cut_mm, [&](Vec2 corner, Vec2 foot) { offer(foot, corner); });
}

/// A segment that slants away from the shortest is near it in length, but no slight turn selects it.
bool slants_from(const Ray& shortest, const Segment& segment) {
  return std::abs(shortest.leftward(segment.to) - shortest.leftward(segment.from)) > shortest.length_mm / 20;
}

void keep_outermost(const Ray& shortest, const Segment& segment, std::array<Segment, 2>& outermost) {
  if (shortest.leftward(middle(segment)) > shortest.leftward(middle(outermost[0]))) outermost[0] = segment;
  if (shortest.leftward(middle(segment)) < shortest.leftward(middle(outermost[1]))) outermost[1] = segment;
}

}  // namespace

Segment shortest_between(const Footprint& a, const Footprint& b) {
  Shortlist list(kEndless, kOnLimitMm);
  offer_footprints(a, b, list);
  return list.middle_of_run([&](const Segment& segment) {
    return distance(segment.from, nearest_part(a, segment.from).point) <= 2 * kOnLimitMm &&
           distance(segment.to, nearest_part(b, segment.to).point) <= 2 * kOnLimitMm;
  });
}

bool are_within(const Footprint& a, const Footprint& b, double limit_mm) {
  const double apart_mm = distance(a.bounds.centre, b.bounds.centre);
  const double radii_mm = a.bounds.radius + b.bounds.radius;
  if (!within(apart_mm - radii_mm, limit_mm + kOnLimitMm)) return false;
  return apart_mm + radii_mm <= limit_mm || within(length(shortest_between(a, b)), limit_mm);
}

std::array<Segment, 2> nearly_shortest(const Footprint& a, const Footprint& b, const Segment& shortest,
                                       double tolerance_mm) {
  const Ray path(shortest);
  std::array<Segment, 2> outermost{shortest, shortest};
  const auto consider = [&](std::span<const Segment> near) {
    const auto shorter = [](const Segment& one, const Segment& other) { return length(one) < length(other); };
    const Ray own(*std::min_element(near.begin(), near.end(), shorter));
    for (const Segment& segment : near) {
      if (!slants_from(own, segment)) keep_outermost(path, segment, outermost);
    }
  };
  for (const Base& of_a : a.bases) {
    for (const Base& of_b : b.bases) {
      Shortlist list(path.length_mm, tolerance_mm);
      if (!may_be_listed(of_a, of_b, list)) continue;
      offer_bases(of_a, of_b, list);
      if (!list.segments().empty()) consider(list.segments());
    }
  }
  return outermost;
}

std::optional<Segment> shortest_between(const Shape& a, const Shape& b, Vec2 across, double limit_mm) {
  const double least_mm = -farthest_along(b, across * -1) - farthest_along(a, across);
  if (least_mm > limit_mm) return std::nullopt;
  if (least_mm <= 0 && (encloses(a.points, b.points.front()) || encloses(b.points, a.points.front()) ||
                        crossing_point(a, b))) {
    return std::nullopt;
  }
  Shortlist list(limit_mm, kOnLimitMm);
  offer_outlines(
      a, b, across, [&] { return list.cut_mm(); }, [&](Vec2 from, Vec2 to) { list.offer(from, to); });
  if (list.segments().empty() || list.cut_mm() <= 2 * kOnLimitMm) return std::nullopt;
  return list.middle_of_run([&](const Segment& segment) {
    return distance_to_edge(a, segment.from) <= 2 * kOnLimitMm &&
           distance_to_edge(b, segment.to) <= 2 * kOnLimitMm;
  });
}

std::array<Segment, 2> nearly_shortest(const Shape& a, const Shape& b, const Segment& shortest,
                                       double tolerance_mm) {
  const Ray across(shortest);
  const double cut_mm = across.length_mm + tolerance_mm;
  std::array<Segment, 2> outermost{shortest, shortest};
  const auto consider = [&](Vec2 from, Vec2 to) {
    // Those close beside the shortest only lean on the same corner.
    const bool elsewhere = std::abs(across.leftward(middle({from, to}))) > across.length_mm / 10;
    if (elsewhere && dot(to - from, to - from) <= cut_mm * cut_mm && !slants_from(across, {from, to}))
      keep_outermost(across, {from, to}, outermost);
  };
  offer_outlines(
      a, b, across.heading, [&] { return cut_mm; }, consider);
  return outermost;
}

}  // namespace vedette
