#include "battle/log/action.h"

#include <algorithm>
#include <map>

#include "model/pose_error.h"
#include "model/stand_list.h"

namespace vedette {
namespace {

GameState without_units(GameState state) {
  state.units = std::vector<UnitState>();
  return state;
}

}  // namespace

StateChange change_between(const GameState& before, const GameState& after) {
  StateChange change;
  for (std::size_t unit = 0; unit < after.units.size(); ++unit) {
    if (before.units[unit] != after.units[unit]) change.units.emplace_back(unit, after.units[unit]);
  }
  if (GameState rest = without_units(after); rest != without_units(before)) change.rest = std::move(rest);
  return change;
}

StateChange apply_change(StateChange change, GameState& state) {
  for (auto& each : change.units) std::swap(each.second, state.units[each.first]);
  if (change.rest) {
    std::swap(*change.rest, state);
    std::swap(change.rest->units, state.units);
  }
  return change;
}

bool Action::has_event(std::string_view kind) const {
  return std::ranges::count(events, kind, &Event::kind) > 0;
}

void shift_table(const Scenario& scenario, const Action& action, std::vector<StandPose>& table) {
  if (!action.command) return;
  std::vector<StandPose> shifted = action.command->stands;
  if (action.is_secret) {
    // The others' next command must find them as if this one had never been.
    const std::vector<Stand>& own = scenario.game().units[scenario.unit_index(action.command->unit)].stands;
    std::erase_if(shifted, [&](const StandPose& at) {
      return std::ranges::count(own, at.marker, &Stand::marker) == 0;
    });
  }
  put_stands(table, shifted);
  put_stands(table, action.command->move.to);
}

std::vector<StandPose> shifted_stands(std::span<const StandPose> before, std::span<const StandPose> now) {
  // Less than this is the tracker's jitter, which would otherwise put every stand into every command.
  constexpr double kStillMm = 0.05;
  constexpr double kStillDeg = 0.05;
  constexpr double kShareOfSigma = 0.1;
  std::map<int, StandPose> unlisted;
  for (const StandPose& stand : before) unlisted[stand.marker] = stand;
  std::vector<StandPose> shifted;
  for (const StandPose& stand : now) {
    const auto old = unlisted.extract(stand.marker);
    if (old.empty() || old.mapped().state != stand.state ||
        !are_as_sure(old.mapped(), stand, kShareOfSigma) ||
        distance(old.mapped().pose.position_mm, stand.pose.position_mm) > kStillMm ||
        std::abs(turn_deg(old.mapped().pose.heading_deg, stand.pose.heading_deg)) > kStillDeg) {
      shifted.push_back(stand);
    }
  }
  for (const auto& [marker, gone] : unlisted) {
    if (gone.state != StandState::kLost) shifted.emplace_back(gone).state = StandState::kLost;
  }
  return shifted;
}

}  // namespace vedette
