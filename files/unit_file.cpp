#include "files/unit_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/json_checks.h"
#include "files/stand_file.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

std::map<std::string, int> read_marks(const JsonNode& node) {
  std::map<std::string, int> marks;
  for (const JsonNode& mark : node.members()) {
    const bool is_remark = mark.kind() == JsonNode::Kind::kText && is_remark_key(mark.key());
    if (mark.kind() == JsonNode::Kind::kNull || is_remark) continue;
    const bool is_count = mark.dump().find_first_of("0123456789") != std::string::npos;
    marks[plain_word(mark.key())] = is_count ? mark.integer(0, 1000) : mark.boolean() ? 1 : 0;
  }
  return marks;
}

std::map<std::string, std::string> read_unit_stats(const JsonNode& node) {
  std::map<std::string, std::string> stats;
  for (const JsonNode& stat : node.members()) {
    if (stat.kind() != JsonNode::Kind::kNull && !is_remark_key(stat.key()))
      stats[plain_word(stat.key())] = stat.kind() == JsonNode::Kind::kText ? stat.text() : stat.dump();
  }
  return stats;
}

Unit read_unit(const JsonNode& node, const std::string& usual_side, MarkerIds& marker_ids) {
  Unit unit;
  unit.id = node.at("id").text();
  unit.name = node.text_or("name", unit.id);
  unit.side = usual_side.empty() ? node.at("side").text() : node.text_or("side", usual_side);
  unit.type = plain_word(node.text_or("type", ""));
  unit.weapon = plain_word(node.text_or("weapon", ""));
  unit.formation = plain_word(node.text_or("formation", ""));
  unit.quality = plain_word(node.text_or("quality", unit.quality));
  unit.troops = plain_word(node.text_or("troops", ""));
  if (const JsonNode* figures = node.find("figures")) unit.figures = figures->integer(0, 1000);
  unit.moved = node.boolean_or("moved", false);
  unit.has_fired = node.boolean_or("has_fired", false);
  unit.disordered = node.boolean_or("disordered", false);
  unit.with_leader = node.boolean_or("with_leader", false);
  if (const JsonNode* full = node.find("full_figures"))
    unit.full_figures = full->integer(std::max(1, unit.figures.value_or(1)), 1000);
  if (const JsonNode* marks = node.find("marks")) unit.marks = read_marks(*marks);
  if (const JsonNode* stats = node.find("stats")) unit.stats = read_unit_stats(*stats);
  if (const JsonNode* arms = node.find("arms")) {
    for (const JsonNode& arm : arms->members()) {
      if (arm.kind() != JsonNode::Kind::kNull && !is_remark_key(arm.key()))
        unit.arms[plain_word(arm.key())] = arm.integer(0, 1000);
    }
  }
  unit.hidden = node.boolean_or("hidden", false);
  unit.reserve = node.boolean_or("reserve", false);
  if (const JsonNode* turn = node.find("arrives_turn")) unit.arrives_turn = turn->integer(1, kLastTurn);
  read_stands(node, marker_ids, unit);
  unit.typed = std::make_shared<const JsonNode>(node);
  return unit;
}

}  // namespace

void read_units(std::span<const JsonNode> nodes, const std::string& usual_side, MarkerIds& marker_ids,
                Game& game) {
  KnownNames ids;
  std::size_t stands = 0;
  for (const JsonNode& node : nodes) {
    const Unit& unit = game.units.emplace_back(read_unit(node, usual_side, marker_ids));
    if (!ids.add(unit.id)) node.fail(fmt::format("two units have the id \"{}\"; give each its own", unit.id));
    stands += unit.stands.size() + unit.unmarked_stands.size();
    if (game.units.size() > kMostUnits)
      node.fail(fmt::format("there are over {} units; make larger units of them", kMostUnits));
    if (stands > kMostStands)
      node.fail(fmt::format(R"(there are over {} stands; give each movement tray as one, with "tray")",
                            kMostStands));
  }
}

void read_brigades(std::span<const JsonNode> nodes, Game& game) {
  KnownNames units;
  for (const Unit& unit : game.units) units.add(unit.id);
  KnownNames brigades;
  for (const JsonNode& node : nodes) {
    const std::string id = node.at("id").text();
    if (!brigades.add(id)) node.fail(fmt::format("two brigades have the id \"{}\"; give each its own", id));
    const JsonNode* leader = node.find("leader");
    game.brigades.push_back({id, node.text_or("name", id), leader != nullptr ? units.meant_by(*leader) : ""});
    if (game.brigades.size() > kMostUnits)
      node.fail(fmt::format("there are over {} brigades; list fewer", kMostUnits));
  }
  for (Unit& unit : game.units) {
    if (const JsonNode* brigade = unit.typed->find("brigade")) unit.brigade = brigades.meant_by(*brigade);
  }
}

}  // namespace vedette
