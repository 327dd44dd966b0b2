#include "rules/drawn_up_moves.h"

#include <algorithm>
#include <utility>

#include "model/stand_list.h"
#include "model/stand_move.h"
#include "rules/drawing_up.h"

namespace vedette {
namespace {

Vec2 first_to_last(std::span<const CountedStand> guides) {
  return guides.back().at.pose.position_mm - guides.front().at.pose.position_mm;
}

/// Slides the guides along their row until they are as far apart as they will be. Within the ground that the
/// row covers, it goes as far as it can towards where the unit ends.
void space_as(std::vector<CountedStand>& guides, std::span<const CountedStand> later) {
  const Vec2 row = first_to_last(guides);
  const Vec2 later_row = first_to_last(later);
  if (length(row) == 0 || length(later_row) == 0) return;
  const Vec2 along = row / length(row);
  const Vec2 first = guides.front().at.pose.position_mm;
  const Vec2 later_first = later.front().at.pose.position_mm;
  const double spare_mm = length(row) - length(later_row);
  const double onward_mm = dot(later_first + later_row / 2 - first - row / 2, along);
  const double start_mm = (spare_mm + std::clamp(2 * onward_mm, -std::abs(spare_mm), std::abs(spare_mm))) / 2;
  for (std::size_t i = 0; i < guides.size(); ++i) {
    Vec2& position_mm = guides[i].at.pose.position_mm;
    const double wanted_mm =
        start_mm + dot(later[i].at.pose.position_mm - later_first, later_row) / length(later_row);
    position_mm = position_mm + along * (wanted_mm - dot(position_mm - first, along));
  }
}

}  // namespace

double UnitSteps::distance_mm() const {
  double farthest_mm = 0;
  for (const StandStep& step : steps)
    farthest_mm = std::max(farthest_mm, travel_mm(step.stand, step.from.pose, step.to.pose));
  return farthest_mm;
}

bool UnitSteps::has_only_closed_up() const {
  // A stand that has been slid along its rank is dressed less well than one that was only brushed.
  return has_changed_length && std::ranges::all_of(steps, [](const StandStep& step) {
           return travel_mm(step.stand, step.from.pose, step.to.pose) <=
                  2 * largest_nudge_mm(step.stand, step.from, step.to);
         });
}

UnitSteps steps_of(const Unit& unit, const UnitState& state, std::span<const StandPose> from,
                   std::span<const StandPose> to) {
  const bool draws_up = is_partly_marked(unit);
  const std::vector<Stand> roll = draws_up ? stands_in_use(unit, state, state.model) : unit.stands;
  std::vector<CountedStand> before;
  std::vector<CountedStand> after;
  for (const Stand& stand : roll) {
    const StandPose* start = find_stand(from, stand.marker);
    const StandPose* end = find_stand(to, stand.marker);
    if (start == nullptr || end == nullptr) continue;
    before.push_back({stand, *start});
    after.push_back({stand, *end});
  }

  UnitSteps steps;
  if (draws_up && !after.empty()) {
    const std::vector<CountedStand> guides =
        std::exchange(after, with_drawn_up(unit, state, state.model, after));
    const std::vector<CountedStand> at_first = with_drawn_up(unit, state, state.model, before);
    steps.has_changed_length =
        at_first.size() != after.size() && std::ranges::none_of(at_first, &CountedStand::is_a_guess) &&
        std::ranges::none_of(after, &CountedStand::is_a_guess) &&
        row_direction(before.front(), before.back()) == row_direction(guides.front(), guides.back());
    if (steps.has_changed_length) space_as(before, guides);
    before = with_drawn_up(unit, state, state.model, before);
  }
  for (const CountedStand& end : after) {
    const auto start = std::ranges::find(before, end.stand.marker,
                                         [](const CountedStand& each) { return each.stand.marker; });
    if (start != before.end() && !start->is_a_guess && !end.is_a_guess)
      steps.steps.push_back({end.stand, start->at, end.at});
  }
  return steps;
}

}  // namespace vedette
