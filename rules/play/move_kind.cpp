#include "rules/play/move_kind.h"

#include "rules/geometry/shortest.h"
#include "rules/measuring/survey.h"

namespace vedette {
namespace {

/// Less than this is no step towards anyone, or away.
constexpr double kLeastStepMm = 5;

double contact_mm(const Field& field, std::size_t unit) {
  return std::max(field.rules().touch_mm, field.unit(unit).profile.charge_reach_mm);
}

double gap_to_mm(const Field& field, const Footprint& from, std::size_t enemy) {
  return length(shortest_between(from, field.unit(enemy).footprint()));
}

double gap_to_enemy_mm(const Field& field, std::size_t unit, const Footprint& from) {
  double least_mm = kEndless;
  for (std::size_t other = 0; other < field.unit_count(); ++other) {
    if (field.body(other).present && !field.scenario().are_friends(unit, other))
      least_mm = std::min(least_mm, gap_to_mm(field, from, other));
  }
  return least_mm;
}

std::optional<std::size_t> named_enemy(const Field& field, std::size_t unit) {
  const std::string& id = field.state().units[unit].charge_target;
  if (id.empty() || !field.unit(field.scenario().unit_index(id)).position) return std::nullopt;
  return field.scenario().unit_index(id);
}

bool is_reface(const Footprint& start, const Footprint& end) {
  constexpr double kRefacedDeg = 20;
  constexpr double kKeptInPlaceMm = 10;
  return std::abs(turn_deg(heading_of(start.forward), heading_of(end.forward))) >= kRefacedDeg &&
         distance(start.centre_front, end.centre_front) <= kKeptInPlaceMm;
}

}  // namespace

bool is_about_to_charge(const UnitState& unit) {
  return !unit.charge_target.empty() &&
         std::ranges::count(unit.moves, MoveKind::kCharge, &MoveMade::kind) == 0;
}

MoveReading read_move_from(const Field& field, std::size_t unit, const Footprint& start, Edition edition) {
  const UnitState& state = field.state().units[unit];
  const Footprint& end = field.unit(unit).footprint();
  const bool is_present = edition == Edition::kPresent;
  const double start_gap_mm = gap_to_enemy_mm(field, unit, start);
  const double end_gap_mm = gap_to_enemy_mm(field, unit, end);
  MoveReading reading{.nears_enemy = end_gap_mm < start_gap_mm - kLeastStepMm};
  const std::optional<std::size_t> named =
      is_present && is_about_to_charge(state) ? named_enemy(field, unit) : std::nullopt;
  const std::optional<std::size_t> nearest = nearest_partner(field, unit, Partner::kEnemy);
  const bool has_reached = nearest && within(gap_between_mm(field, unit, *nearest), contact_mm(field, unit));
  const bool goes_for_named =
      named && gap_to_mm(field, end, *named) < gap_to_mm(field, start, *named) + kLeastStepMm;
  // It is lining up with an enemy that it touched already, and may be the one that was charged.
  const bool lines_up = has_reached && is_present && start.centre != end.centre &&
                        within(gap_to_mm(field, start, *nearest), field.rules().touch_mm);

  if (!goes_for_named && state.must_move && !(is_present && reading.nears_enemy)) {
    reading.kind = MoveKind::kCompulsory;
  } else if (!goes_for_named && lines_up) {
    reading.kind = MoveKind::kTidy;
  } else if (goes_for_named || (has_reached && field.unit(unit).profile.longest_charge_mm >= 0)) {
    reading.kind = MoveKind::kCharge;
  } else if (is_reface(start, end)) {
    reading.kind = MoveKind::kReface;
  }
  return reading;
}

std::string charged_enemy(const Field& field, std::size_t unit) {
  const auto has_reached = [&](std::optional<std::size_t> enemy) {
    return enemy && within(gap_between_mm(field, unit, *enemy), contact_mm(field, unit));
  };
  if (!field.unit(unit).position) return field.state().units[unit].charge_target;
  const std::optional<std::size_t> named = named_enemy(field, unit);
  const std::optional<std::size_t> nearest = nearest_partner(field, unit, Partner::kEnemy);
  const std::optional<std::size_t> enemy =
      named && (has_reached(named) || !has_reached(nearest)) ? named : nearest;
  return enemy ? field.scenario().game().units[*enemy].id : "";
}

}  // namespace vedette
