#include "battle/view/fire_bands.h"

#include <algorithm>

#include "model/words.h"
#include "rules/measuring/field.h"

namespace vedette {
namespace {

/// Round the ground in the first shooter's arc that is within a range of any of them.
Outline ground_within(const RuleSet& rules, std::span<const Shooter* const> shooters, double range_mm) {
  constexpr double kStepDeg = 4;
  constexpr int kStepsAcross = 8;
  constexpr int kCorrections = 6;
  const Footprint& own = shooters.front()->footprint();
  const Arc& arc = shooters.front()->profile.arc;
  Vec2 middle;
  double start_mm = 0;
  for (const Shooter* each : shooters) {
    middle = middle + each->footprint().centre / static_cast<double>(shooters.size());
    start_mm = std::max(start_mm, distance(each->footprint().centre, own.centre) + 2 * own.bounds.radius);
  }
  Outline outline;
  const auto add = [&](Vec2 foot, Vec2 along) {
    double length_mm = range_mm + 2 * start_mm;
    for (int i = 0; i < kCorrections; ++i) {
      const Vec2 point = foot + along * length_mm;
      double least_mm = kEndless;
      for (const Shooter* each : shooters) {
        least_mm = std::min(least_mm, rules.shooting.is_edge_to_edge
                                          ? distance(point, nearest_part(each->footprint(), point).point)
                                          : each->range_mm(point));
      }
      length_mm = std::max(0.0, length_mm + range_mm - least_mm);
    }
    outline.push_back(foot + along * length_mm);
  };
  const bool is_all_round = arc.half_deg >= 180;
  const Vec2 right = is_all_round ? middle : arc.edge_of(own, -1).from;
  const Vec2 left = is_all_round ? middle : arc.edge_of(own, 1).from;
  const int steps = 1 + static_cast<int>(arc.half_deg / kStepDeg);
  const auto along = [&](int step) {
    return direction(heading_of(own.forward) + arc.half_deg * step / steps);
  };
  for (int step = -steps; step < 0; ++step) add(right, along(step));
  for (int step = 0; step <= (right == left ? 0 : kStepsAcross); ++step)
    add(right + (left - right) * (1.0 * step / kStepsAcross), own.forward);
  for (int step = 1; step <= steps; ++step) add(left, along(step));
  if (!is_all_round) outline.insert(outline.end(), {left, right});
  return outline;
}

/// Figures with one weapon have one label between them, and one outline if they shoot all round.
bool go_together(const FieldUnit& unit, const UnitPlan::Band& one, const UnitPlan::Band& other) {
  return one.mount != kWholeUnit && unit.mounts[one.mount].group == unit.mounts[other.mount].group &&
         one.name == other.name && one.radius_mm == other.radius_mm;
}

}  // namespace

bool has_own_name(std::string_view band) {
  return band != "range" && band.find_first_not_of("0123456789") != std::string_view::npos;
}

std::vector<Limit> drawn_bands(const Field& field, std::size_t unit, const UnitPlan& plan) {
  // More than these could not be told apart on the table.
  constexpr std::size_t kMostBands = 60;
  const FieldUnit& whole = field.unit(unit);
  std::vector<Limit> bands;
  for (auto band = plan.bands.begin(); band != plan.bands.end() && bands.size() < kMostBands; ++band) {
    const Shooter& shooter = whole.shooter(band->mount);
    const auto is_alike = [&](const UnitPlan::Band& other) { return go_together(whole, *band, other); };
    const bool is_first = std::none_of(plan.bands.begin(), band, is_alike);
    const bool is_all_round = shooter.profile.arc.half_deg >= 180;
    if (!is_first && is_all_round) continue;
    std::string label =
        band->mount == kWholeUnit ? "" : with_replaced(whole.mounts[band->mount].group, "-", " ") + " ";
    label +=
        (has_own_name(band->name) ? band->name + " " : "") + field.scenario().length_text(band->radius_mm);
    bands.push_back({band->radius_mm, is_first ? label : ""});
    if (band->mount == kWholeUnit && !field.rules().shooting.is_edge_to_edge && !shooter.profile.from_edge &&
        shooter.profile.arc.half_width_mm == 0)
      continue;
    std::vector<const Shooter*> shooters{&shooter};
    for (auto other = band + 1; other != plan.bands.end() && is_all_round; ++other) {
      if (is_alike(*other)) shooters.push_back(&whole.shooter(other->mount));
    }
    bands.back().outline_mm = ground_within(field.rules(), shooters, band->radius_mm);
  }
  return bands;
}

}  // namespace vedette
