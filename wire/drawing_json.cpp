#include "wire/drawing_json.h"

#include "files/json_build.h"
#include "files/packed_ground.h"
#include "model/rounding.h"
#include "model/side_colours.h"

namespace vedette {
namespace {

Json drawn_point_json(Vec2 point) { return Json::array_t{rounded_to(point.x, 10), rounded_to(point.y, 10)}; }

Json outline_json(const Outline& outline) { return json_array(outline, drawn_point_json); }

Json limit_json(const Limit& limit) {
  Json json = json_object("distance_mm", to_thousandths(limit.distance_mm), "label", limit.label);
  if (!limit.outline_mm.empty()) json["outline_mm"] = outline_json(limit.outline_mm);
  return json;
}

Json terrain_json(const Terrain& piece) {
  return json_object("name", piece.name, "kind", terrain_kind_names()[static_cast<std::size_t>(piece.kind)],
                     "height_mm", to_thousandths(piece.height_mm), "points_mm",
                     outline_json(piece.points_mm));
}

Json zone_json(const DrawnZone& zone) {
  return json_object("name", zone.name, "outline_mm", outline_json(zone.outline_mm));
}

Json contour_json(const Contour& contour) {
  return json_object("outline_mm", outline_json(contour.outline_mm), "chance", to_thousandths(contour.chance),
                     "label", contour.label);
}

Json deciding_line_json(const DecidingLine& line) {
  return json_object("to", line.to, "line_mm", outline_json(line.line_mm), "at_mm",
                     drawn_point_json(line.at_mm), "label", line.label, "too_close", line.too_close);
}

Json prospect_json(const Prospect& prospect) {
  Json json = json_object("sight_mm", outline_json(prospect.sight_mm), "charge",
                          json_array(prospect.charge, contour_json), "close_calls",
                          json_array(prospect.close_calls, deciding_line_json));
  if (!prospect.dead_ground_mm.empty())
    json["dead_ground_mm"] = json_array(prospect.dead_ground_mm, outline_json);
  return json;
}

Json tape_json(const Tape& tape) {
  return json_object("from_mm", drawn_point_json(tape.from_mm), "to_mm", drawn_point_json(tape.to_mm),
                     "label", tape.label);
}

Json move_json(const DrawnMove& move) {
  return json_object("unit", move.unit, "side", move.side, "start_mm", json_array(move.start, outline_json),
                     "carried_mm", json_array(move.carried, outline_json), "start_hull_mm",
                     outline_json(move.start_hull_mm), "rings", json_array(move.rings, limit_json), "limits",
                     json_array(move.limits, contour_json), "tape", tape_json(move.tape), "too_far",
                     move.too_far, "put_down", move.put_down);
}

Json layout_place_json(const LayoutPlace& place) {
  return json_object("unit", place.unit, "label", place.label, "side", place.side, "outline_mm",
                     outline_json(place.outline_mm), "facing_deg", to_thousandths(place.facing_deg),
                     "in_place", place.in_place, "stand_mm",
                     place.stand_mm ? drawn_point_json(*place.stand_mm) : Json());
}

Json invitation_json(const Invitation& invitation) {
  return invitation.rows.empty() ? Json()
                                 : json_object("rows", invitation.rows, "caption", invitation.caption);
}

Json unit_json(const DrawnUnit& unit) {
  return json_object(
      "id", unit.id, "name", unit.name, "side", unit.side, "stands_mm", json_array(unit.stands, outline_json),
      "front_mm", drawn_point_json(unit.front.position_mm), "facing_deg",
      to_thousandths(unit.front.heading_deg), "frontage_mm", to_thousandths(unit.frontage_mm), "half_arc_deg",
      to_thousandths(unit.half_arc_deg), "arc_width_mm", to_thousandths(unit.arc_width_mm),
      "measuring_point_mm", drawn_point_json(unit.measuring_point_mm), "bands",
      json_array(unit.bands, limit_json), "charge", json_array(unit.charge, limit_json), "zone_mm",
      outline_json(unit.zone_mm), "doubtful", unit.doubtful, "prospect",
      unit.prospect ? prospect_json(*unit.prospect) : Json());
}

Json threat_json(const Threat& threat) {
  return json_object("kind", threat_kind_names()[static_cast<std::size_t>(threat.kind)], "from", threat.from,
                     "to", threat.to, "from_mm", drawn_point_json(threat.from_mm), "to_mm",
                     drawn_point_json(threat.to_mm), "label", threat.label, "declared", threat.declared,
                     "enfilade", threat.enfilade, "too_close", threat.too_close, "doubtful", threat.doubtful,
                     "template_mm", outline_json(threat.template_mm));
}

}  // namespace

Json drawing_json(const Drawing& drawing) {
  Json json = json_object(
      "width_mm", to_thousandths(drawing.table_mm.x), "depth_mm", to_thousandths(drawing.table_mm.y), "sides",
      drawing.sides, "side_colours", json_array(drawing.side_colours, side_colour_name), "terrain",
      json_array(drawing.terrain, terrain_json), "zones", json_array(drawing.zones, zone_json), "markers_mm",
      json_array(drawing.markers, outline_json), "units", json_array(drawing.units, unit_json), "threats",
      json_array(drawing.threats, threat_json), "focus", drawing.focus, "heading", drawing.heading, "notices",
      drawing.notices, "problem", drawing.problem, "asked", drawing.asked, "in_full", drawing.in_full,
      "seats_deg", json_array(drawing.seats_deg, [](double deg) { return std::lround(deg); }), "moves",
      json_array(drawing.moves, move_json), "pointers_mm", outline_json(drawing.pointers_mm), "tapes",
      json_array(drawing.tapes, tape_json), "arrows", json_array(drawing.arrows, tape_json), "show_terrain",
      drawing.show_terrain, "berths", json_array(drawing.layout_places, layout_place_json), "prompt",
      drawing.prompt, "invitation", invitation_json(drawing.invitation));
  if (drawing.ground) json["ground"] = rough_ground_json(*drawing.ground);
  return json;
}

}  // namespace vedette
