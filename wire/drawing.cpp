#include "wire/drawing.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "model/json_node.h"
#include "wire/broadcast.h"
#include "wire/json_text.h"

namespace vedette {
namespace {

constexpr double kFarthestMm = 1e6;

const std::vector<std::string>& threat_kind_names() {
  static const std::vector<std::string> names{"fire", "blocked_fire", "charge"};
  return names;
}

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
      .dump();
}

template <typename Read>
auto read_each(std::span<const JsonNode> nodes, Read read) {
  std::vector<std::invoke_result_t<Read, const JsonNode&>> items;
  for (const JsonNode& node : nodes) items.push_back(std::invoke(read, node));
  return items;
}

/// Leaves out things of a kind that a later version added.
template <typename Item>
std::vector<Item> read_known(std::span<const JsonNode> nodes, const std::vector<std::string>& kinds,
                             Item (*read)(const JsonNode&)) {
  std::vector<Item> items;
  for (const JsonNode& node : nodes) {
    const auto kind = std::find(kinds.begin(), kinds.end(), node.at("kind").text());
    if (kind == kinds.end()) continue;
    items.push_back(read(node));
    items.back().kind = static_cast<decltype(Item::kind)>(kind - kinds.begin());
  }
  return items;
}

Outline read_outline(const JsonNode& node) { return read_each(node.items(), &JsonNode::point); }

Limit read_limit(const JsonNode& node) {
  return {node.at("distance_mm").number(0, kFarthestMm), node.text_or("label", "")};
}

Terrain read_terrain(const JsonNode& node) {
  return {.name = node.text_or("name", ""),
          .points_mm = read_outline(node.at("points_mm")),
          .height_mm = node.number_or("height_mm", 0, 0, kFarthestMm)};
}

DrawnZone read_zone(const JsonNode& node) {
  return {node.text_or("name", ""), read_outline(node.at("outline_mm"))};
}

DrawnUnit read_unit(const JsonNode& node) {
  return {.id = node.at("id").text(),
          .name = node.text_or("name", ""),
          .side = node.at("side").integer(0, 10000),
          .stands = read_each(node.items_of("stands_mm"), read_outline),
          .front = {node.at("front_mm").point(), node.at("facing_deg").number(-360, 360)},
          .frontage_mm = node.at("frontage_mm").number(0, kFarthestMm),
          .half_arc_deg = node.at("half_arc_deg").number(0, 180),
          .measuring_point_mm = node.at("measuring_point_mm").point(),
          .bands = read_each(node.items_of("bands"), read_limit),
          .charge = read_each(node.items_of("charge"), read_limit)};
}

Threat read_threat(const JsonNode& node) {
  return {.from = node.at("from").text(),
          .to = node.at("to").text(),
          .from_mm = node.at("from_mm").point(),
          .to_mm = node.at("to_mm").point(),
          .label = node.text_or("label", ""),
          .enfilade = node.boolean_or("enfilade", false),
          .too_close = node.boolean_or("too_close", false)};
}

}  // namespace

const DrawnUnit* Drawing::find_unit(std::string_view id) const {
  const auto found =
      std::find_if(units.begin(), units.end(), [&](const auto& unit) { return unit.id == id; });
  return found == units.end() ? nullptr : &*found;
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
      .dump();
}

Drawing read_state_drawing(std::string_view message) {
  const JsonNode root = JsonNode::parse(message, "The game's message");
  root.at("format").choice(std::vector{std::string(kStateFormat)});
  const JsonNode& node = root.at("draw");
  return {
      .table_mm = {node.at("width_mm").number(1, kFarthestMm), node.at("depth_mm").number(1, kFarthestMm)},
      .sides = read_each(node.items_of("sides"), &JsonNode::text),
      .terrain = read_known(node.items_of("terrain"), terrain_kind_names(), read_terrain),
      .zones = read_each(node.items_of("zones"), read_zone),
      .markers = read_each(node.items_of("markers_mm"), read_outline),
      .units = read_each(node.items_of("units"), read_unit),
      .threats = read_known(node.items_of("threats"), threat_kind_names(), read_threat),
      .focus = node.text_or("focus", ""),
      .heading = node.text_or("heading", ""),
      .notices = read_each(node.items_of("notices"), &JsonNode::text),
      .problem = node.text_or("problem", "")};
}

}  // namespace vedette
