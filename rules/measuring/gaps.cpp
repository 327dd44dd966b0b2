#include "rules/measuring/gaps.h"

#include "rules/geometry/shortest.h"

namespace vedette {
namespace {

bool makes_gaps(const Body& body) {
  return body.present && (body.piece == nullptr || body.piece->makes_gaps);
}

double widest_that_matters_mm(const Field& field) {
  double widest_mm = 0;
  for (std::size_t i = 0; i < field.unit_count(); ++i) {
    if (field.unit(i).fights()) widest_mm = std::max(widest_mm, field.unit(i).profile.least_gap_mm);
  }
  return widest_mm > 0 ? widest_mm + 2 * kSigmas * field.largest_sigma_mm() : 0;
}

std::vector<Segment> other_places(const Body& first, const Body& second, const Segment& shortest) {
  std::vector<Segment> places;
  const double tolerance_mm = kSigmas * widths_sigma_mm(first, second);
  if (tolerance_mm == 0) return places;
  for (const Segment& place : nearly_shortest(first.shape, second.shape, shortest, tolerance_mm)) {
    if (place != shortest) places.push_back(place);
  }
  return places;
}

void list_places(const Gap& gap, std::vector<Segment>& places) {
  places.push_back(gap.segment);
  places.insert(places.end(), gap.elsewhere.begin(), gap.elsewhere.end());
}

}  // namespace

void Gaps::add_gaps(const Field& field, std::size_t body, const std::vector<bool>& afresh,
                    std::vector<Segment>& changed) {
  const Circle& bounds = field.body(body).bounds;
  for (const std::size_t neighbour : field.bodies_near({bounds.centre, bounds.radius + widest_mm_})) {
    if ((afresh[neighbour] && neighbour <= body) || !makes_gaps(field.body(neighbour))) continue;
    const std::size_t earlier = std::min(body, neighbour);
    const std::size_t later = std::max(body, neighbour);
    const Body& first = field.body(earlier);
    const Body& second = field.body(later);
    const Ray across({first.bounds.centre, second.bounds.centre});
    if (across.length_mm > first.bounds.radius + second.bounds.radius + widest_mm_) continue;
    if (const auto segment = shortest_between(first.shape, second.shape, across.heading, widest_mm_)) {
      gaps_[earlier].push_back({later, *segment, length(*segment), other_places(first, second, *segment)});
      list_places(gaps_[earlier].back(), changed);
    }
  }
}

std::vector<Segment> Gaps::update(const Field& field, std::span<const std::size_t> changed_units) {
  // A little to spare, so that the jitter of the widest unit's frontage does not start everything afresh.
  constexpr double kSpare = 1.05;
  const double needed_mm = widest_that_matters_mm(field);
  const bool everything = needed_mm > widest_mm_;
  if (everything) widest_mm_ = needed_mm * kSpare;
  gaps_.resize(field.all_bodies().size());
  std::vector<Segment> changed;
  if (widest_mm_ == 0) return changed;

  std::vector<bool> afresh(gaps_.size(), everything);
  for (const std::size_t unit : changed_units) afresh[unit] = true;
  for (std::size_t body = 0; body < gaps_.size(); ++body) {
    std::erase_if(gaps_[body], [&](const Gap& gap) {
      const bool stale = afresh[body] || afresh[gap.other];
      if (stale) list_places(gap, changed);
      return stale;
    });
  }
  for (std::size_t body = 0; body < gaps_.size(); ++body) {
    if (afresh[body] && makes_gaps(field.body(body))) add_gaps(field, body, afresh, changed);
  }
  return changed;
}

}  // namespace vedette
