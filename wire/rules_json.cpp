#include "wire/rules_json.h"

#include "files/event_json.h"
#include "files/json_build.h"
#include "model/rounding.h"
#include "model/side_colours.h"
#include "rules/measuring/elevation.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/measuring/section.h"
#include "rules/measuring/survey.h"
#include "rules/play/victory.h"

namespace vedette {
namespace {

/// Enough to hide the rounding errors of a sum, and no more.
double tidy(double number) { return rounded_to(number, 1e12); }
Json point_json(Vec2 point) { return Json::array({to_thousandths(point.x), to_thousandths(point.y)}); }
Json segment_json(const Segment& segment) {
  return Json::array({point_json(segment.from), point_json(segment.to)});
}
Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }
void add_answers(const Answers& answers, Json& json) {
  json["band"] = text_or_null(answers.band);
  json["in_arc"] = answers.in_arc;
  json["enfilade"] = answers.enfilade;
  json["line_of_fire"] = answers.blocked ? "blocked" : "clear";
  json["cover"] = answers.cover;
  json["can_fire"] = answers.can_fire;
  json["dice"] = answers.can_fire ? Json(answers.dice) : Json();
  json["hit_on"] = answers.hit_on > 0 ? Json(answers.hit_on) : Json();
  json["expected_hits"] = answers.can_fire ? Json(tidy(answers.expected_hits)) : Json();
  json["charge_chance"] = tidy(answers.charge_chance);
  json["aspect"] = aspect_name(answers.aspect);
  json["shot"] = answers.can_fire ? Json(shot_label(answers)) : Json();
}

Json unit_state_json(const Scenario& scenario, const GameState& state, std::size_t index) {
  const UnitState& unit = state.units[index];
  Json json = json_with_room(20);
  json["id"] = scenario.game().units[index].id;
  json["side"] = scenario.game().units[index].side;
  json["status"] = unit_status_names()[static_cast<std::size_t>(unit.status)];
  json["hidden"] = unit.hidden;
  json["type"] = unit.type;
  json["weapon"] = unit.weapon;
  json["formation"] = unit.formation;
  json["morale"] = unit.morale;
  json["figures"] = unit.figures;
  json["hits"] = unit.hits;
  json["moved"] = unit.mark("moved") != 0;
  json["marks"] = unit.marks;
  json["moves"] = Json::array();
  for (const MoveMade& move : unit.moves) {
    json["moves"].push_back({{"kind", move_kind_names()[static_cast<std::size_t>(move.kind)]},
                             {"distance_mm", to_thousandths(move.distance_mm)}});
  }
  json["allowance_mm"] = unit.allowance_mm ? Json(to_thousandths(*unit.allowance_mm)) : Json();
  json["must_move"] = unit.must_move;
  json["rolls_due"] = unit.rolls_due;
  json["declared_target"] = text_or_null(unit.declared_target);
  json["placed_by_hand"] = !unit.placed.empty();
  json["activated"] = unit.activated;
  json["card"] = text_or_null(unit.card);
  return json;
}

Json side_json(const Scenario& scenario, const GameState& state, const std::string& side, SideColour colour) {
  const Army army = army_of(scenario, state, side);
  Json json = Json::object();
  json["name"] = side;
  json["colour"] = side_colour_name(colour);
  json["units_lost"] = army.units_lost;
  json["figures_lost"] = army.figures_lost;
  json["points"] = points_of(scenario, state, side);
  json["orders"] = state.orders.contains(side) ? Json(state.orders.at(side)) : Json();
  return json;
}

Json survey_json(const Measurer& measurer, std::size_t index, const UnitPlan& plan) {
  const Field& field = measurer.field();
  const std::vector<Unit>& units = field.scenario().game().units;
  const UnitFacts facts = surveyed_facts(field, index);
  const std::optional<std::size_t> leader = nearest_partner(field, index, Partner::kLeader);
  Json json = Json::object();
  json["id"] = units[index].id;
  json["centre_mm"] = point_json(plan.centre_mm);
  json["facing_deg"] = wrap_heading_deg(to_thousandths(plan.facing_deg));
  json["front_mm"] = segment_json(plan.front_mm);
  json["frontage_mm"] = to_thousandths(length(plan.front_mm));
  json["stands"] = field.unit(index).footprint().stands;
  json["doubtful"] = field.unit(index).doubtful;
  json["edge_distance_mm"] = to_thousandths(field.unit(index).position->edge_distance_mm);
  json["on_hill"] = facts[UnitFact::kOnHill] != 0;
  json["in_bad_going"] = facts[UnitFact::kInBadGoing] != 0;
  json["move_mm"] = to_thousandths(plan.move_mm);
  const bool in_command = field.rules().in_command.any({&facts});
  json["in_command"] = in_command;
  const auto would_differ = [&](double sigmas) {
    const UnitFacts shifted = surveyed_facts(field, index, Survey::kWhole, sigmas);
    return field.rules().in_command.any({&shifted}) != in_command;
  };
  json["too_close"] = Json::array();
  if (leader && (would_differ(kSigmas) || would_differ(-kSigmas))) json["too_close"].push_back("in_command");
  if (is_at_foot_of_hill(*field.unit(index).position)) json["too_close"].push_back("on_hill");
  if (field.relief() != nullptr && seen_by(field, index, -kSigmas) != seen_by(field, index, kSigmas))
    json["too_close"].push_back("seen_by");
  json["nearest_leader"] = leader ? Json(units[*leader].id) : Json();
  json["leader_distance_mm"] = leader ? Json(to_thousandths(gap_between_mm(field, index, *leader))) : Json();
  json["seen_by"] = Json::array();
  for (const std::size_t looker : seen_by(field, index)) json["seen_by"].push_back(units[looker].id);
  return json;
}

Json section_json(const GroundSection& section) {
  const auto tenths = [](double mm) { return rounded_to(mm, 10); };
  const auto place_json = [&](Vec2 point) { return Json::array({tenths(point.x), tenths(point.y)}); };
  return json_object("ground_mm", json_array(section.ground_mm, place_json), "sigmas_mm",
                     json_array(section.sigmas_mm, tenths), "eye_mm", place_json(section.eye_mm), "target_mm",
                     place_json(section.target_mm), "crest_mm",
                     section.crest_mm ? place_json(*section.crest_mm) : Json(), "clearance_mm",
                     section.crest_mm ? Json(to_thousandths(section.clearance_mm)) : Json(), "too_close",
                     section.is_too_close, "text", section.text);
}

Json chances_json(const std::vector<Odds::Chance>& chances) {
  Json list = Json::array();
  for (const Odds::Chance& each : chances)
    list.push_back({{"name", each.name}, {"text", each.text}, {"chance", tidy(each.chance)}});
  return list;
}

}  // namespace

Json pair_json(const Measurer& measurer, const Pair& pair) {
  const Field& field = measurer.field();
  const std::vector<Unit>& units = field.scenario().game().units;
  Json json = json_with_room(27);
  json["from"] = units[pair.from].id;
  json["to"] = units[pair.to].id;
  json["range_mm"] = to_thousandths(pair.range_mm);
  json["gap_mm"] = to_thousandths(pair.gap_mm);
  add_answers(pair.answers, json);
  json["too_close"] = too_close(pair);
  json["why"] = measurer.why(pair);
  json["doubtful"] = pair.doubtful;
  json["approximate"] = field.has_rough_scale();
  json["contact"] = text_or_null(contact_face(field, pair.from, pair.to));
  json["overlap"] = only_overlap(field, pair.from, pair.to);
  json["fires_again"] = measurer.fires_again(pair);
  json["line_of_fire_mm"] = segment_json(pair.line_of_fire);
  json["charge_path_mm"] = segment_json(pair.charge_path);
  json["close_calls"] = Json::array();
  for (const CloseCall& call : pair.close_calls) {
    Json otherwise = Json::object();
    add_answers(call.otherwise, otherwise);
    json["close_calls"].push_back(
        {{"limit", call.limit},
         {"margin_mm", to_thousandths(call.margin_mm)},
         {"otherwise", std::move(otherwise)},
         {"text", measurer.other_outcome(pair, call)},
         {"tape", measurer.what_to_tape(pair, call)},
         {"ruling", ruling_for(pair.answers, call)},
         {"name", call.mount == kWholeUnit ? Json() : Json(field.unit(pair.from).mounts[call.mount].id)}});
  }
  return json;
}

Json state_json(const Scenario& scenario, const GameState& state) {
  const Game& game = scenario.game();
  Json json = json_with_room(13);
  json["turn"] = state.turn;
  json["turns_inferred"] = !state.turns_kept;
  json["phase"] = scenario.rules().phases[state.phase].id;
  json["phase_name"] = phase_name(scenario, state);
  json["active_side"] = text_or_null(active_side(scenario, state));
  json["initiative"] = text_or_null(state.first_side);
  json["cards_dealt"] = state.are_cards_dealt;
  for (const char* list : {"units", "sides", "objectives", "modifiers", "values"}) json[list] = Json::array();
  for (std::size_t i = 0; i < state.units.size(); ++i) {
    if (!state.units[i].is_unknown) json["units"].push_back(unit_state_json(scenario, state, i));
  }
  const std::vector<SideColour> colours = side_colours(game, scenario.sides());
  for (std::size_t i = 0; i < colours.size(); ++i)
    json["sides"].push_back(side_json(scenario, state, scenario.sides()[i], colours[i]));
  for (std::size_t i = 0; i < game.zones.size(); ++i) {
    if (game.zones[i].kind == ZoneKind::kObjective)
      json["objectives"].push_back(
          {{"name", game.zones[i].name}, {"held_by", text_or_null(state.zone_holders[i])}});
  }
  for (const UmpireModifier& modifier : state.modifiers) {
    json["modifiers"].push_back({{"name", modifier.applies_to},
                                 {"unit", text_or_null(modifier.unit)},
                                 {"side", text_or_null(modifier.side)},
                                 {"text", modifier.reason()}});
  }
  for (const Stat& value : scenario.rules().values) {
    json["values"].push_back(json_object("id", value.id, "name", value.name, "is_heading", value.is_heading,
                                         "value", value_of(state, value), "text",
                                         value_text(scenario, state, value)));
  }
  json["victory"] =
      state.victory ? Json{{"side", text_or_null(state.victory->side)}, {"why", state.victory->why}} : Json();
  return json;
}

Json measure_json(const Measurer& measurer, const std::vector<Event>& events) {
  const Field& field = measurer.field();
  Json pairs = Json::array();
  for (const Pair* pair : measurer.pairs()) pairs.push_back(pair_json(measurer, *pair));
  Json units = Json::array();
  for (std::size_t index = 0; index < field.unit_count(); ++index) {
    if (const std::optional<UnitPlan> plan = measurer.plan(index))
      units.push_back(survey_json(measurer, index, *plan));
  }
  Json json = Json::object();
  json["pairs"] = std::move(pairs);
  json["units"] = std::move(units);
  json["strays"] = Json::array();
  for (std::size_t index = 0; index < field.unit_count(); ++index) {
    for (const int marker : field.strays(index))
      json["strays"].push_back({{"marker", marker}, {"unit", field.scenario().game().units[index].id}});
  }
  json["game"] = state_json(field.scenario(), field.state());
  json["events"] = Json::array();
  for (const Event& event : events) json["events"].push_back(event_json(event));
  return json;
}

Json odds_json(const Odds& odds) {
  Json json = Json::object();
  json["question"] = odds.question.name;
  json["unit"] = odds.question.unit;
  json["target"] = text_or_null(odds.question.target);
  json["possible"] = odds.possible;
  json["summary"] = odds.summary;
  for (const auto& [name, figure] : odds.figures)
    json[name] = figure == std::floor(figure) ? Json(std::llround(figure)) : Json(tidy(figure));
  json["distributions"] = Json::object();
  for (const auto& [name, distribution] : odds.distributions) {
    Json& list = json["distributions"][name];
    for (int value = distribution.least(); value <= distribution.most(); ++value)
      list.push_back({{"value", value}, {"chance", distribution.chance(value)}});
  }
  json["outcomes"] = chances_json(odds.outcomes);
  json["then"] = chances_json(odds.then);
  for (const Odds::Throw& each : odds.throws) {
    json["throws"].push_back(json_object("unit", each.unit, "target", each.target, "of_target",
                                         each.is_targets, "dice", each.dice, "hit_on",
                                         each.hit_on > 0 ? Json(each.hit_on) : Json(), "modifier",
                                         each.modifier, "name", text_or_null(each.name), "text", each.text));
    if (each.figures.empty()) continue;
    json["throws"].back()["figures"] = each.figures;
    json["throws"].back()["figures_mm"] = json_array(each.figures_mm, point_json);
  }
  if (odds.question.name == "fire") {
    json["fires_again"] = odds.fires_again;
    json["halved"] = odds.is_halved;
  }
  if (odds.section) json["section"] = section_json(*odds.section);
  if (!odds.weapons.empty()) json["weapons"] = odds.weapons;
  if (odds.question.name == "melee") json["charge_assumed"] = odds.is_charge_assumed;
  if (!odds.unsure_charge.empty())
    json["unsure_charge"] = json_object("unit", odds.unsure_charge[0], "target", odds.unsure_charge[1]);
  json["too_close"] = odds.too_close;
  json["why"] = odds.why;
  return json;
}

}  // namespace vedette
