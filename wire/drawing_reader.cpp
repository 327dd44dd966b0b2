// Reads back what drawing_json.cpp writes.

#include <algorithm>
#include <functional>
#include <memory>

#include <fmt/format.h>

#include "files/json_node.h"
#include "files/packed_ground.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/side_colours.h"
#include "wire/broadcast.h"
#include "wire/drawing_json.h"

namespace vedette {
namespace {

// Far beyond any game, but small enough that a screen stays alive whatever it is sent.
constexpr double kFarthestMm = 1e6;
constexpr std::size_t kLargestDrawingBytes = std::size_t{16} << 20;
constexpr std::size_t kMostItems = 100000;
constexpr std::size_t kMostDrawnUnits = 5000;
constexpr std::size_t kMostOfAFew = 100;  ///< Bands, rings, moves and notices.
constexpr std::size_t kMostCodeRows = 200;

std::span<const JsonNode> at_most(std::size_t most, std::span<const JsonNode> nodes) {
  if (nodes.size() > most) {
    nodes[most].fail(
        fmt::format("\"{}\" has over {} items, which is too many to draw; check what is publishing it",
                    nodes[most].key(), most));
  }
  return nodes;
}

template <typename Read>
auto read_each(std::span<const JsonNode> nodes, Read read, std::size_t most = kMostItems) {
  std::vector<std::invoke_result_t<Read, const JsonNode&>> items;
  for (const JsonNode& node : at_most(most, nodes)) items.push_back(std::invoke(read, node));
  return items;
}

/// Leaves out things of a kind that a later version added.
template <typename Item>
std::vector<Item> read_known(std::span<const JsonNode> nodes, const std::vector<std::string>& kinds,
                             Item (*read)(const JsonNode&)) {
  std::vector<Item> items;
  for (const JsonNode& node : at_most(kMostItems, nodes)) {
    const auto kind = std::find(kinds.begin(), kinds.end(), node.at("kind").text());
    if (kind == kinds.end()) continue;
    items.push_back(read(node));
    items.back().kind = static_cast<decltype(Item::kind)>(kind - kinds.begin());
  }
  return items;
}

Outline read_outline(const JsonNode& node) { return read_each(node.items(), &JsonNode::point); }

Limit read_limit(const JsonNode& node) {
  return {node.at("distance_mm").number(0, kFarthestMm), node.text_or("label", ""),
          read_each(node.items_of("outline_mm"), &JsonNode::point)};
}

Terrain read_terrain(const JsonNode& node) {
  return {.name = node.text_or("name", ""),
          .points_mm = read_outline(node.at("points_mm")),
          .height_mm = node.number_or("height_mm", 0, 0, kFarthestMm)};
}

SideColour read_side_colour(const JsonNode& node) {
  return static_cast<SideColour>(node.choice(side_colour_names()));
}

DrawnZone read_zone(const JsonNode& node) {
  return {node.text_or("name", ""), read_outline(node.at("outline_mm"))};
}

/// The member under `key`, which may be left out.
template <typename Read>
auto read_if_there(const JsonNode& node, std::string_view key, Read read) {
  const JsonNode* member = node.find(key);
  return member == nullptr ? std::nullopt : std::optional(std::invoke(read, *member));
}

double read_heading(const JsonNode& node) { return node.number(-360, 360); }

Contour read_contour(const JsonNode& node) {
  return {read_outline(node.at("outline_mm")), node.number_or("chance", 1, 0, 1), node.text_or("label", "")};
}

DecidingLine read_deciding_line(const JsonNode& node) {
  return {node.at("to").text(), read_outline(node.at("line_mm")), node.at("at_mm").point(),
          node.text_or("label", ""), node.boolean_or("too_close", false)};
}

Prospect read_prospect(const JsonNode& node) {
  return {read_outline(node.at("sight_mm")), read_each(node.items_of("charge"), read_contour, kMostOfAFew),
          read_each(node.items_of("close_calls"), read_deciding_line),
          read_each(node.items_of("dead_ground_mm"), read_outline, kMostOfAFew)};
}

Tape read_tape(const JsonNode& node) {
  return {node.at("from_mm").point(), node.at("to_mm").point(), node.text_or("label", "")};
}

DrawnMove read_move(const JsonNode& node) {
  return {.unit = node.at("unit").text(),
          .side = node.at("side").integer(0, 10000),
          .start = read_each(node.items_of("start_mm"), read_outline),
          .carried = read_each(node.items_of("carried_mm"), read_outline),
          .start_hull_mm = read_outline(node.at("start_hull_mm")),
          .rings = read_each(node.items_of("rings"), read_limit, kMostOfAFew),
          .limits = read_each(node.items_of("limits"), read_contour, kMostOfAFew),
          .tape = read_tape(node.at("tape")),
          .too_far = node.boolean_or("too_far", false),
          .put_down = node.boolean_or("put_down", false)};
}

LayoutPlace read_layout_place(const JsonNode& node) {
  return {.unit = node.at("unit").text(),
          .label = node.text_or("label", ""),
          .side = node.at("side").integer(0, 10000),
          .outline_mm = read_outline(node.at("outline_mm")),
          .facing_deg = read_heading(node.at("facing_deg")),
          .in_place = node.boolean_or("in_place", false),
          .stand_mm = read_if_there(node, "stand_mm", &JsonNode::point)};
}

Invitation read_invitation(const JsonNode& node) {
  return {read_each(node.items_of("rows"), &JsonNode::text, kMostCodeRows), node.text_or("caption", "")};
}

DrawnUnit read_unit(const JsonNode& node) {
  return {.id = node.at("id").text(),
          .name = node.text_or("name", ""),
          .side = node.at("side").integer(0, 10000),
          .stands = read_each(node.items_of("stands_mm"), read_outline),
          .front = {node.at("front_mm").point(), read_heading(node.at("facing_deg"))},
          .frontage_mm = node.at("frontage_mm").number(0, kFarthestMm),
          .half_arc_deg = node.at("half_arc_deg").number(0, 180),
          .arc_width_mm = node.number_or("arc_width_mm", 0, 0, kFarthestMm),
          .measuring_point_mm = node.at("measuring_point_mm").point(),
          .bands = read_each(node.items_of("bands"), read_limit, kMostOfAFew),
          .charge = read_each(node.items_of("charge"), read_limit, kMostOfAFew),
          .zone_mm = read_if_there(node, "zone_mm", read_outline).value_or(Outline()),
          .doubtful = node.boolean_or("doubtful", false),
          .prospect = read_if_there(node, "prospect", read_prospect)};
}

Threat read_threat(const JsonNode& node) {
  return {.from = node.at("from").text(),
          .to = node.at("to").text(),
          .from_mm = node.at("from_mm").point(),
          .to_mm = node.at("to_mm").point(),
          .label = node.text_or("label", ""),
          .enfilade = node.boolean_or("enfilade", false),
          .too_close = node.boolean_or("too_close", false),
          .doubtful = node.boolean_or("doubtful", false),
          .template_mm = read_if_there(node, "template_mm", read_outline).value_or(Outline()),
          .declared = node.boolean_or("declared", false)};
}

/// The pairs are most of a large game's state, and take longer to read than the picture does to draw. Vedette
/// writes the rest of the game before "draw", and them last. Inside a string these quotes would be escaped.
std::string without_the_game(std::string_view message) {
  const std::size_t game = message.find(R"(,"game":")");
  const std::size_t draw = message.rfind(R"(,"draw":{"width_mm":)");
  if (game == std::string_view::npos || draw == std::string_view::npos || draw < game) {
    return std::string(message);
  }
  std::string text(message.substr(0, game));
  const std::size_t pairs = message.rfind(R"(,"pairs":[)");
  if (pairs == std::string_view::npos || pairs < draw || !message.ends_with("]}"))
    return text.append(message.substr(draw));
  return text.append(message.substr(draw, pairs - draw)).append("}");
}

}  // namespace

Drawing read_state_drawing(std::string_view message) {
  const std::string text = without_the_game(message);
  if (text.size() > kLargestDrawingBytes) {
    throw InputError(
        "The game's message is over 16 MB, which is too much to draw; check what is publishing it.");
  }
  const JsonNode root = JsonNode::parse(text, "The game's message");
  root.at("format").choice(std::vector{std::string(kStateFormat)});
  const JsonNode& node = root.at("draw");
  const JsonNode* ground = node.find("ground");
  return {
      .table_mm = {node.at("width_mm").number(1, kFarthestMm), node.at("depth_mm").number(1, kFarthestMm)},
      .sides = read_each(node.items_of("sides"), &JsonNode::text),
      .side_colours = read_each(node.items_of("side_colours"), read_side_colour),
      .terrain = read_known(node.items_of("terrain"), terrain_kind_names(), read_terrain),
      .zones = read_each(node.items_of("zones"), read_zone),
      .markers = read_each(node.items_of("markers_mm"), read_outline),
      .units = read_each(node.items_of("units"), read_unit, kMostDrawnUnits),
      .threats = read_known(node.items_of("threats"), threat_kind_names(), read_threat),
      .focus = node.text_or("focus", ""),
      .heading = node.text_or("heading", ""),
      .notices = read_each(node.items_of("notices"), &JsonNode::text, kMostOfAFew),
      .problem = node.text_or("problem", ""),
      .asked = node.boolean_or("asked", false),
      .in_full = node.boolean_or("in_full", false),
      .seats_deg = read_each(node.items_of("seats_deg"), read_heading, kMostListed),
      .moves = read_each(node.items_of("moves"), read_move, kMostOfAFew),
      .pointers_mm = read_each(node.items_of("pointers_mm"), &JsonNode::point),
      .tapes = read_each(node.items_of("tapes"), read_tape),
      .arrows = read_each(node.items_of("arrows"), read_tape, kMostOfAFew),
      .show_terrain = node.boolean_or("show_terrain", false),
      .layout_places = read_each(node.items_of("berths"), read_layout_place),
      .prompt = node.text_or("prompt", ""),
      .invitation = read_if_there(node, "invitation", read_invitation).value_or(Invitation()),
      .ground = ground != nullptr ? std::make_shared<const HeightMap>(read_packed_ground(*ground)) : nullptr};
}

}  // namespace vedette
