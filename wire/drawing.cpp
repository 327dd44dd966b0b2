#include "wire/drawing.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/json_text.h"

namespace vedette {
namespace {

template <typename Item, typename Write>
std::string list_of(const std::vector<Item>& items, Write write) {
  std::vector<std::string> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(write(item));
  return json_list(values);
}

std::string point_json(Vec2 point) { return fmt::format("[{:.1f},{:.1f}]", point.x, point.y); }

std::string outline_json(const Outline& outline) { return list_of(outline, point_json); }

std::string limit_json(const Limit& limit) {
  return JsonObject().number("distance_mm", limit.distance_mm).text("label", limit.label).dump();
}

std::string terrain_json(const Terrain& piece) {
  return JsonObject()
      .text("name", piece.name)
      .text("kind", terrain_kind_names()[static_cast<std::size_t>(piece.kind)])
      .number("height_mm", piece.height_mm)
      .json("points_mm", outline_json(piece.points_mm))
      .dump();
}

std::string zone_json(const DrawnZone& zone) {
  return JsonObject().text("name", zone.name).json("outline_mm", outline_json(zone.outline_mm)).dump();
}

std::string contour_json(const Contour& contour) {
  return JsonObject()
      .json("outline_mm", outline_json(contour.outline_mm))
      .number("chance", contour.chance)
      .text("label", contour.label)
      .dump();
}

std::string deciding_line_json(const DecidingLine& line) {
  return JsonObject()
      .text("to", line.to)
      .json("line_mm", outline_json(line.line_mm))
      .json("at_mm", point_json(line.at_mm))
      .text("label", line.label)
      .boolean("too_close", line.too_close)
      .dump();
}

std::string prospect_json(const Prospect& prospect) {
  return JsonObject()
      .json("sight_mm", outline_json(prospect.sight_mm))
      .json("charge", list_of(prospect.charge, contour_json))
      .json("close_calls", list_of(prospect.close_calls, deciding_line_json))
      .dump();
}

std::string tape_json(const Tape& tape) {
  return JsonObject()
      .json("from_mm", point_json(tape.from_mm))
      .json("to_mm", point_json(tape.to_mm))
      .text("label", tape.label)
      .dump();
}

std::string move_json(const DrawnMove& move) {
  return JsonObject()
      .text("unit", move.unit)
      .number("side", move.side)
      .json("start_mm", list_of(move.start, outline_json))
      .json("carried_mm", list_of(move.carried, outline_json))
      .json("start_hull_mm", outline_json(move.start_hull_mm))
      .json("rings", list_of(move.rings, limit_json))
      .json("limits", list_of(move.limits, contour_json))
      .json("tape", tape_json(move.tape))
      .boolean("too_far", move.too_far)
      .boolean("put_down", move.put_down)
      .dump();
}

std::string layout_place_json(const LayoutPlace& place) {
  return JsonObject()
      .text("unit", place.unit)
      .text("label", place.label)
      .number("side", place.side)
      .json("outline_mm", outline_json(place.outline_mm))
      .number("facing_deg", place.facing_deg)
      .boolean("in_place", place.in_place)
      .json("stand_mm", place.stand_mm ? point_json(*place.stand_mm) : "null")
      .dump();
}

std::string invitation_json(const Invitation& invitation) {
  if (invitation.rows.empty()) return "null";
  return JsonObject()
      .json("rows", list_of(invitation.rows, json_string))
      .text("caption", invitation.caption)
      .dump();
}

std::string unit_json(const DrawnUnit& unit) {
  return JsonObject()
      .text("id", unit.id)
      .text("name", unit.name)
      .number("side", unit.side)
      .json("stands_mm", list_of(unit.stands, outline_json))
      .json("front_mm", point_json(unit.front.position_mm))
      .number("facing_deg", unit.front.heading_deg)
      .number("frontage_mm", unit.frontage_mm)
      .number("half_arc_deg", unit.half_arc_deg)
      .json("measuring_point_mm", point_json(unit.measuring_point_mm))
      .json("bands", list_of(unit.bands, limit_json))
      .json("charge", list_of(unit.charge, limit_json))
      .boolean("doubtful", unit.doubtful)
      .json("prospect", unit.prospect ? prospect_json(*unit.prospect) : "null")
      .dump();
}

std::string threat_json(const Threat& threat) {
  return JsonObject()
      .text("kind", threat_kind_names()[static_cast<std::size_t>(threat.kind)])
      .text("from", threat.from)
      .text("to", threat.to)
      .json("from_mm", point_json(threat.from_mm))
      .json("to_mm", point_json(threat.to_mm))
      .text("label", threat.label)
      .boolean("enfilade", threat.enfilade)
      .boolean("too_close", threat.too_close)
      .boolean("doubtful", threat.doubtful)
      .dump();
}

}  // namespace

const std::vector<std::string>& threat_kind_names() {
  static const std::vector<std::string> names{"fire", "blocked_fire", "charge"};
  return names;
}

const DrawnUnit* Drawing::find_unit(std::string_view id) const {
  const auto found =
      std::find_if(units.begin(), units.end(), [&](const auto& unit) { return unit.id == id; });
  return found == units.end() ? nullptr : &*found;
}

int side_index(const std::vector<std::string>& sides, const std::string& side) {
  return static_cast<int>(std::find(sides.begin(), sides.end(), side) - sides.begin());
}

std::string drawing_json(const Drawing& drawing) {
  return JsonObject()
      .number("width_mm", drawing.table_mm.x)
      .number("depth_mm", drawing.table_mm.y)
      .json("sides", list_of(drawing.sides, json_string))
      .json("terrain", list_of(drawing.terrain, terrain_json))
      .json("zones", list_of(drawing.zones, zone_json))
      .json("markers_mm", list_of(drawing.markers, outline_json))
      .json("units", list_of(drawing.units, unit_json))
      .json("threats", list_of(drawing.threats, threat_json))
      .text("focus", drawing.focus)
      .text("heading", drawing.heading)
      .json("notices", list_of(drawing.notices, json_string))
      .text("problem", drawing.problem)
      .boolean("asked", drawing.asked)
      .json("seats_deg", list_of(drawing.seats_deg, [](double deg) { return fmt::format("{:.0f}", deg); }))
      .json("moves", list_of(drawing.moves, move_json))
      .json("pointers_mm", outline_json(drawing.pointers_mm))
      .json("tapes", list_of(drawing.tapes, tape_json))
      .boolean("show_terrain", drawing.show_terrain)
      .json("berths", list_of(drawing.layout_places, layout_place_json))
      .text("prompt", drawing.prompt)
      .json("invitation", invitation_json(drawing.invitation))
      .dump();
}

}  // namespace vedette
