#include "overlay/what_to_draw.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "rules/field.h"

namespace vedette {
namespace {

Outline square(const Pose& centre, double side_mm) {
  const double half = side_mm / 2;
  return {centre.to_table({-half, half}), centre.to_table({-half, -half}), centre.to_table({half, -half}),
          centre.to_table({half, half})};
}

/// Never 0% or 100% unless it is so.
std::string percent(double chance) {
  return fmt::format("{:.0f}%", chance > 1 - 1e-9 ? 100 : std::clamp(chance * 100, 1.0, 99.0));
}

/// The surest reach, the last with an even chance, and the longest. A line for every pip would be a blur.
std::vector<Limit> charge_limits(const Scenario& scenario, const std::vector<UnitPlan::Reach>& reaches) {
  std::vector<Limit> limits;
  for (std::size_t index = 0; index < reaches.size(); ++index) {
    const UnitPlan::Reach& reach = reaches[index];
    const bool last = index + 1 == reaches.size();
    if (index > 0 && !last && !(reach.chance >= 0.5 && reaches[index + 1].chance < 0.5)) continue;
    const std::string length = scenario.length_text(reach.distance_mm);
    limits.push_back({reach.distance_mm, reaches.size() == 1
                                             ? "charge " + length
                                             : fmt::format("charge {} {}", length, percent(reach.chance))});
  }
  return limits;
}

void add_plan(DrawnUnit& unit, const UnitPlan& plan, const Scenario& scenario) {
  unit.front = {plan.arc_apex_mm, plan.facing_deg};
  unit.frontage_mm = distance(plan.front_mm.from, plan.front_mm.to);
  unit.half_arc_deg = std::min(plan.half_arc_deg, 180.0);
  unit.measuring_point_mm = plan.measuring_point_mm;
  for (const UnitPlan::Band& band : plan.bands) {
    const std::string length = scenario.length_text(band.radius_mm);
    // Some rule sets name a band by its length.
    unit.bands.push_back({band.radius_mm, length.starts_with(band.name) ? length : band.name + " " + length});
  }
  unit.charge = charge_limits(scenario, plan.charge_reach);
}

std::optional<Threat> fire_threat(const Scenario& scenario, const Pair& pair) {
  const Answers& answers = pair.answers;
  Threat threat{.from_mm = pair.line_of_fire.from, .to_mm = pair.line_of_fire.to};
  threat.too_close =
      std::any_of(pair.close_calls.begin(), pair.close_calls.end(), [&](const CloseCall& call) {
        return call.otherwise.can_fire != answers.can_fire ||
               call.otherwise.expected_hits != answers.expected_hits;
      });
  const std::string range = scenario.length_text(pair.range_mm);
  if (answers.can_fire) {
    threat.enfilade = answers.enfilade;
    threat.label = fmt::format("{} {}{}\n{} {}, {}+", range, answers.band, answers.cover ? ", cover" : "",
                               answers.dice, answers.dice == 1 ? "die" : "dice", answers.hit_on);
    return threat;
  }
  const bool blocked = answers.blocked && answers.in_arc && !answers.band.empty();
  if (!blocked && !threat.too_close) return std::nullopt;
  threat.kind = Threat::Kind::kBlockedFire;
  threat.label = range + (blocked ? " blocked" : " no shot");
  return threat;
}

std::optional<Threat> charge_threat(const Scenario& scenario, const Pair& pair) {
  const double chance = pair.answers.charge_chance;
  if (chance <= 0) return std::nullopt;
  const auto differs = [&](const CloseCall& call) { return call.otherwise.charge_chance != chance; };
  return Threat{.kind = Threat::Kind::kCharge,
                .from_mm = pair.charge_path.from,
                .to_mm = pair.charge_path.to,
                .label = fmt::format("charge {}: {}", scenario.length_text(pair.gap_mm), percent(chance)),
                .too_close = std::any_of(pair.close_calls.begin(), pair.close_calls.end(), differs)};
}

std::vector<Threat> threats_of(const Scenario& scenario, const Clearance& clearance, const Measurer& measurer) {
  std::vector<const Pair*> pairs = measurer.pairs();
  std::stable_sort(pairs.begin(), pairs.end(), [](const Pair* one, const Pair* other) {
    return std::pair(-one->answers.expected_hits, one->range_mm) <
           std::pair(-other->answers.expected_hits, other->range_mm);
  });
  std::vector<Threat> threats;
  for (const Pair* pair : pairs) {
    if (!clearance.measures(pair->from, pair->to)) continue;
    for (std::optional<Threat> threat : {fire_threat(scenario, *pair), charge_threat(scenario, *pair)}) {
      if (!threat) continue;
      threat->from = scenario.game().units[pair->from].id;
      threat->to = scenario.game().units[pair->to].id;
      threats.push_back(std::move(*threat));
    }
  }
  return threats;
}

std::string turn_heading(const Scenario& scenario, const GameState& state) {
  if (state.victory) return state.victory->side.empty() ? "A draw" : "Victory: " + state.victory->side;
  std::string heading = fmt::format("Turn {}", state.turn);
  if (!state.turns_kept) return heading;
  for (const std::string& part : {active_side(scenario, state), phase_name(scenario, state)}) {
    if (!part.empty()) heading += " · " + part;
  }
  return heading;
}

}  // namespace

Drawing map_drawing(const Scenario& scenario, const GameState& state, std::span<const StandPose> stands) {
  const Game& game = scenario.game();
  Drawing drawing{.table_mm = {game.table.width_mm, game.table.depth_mm},
                  .sides = scenario.sides(),
                  .terrain = game.terrain};
  for (const Zone& zone : game.zones) drawing.zones.push_back({zone.name, zone.outline_mm});
  for (const TableMarker& marker : game.table.markers) {
    drawing.markers.push_back(square(marker.pose, marker.size_mm));
  }
  std::map<int, Pose> poses;
  for (const StandPose& stand : stands) {
    if (stand.state != StandState::kLost) poses[stand.marker] = stand.pose;
  }
  for (std::size_t index = 0; index < game.units.size(); ++index) {
    const Unit& unit = game.units[index];
    const auto side =
        std::find(drawing.sides.begin(), drawing.sides.end(), unit.side) - drawing.sides.begin();
    DrawnUnit drawn{.id = unit.id, .name = unit.name, .side = static_cast<int>(side)};
    for (const Stand& stand : unit.stands) {
      if (!poses.contains(stand.marker)) continue;
      const Pose& pose = poses[stand.marker];
      const auto corners = corners_mm(stand, pose);
      drawn.stands.emplace_back(corners.begin(), corners.end());
      drawn.front = pose;
      drawing.markers.push_back(
          square({pose.to_table(stand.marker_offset_mm), pose.heading_deg}, stand.marker_mm));
    }
    if (!drawn.stands.empty() && state.units[index].status == UnitStatus::kInPlay) {
      drawing.units.push_back(std::move(drawn));
    }
  }
  return drawing;
}

Drawing play_drawing(const Measurer& measurer, std::span<const StandPose> stands, const Clearance& clearance,
                     const Attention& attention) {
  const Scenario& scenario = measurer.field().scenario();
  const GameState& state = measurer.field().state();
  Drawing drawing = map_drawing(scenario, state, clearance.seen_among(stands));
  for (DrawnUnit& unit : drawing.units) {
    if (const auto plan = measurer.plan(scenario.unit_index(unit.id))) add_plan(unit, *plan, scenario);
  }
  drawing.threats = threats_of(scenario, clearance, measurer);
  drawing.heading = turn_heading(scenario, state);
  if (drawing.find_unit(attention.focus) != nullptr) {
    drawing.focus = attention.focus;
    drawing.asked = attention.asked;
  } else if (!drawing.threats.empty()) {
    drawing.focus = drawing.threats.front().from;
  } else if (!drawing.units.empty()) {
    drawing.focus = drawing.units.front().id;
  }
  return drawing;
}

}  // namespace vedette
