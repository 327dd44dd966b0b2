#include "battle/view/what_to_draw.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "battle/view/fire_bands.h"
#include "battle/view/layout_places.h"
#include "battle/view/move_in_hand.h"
#include "battle/view/prospect.h"
#include "model/outlines.h"
#include "model/side_colours.h"
#include "rules/counted_stands.h"
#include "rules/measuring/field.h"
#include "rules/measuring/pair_reasons.h"

namespace vedette {
namespace {

Outline square_at(const Pose& centre, double side_mm) {
  const std::array<Vec2, 4> corners = corners_mm({.width_mm = side_mm, .depth_mm = side_mm}, centre);
  return {corners.begin(), corners.end()};
}

/// The black squares of those of the game's stands and tokens that have a pose here.
void add_markers(Drawing& drawing, const Game& game, std::span<const StandPose> stands) {
  std::unordered_map<int, Pose> poses;
  for (const StandPose& stand : stands) {
    if (stand.state != StandState::kLost) poses[stand.marker] = stand.pose;
  }
  const auto add = [&](const Stand& stand) {
    const auto pose = poses.find(stand.marker);
    if (pose != poses.end())
      drawing.markers.push_back(square_at(stand.marker_pose(pose->second), stand.marker_mm));
  };
  for (const Unit& unit : game.units) std::for_each(unit.stands.begin(), unit.stands.end(), add);
  for (const Token& token : game.tokens) add(token.card);
}

void add_plan(DrawnUnit& unit, const UnitPlan& plan, const Field& field, bool with_ranges) {
  const Scenario& scenario = field.scenario();
  const std::size_t index = scenario.unit_index(unit.id);
  const FieldUnit& whole = field.unit(index);
  unit.front = {middle(plan.front_mm), plan.facing_deg};
  unit.frontage_mm = length(plan.front_mm);
  const bool has_arc = field.rules().quarters_from_corners || (!plan.bands.empty() && whole.mounts.empty());
  unit.half_arc_deg = has_arc ? whole.profile.arc.half_deg : 0;
  unit.arc_width_mm = 2 * whole.profile.arc.half_width_mm;
  unit.measuring_point_mm = whole.measuring_point();
  if (!with_ranges) return;
  unit.bands = drawn_bands(field, index, plan);
  if (plan.front_zone_mm > 0) {
    const Vec2 ahead = direction(plan.facing_deg) * plan.front_zone_mm;
    unit.zone_mm = {plan.front_mm.from, plan.front_mm.to, plan.front_mm.to + ahead,
                    plan.front_mm.from + ahead};
  }
  for (const UnitPlan::Reach& reach : telling_reaches(plan.charge_reach)) {
    const std::string chance = plan.charge_reach.size() == 1 ? "" : " " + percent_text(reach.chance);
    unit.charge.push_back({reach.distance_mm, "charge " + scenario.length_text(reach.distance_mm) + chance});
  }
}

std::string measured_text(const Field& field, const Pair& pair, double length_mm) {
  return field.measured_text(length_mm) + (pair.doubtful ? "?" : "");
}

/// A shot that was `declared` is answered even if there is none.
std::optional<Threat> fire_threat(const Field& field, const Pair& pair, bool declared) {
  const Answers& answers = pair.answers;
  Threat threat{.from_mm = pair.line_of_fire.from, .to_mm = pair.line_of_fire.to};
  threat.too_close = std::any_of(
      pair.close_calls.begin(), pair.close_calls.end(),
      [&](const CloseCall& call) { return call.otherwise.expected_hits != answers.expected_hits; });
  const std::string range = measured_text(field, pair, pair.range_mm);
  if (can_hit(answers)) {
    threat.enfilade = answers.enfilade;
    const bool named = has_own_name(answers.band);
    threat.label = fmt::format("{}{}{}{}\n{}", range, named ? " " : "", named ? answers.band : "",
                               answers.cover ? ", cover" : "", shot_label(answers));
    if (pair.blast) threat.template_mm = arc_points(pair.blast->centre_mm, pair.blast->radius_mm);
    // Halving, re-rolls and double hits would otherwise not show.
    const double plain_hits = answers.dice * std::clamp(7 - answers.hit_on, 0, 6) / 6.0;
    if (answers.is_one_throw && std::abs(answers.expected_hits - plain_hits) > 1e-6) {
      threat.label += fmt::format(" (≈{:.1f})", answers.expected_hits);
    }
    return threat;
  }
  const bool blocked = answers.blocked && answers.in_arc && !answers.band.empty();
  if (!blocked && !threat.too_close && !declared) return std::nullopt;
  threat.kind = Threat::Kind::kBlockedFire;
  threat.label = range + (answers.can_fire       ? " cannot hit"
                          : blocked              ? " blocked"
                          : answers.band.empty() ? " out of range"
                          : !answers.in_arc      ? " out of arc"
                                                 : " no shot");
  return threat;
}

std::optional<Threat> charge_threat(const Field& field, const Pair& pair) {
  const double chance = pair.answers.charge_chance;
  if (chance <= 0 || !has_charge_to_tell(field, pair)) return std::nullopt;
  const auto differs = [&](const CloseCall& call) { return changes_the_charge(field, pair, call); };
  return Threat{
      .kind = Threat::Kind::kCharge,
      .from_mm = pair.charge_path.from,
      .to_mm = pair.charge_path.to,
      .label = fmt::format("charge {}: {}", measured_text(field, pair, pair.gap_mm), percent_text(chance)),
      .too_close = std::any_of(pair.close_calls.begin(), pair.close_calls.end(), differs)};
}

/// With no dice to tell of, a unit shows the gaps to its nearest enemies, and to any that it has declared
/// against.
std::optional<Threat> gap_threat(const Field& field, const Pair& pair, bool declared, int nearer) {
  constexpr int kMostGaps = 3;
  if (nearer >= kMostGaps && !declared) return std::nullopt;
  return Threat{.kind = Threat::Kind::kGap,
                .from_mm = pair.charge_path.from,
                .to_mm = pair.charge_path.to,
                .label = bearing_text(field, pair),
                .too_close = std::ranges::any_of(pair.close_calls, [](const CloseCall& call) {
                  return call.limit == "range" || call.limit == "arc";
                })};
}

/// The measurer has no pair for a target beyond all reach, but players who declared it want their answer.
void add_shots_out_of_reach(std::vector<Threat>& threats, const Field& field, const View& view) {
  const Scenario& scenario = field.scenario();
  for (std::size_t from = 0; from < field.unit_count(); ++from) {
    const std::string& id = scenario.game().units[from].id;
    const std::string& target = field.state().units[from].declared_target;
    const auto is_it = [&](const Threat& threat) { return threat.from == id && threat.to == target; };
    if (target.empty() || std::any_of(threats.begin(), threats.end(), is_it)) continue;
    const std::size_t to = scenario.unit_index(target);
    if (!view.measures(from, to) || !field.unit(from).position || !field.unit(to).position) continue;
    const Vec2 aim = nearest_part(field.unit(to).footprint(), field.unit(from).measuring_point()).point;
    const Vec2 origin = field.unit(from).tape_end(aim);
    threats.push_back({Threat::Kind::kBlockedFire, id, target, origin, aim,
                       field.measured_text(distance(origin, aim)) + " out of range"});
    threats.back().declared = true;
  }
}

std::vector<Threat> threats_of(const Measurer& measurer, const View& view) {
  const Scenario& scenario = measurer.field().scenario();
  std::vector<const Pair*> pairs = measurer.pairs();
  std::stable_sort(pairs.begin(), pairs.end(), [](const Pair* one, const Pair* other) {
    return std::pair(-one->answers.expected_hits, one->range_mm) <
           std::pair(-other->answers.expected_hits, other->range_mm);
  });
  std::vector<Threat> threats;
  std::vector<int> nearer(measurer.field().unit_count());
  const bool has_dice = scenario.rules().shooting.has_dice();
  for (const Pair* pair : pairs) {
    if (!view.measures(pair->from, pair->to)) continue;
    const std::string& target = scenario.game().units[pair->to].id;
    const bool declared = measurer.field().state().units[pair->from].declared_target == target;
    for (std::optional<Threat> threat :
         {has_dice ? fire_threat(measurer.field(), *pair, declared)
                   : gap_threat(measurer.field(), *pair, declared, nearer[pair->from]++),
          charge_threat(measurer.field(), *pair)}) {
      if (!threat) continue;
      threat->from = scenario.game().units[pair->from].id;
      threat->to = target;
      threat->doubtful = pair->doubtful;
      threat->declared = declared;
      threats.push_back(std::move(*threat));
    }
  }
  add_shots_out_of_reach(threats, measurer.field(), view);
  return threats;
}

std::string turn_heading(const Scenario& scenario, const GameState& state) {
  if (state.victory) return state.victory->side.empty() ? "A draw" : "Victory: " + state.victory->side;
  std::string heading = fmt::format("Turn {}", state.turn);
  // Players who only put the token down have no use for a phase that never changes.
  if (!state.turns_kept || (state.phase == 0 && state.first_side.empty() && state.drawn_side.empty())) {
    return heading;
  }
  for (const std::string& part : {active_side(scenario, state), phase_name(scenario, state)}) {
    if (!part.empty()) heading += " · " + part;
  }
  return heading;
}

/// In a row from the near left corner, clear of the table markers.
void add_arrows(Drawing& drawing, const RuleSet& rules, const GameState& state) {
  constexpr std::size_t kMostArrows = 4;
  constexpr double kStepMm = 150;
  for (const Stat& value : rules.values) {
    if (!value.is_heading || drawing.arrows.size() == kMostArrows) continue;
    const Vec2 centre{kStepMm * static_cast<double>(drawing.arrows.size() + 1), kStepMm};
    const Vec2 half = direction(value_of(state, value)) * (kStepMm / 3);
    drawing.arrows.push_back({centre - half, centre + half, value.name});
  }
}

void choose_focus(Drawing& drawing, const Attention& attention, const std::string& focus) {
  if (drawing.find_unit(focus) != nullptr) {
    drawing.focus = focus;
    drawing.asked = true;
  } else if (drawing.find_unit(attention.focus) != nullptr) {
    drawing.focus = attention.focus;
    drawing.asked = attention.asked;
  } else if (!drawing.threats.empty()) {
    drawing.focus = drawing.threats.front().from;
  } else if (!drawing.units.empty()) {
    drawing.focus = drawing.units.front().id;
  }
  // A pointer that is one end of the tape asks for a length.
  drawing.in_full =
      attention.asked && attention.in_full && drawing.focus == attention.focus && !attention.tape;
}

void add_moves(Drawing& drawing, const Measurer& measurer, const View& view) {
  // More than these at once is a table being cleared.
  constexpr std::size_t kMostMoves = 4;
  bool with_rings = view.measures_freely();
  for (const UnitInHand& hand : view.attention.in_hand) {
    if (drawing.moves.size() == kMostMoves) continue;
    const std::optional<UnitInHand> moving = without_casualties(measurer.field(), hand);
    if (!moving) continue;
    drawing.moves.push_back(drawn_move(measurer, *moving, with_rings));
    with_rings = with_rings && hand.put_down;
  }
}

}  // namespace

std::vector<Outline> surveyed_outlines(const Table& table, std::span<const TableMarker> found) {
  std::vector<Outline> outlines;
  for (const TableMarker& marker : markers_as_found(table, found)) {
    if (!marker.placed) outlines.push_back(square_at(marker.pose, marker.size_mm));
  }
  return outlines;
}

Drawing map_drawing(const Scenario& scenario, const GameState& state, std::span<const StandPose> stands) {
  const Game& game = scenario.game();
  Drawing drawing{.table_mm = {game.table.width_mm, game.table.depth_mm},
                  .sides = scenario.sides(),
                  .side_colours = side_colours(scenario.game(), scenario.sides()),
                  .terrain = game.terrain,
                  .ground = game.ground};
  for (const Zone& zone : game.zones) drawing.zones.push_back({zone.name, zone.outline_mm});
  for (const TableMarker& marker : game.table.markers) {
    if (marker.placed) drawing.markers.push_back(square_at(marker.pose, marker.size_mm));
  }
  add_markers(drawing, game, stands);
  for (std::size_t index = 0; index < game.units.size(); ++index) {
    const Unit& unit = game.units[index];
    if (state.units[index].status != UnitStatus::kInPlay) continue;
    DrawnUnit drawn{.id = unit.id, .name = unit.name, .side = side_index(drawing.sides, unit.side)};
    for (const CountedStand& counted : counted_stands(game, index, state.units[index], stands)) {
      drawn.stands.push_back(drawn_outline(counted.stand, counted.at.pose));
      drawn.front = counted.at.pose;
      drawn.doubtful = drawn.doubtful || counted.doubtful();
    }
    if (!drawn.stands.empty()) drawing.units.push_back(std::move(drawn));
  }
  return drawing;
}

Drawing play_drawing(const Measurer& measurer, const View& view, const std::string& focus) {
  const Attention& attention = view.attention;
  const Scenario& scenario = measurer.field().scenario();
  const GameState& state = measurer.field().state();
  Drawing drawing = map_drawing(scenario, state, view.stands);
  add_markers(drawing, scenario.game(), attention.lifted);
  add_markers(drawing, scenario.game(), attention.tokens);
  drawing.markers.insert(drawing.markers.end(), attention.surveyed_mm.begin(), attention.surveyed_mm.end());
  for (const std::string& side : drawing.sides) {
    const auto seat = attention.seats_deg.find(side);
    drawing.seats_deg.push_back(seat == attention.seats_deg.end() ? 90 : seat->second);
  }
  drawing.heading = turn_heading(scenario, state);
  if (view.stage != GameStage::kPlaying) drawing.heading.insert(0, stage_title(view.stage) + " · ");
  drawing.prompt = attention.prompt;
  drawing.pointers_mm = attention.pointers_mm;
  drawing.show_terrain = attention.terrain || attention.layout;
  if (attention.tape) {
    drawing.tapes.push_back(
        {attention.tape->from, attention.tape->to, measurer.field().measured_text(length(*attention.tape))});
  }
  if (attention.layout) {
    drawing.layout_places = layout_places_of(scenario, state, *attention.layout, view.stands);
    const auto in_place = std::count_if(drawing.layout_places.begin(), drawing.layout_places.end(),
                                        [](const LayoutPlace& place) { return place.in_place; });
    drawing.prompt =
        fmt::format("Laying out: {} of {} stands are in place.", in_place, drawing.layout_places.size());
    return drawing;
  }

  for (DrawnUnit& unit : drawing.units) {
    const std::optional<UnitPlan> plan = measurer.plan(scenario.unit_index(unit.id));
    if (plan) add_plan(unit, *plan, measurer.field(), view.measures_freely());
  }
  drawing.threats = threats_of(measurer, view);
  add_arrows(drawing, scenario.rules(), state);
  choose_focus(drawing, attention, focus);
  add_moves(drawing, measurer, view);
  return drawing;
}

Prospect prospect_for(Prospect prospect, std::size_t unit, const View& view) {
  std::erase_if(prospect.close_calls, [&](const DecidingLine& line) {
    return !view.measures(unit, view.scenario.unit_index(line.to));
  });
  return view.measures_freely() ? prospect : Prospect{.close_calls = prospect.close_calls};
}

}  // namespace vedette
