#include "model/game_file_scenario.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/text.h"

namespace vedette {
namespace {

constexpr std::size_t kMostPoints = 2000;

template <typename Item>
std::vector<std::string> names_of(const std::vector<Item>& items, std::string Item::*name) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.*name);
  return names;
}

/// The one of `names` that a node spells, exactly if there is such a one, or else in any letter case.
std::string one_of(const JsonNode& node, const std::vector<std::string>& names) {
  if (names.empty())
    node.fail(
        fmt::format(R"(the game has nothing that "{}" could name; add it, or leave this out)", node.key()));
  return std::count(names.begin(), names.end(), node.text()) > 0 ? node.text() : names[node.choice(names)];
}

/// Adds a side unless it is there already in another letter case, and returns the spelling that is kept.
std::string add_side(std::vector<std::string>& sides, const std::string& name) {
  for (const std::string& side : sides) {
    if (lower_case(side) == lower_case(trimmed(name))) return side;
  }
  return sides.emplace_back(trimmed(name));
}

/// Returns the names of all sides.
std::vector<std::string> read_sides(const JsonNode& root, Game& game) {
  std::vector<std::string> sides;
  for (Unit& unit : game.units) unit.side = add_side(sides, unit.side);
  for (const JsonNode& node : root.items_of("sides")) {
    node.allow_only({"name", "allies"});
    Side& side = game.sides.emplace_back(Side{one_of(node.at("name"), sides), {}});
    for (const JsonNode& ally : node.items_of("allies")) side.allies.push_back(one_of(ally, sides));
  }
  return sides;
}

Zone read_zone(const JsonNode& node, const std::vector<std::string>& sides) {
  node.allow_only({"name", "kind", "outline_mm", "side", "points", "counts_as_units"});
  Zone zone;
  const std::size_t kind = node.at("kind").choice(zone_kind_names());
  zone.kind = static_cast<ZoneKind>(kind);
  zone.name = node.text_or("name", "the " + zone_kind_names()[kind] + " zone");
  zone.outline_mm = read_outline(node.at("outline_mm"), zone.name);
  if (const JsonNode* side = node.find("side")) zone.side = one_of(*side, sides);
  if (const JsonNode* points = node.find("points")) zone.points = points->integer(0, 100000);
  if (const JsonNode* units = node.find("counts_as_units")) zone.counts_as_units = units->integer(0, 100);
  return zone;
}

/// The units or zones that a condition lists under `key`, or all of the `usual` ones.
std::vector<std::string> listed_or(const JsonNode& node, std::string_view key,
                                   const std::vector<std::string>& known, std::vector<std::string> usual) {
  if (node.find(key) == nullptr) return usual;
  std::vector<std::string> listed;
  for (const JsonNode& item : node.items_of(key)) {
    const std::string name = one_of(item, known);
    if (std::count(listed.begin(), listed.end(), name) == 0) listed.push_back(name);
  }
  return listed;
}

VictoryCondition read_condition(const JsonNode& node, const Game& game,
                                const std::vector<std::string>& sides) {
  static const std::vector<std::string> goals{"exit", "destroy", "hold", "points", "survive"};
  const std::size_t goal = node.at("goal").choice(goals);
  VictoryCondition condition{node.text_or("name", "its goal, \"" + goals[goal] + "\", is met"),
                             one_of(node.at("side"), sides), static_cast<Goal>(goal)};
  const bool of_zones = condition.goal == Goal::kHold;
  const bool of_points = condition.goal == Goal::kPoints;
  node.allow_only({"name", "side", "goal", "at_least", "after_turn",
                   of_zones    ? "zones"
                   : of_points ? "at_least"
                               : "units"});

  std::vector<std::string> usual;
  for (const Zone& zone : game.zones) {
    if (of_zones && zone.kind == ZoneKind::kObjective) usual.push_back(zone.name);
  }
  for (const Unit& unit : game.units) {
    if (!of_zones && are_friends(game, unit.side, condition.side) != (condition.goal == Goal::kDestroy))
      usual.push_back(unit.id);
  }
  if (of_zones) condition.zones = listed_or(node, "zones", usual, usual);
  if (!of_zones && !of_points)
    condition.units = listed_or(node, "units", names_of(game.units, &Unit::id), usual);
  const int all = static_cast<int>(condition.units.size() + condition.zones.size());
  if (all == 0 && !of_points)
    node.fail(fmt::format("this goal has no {} to count; list some", of_zones ? "objective zones" : "units"));
  condition.at_least = of_points || node.find("at_least") != nullptr
                           ? node.at("at_least").integer(1, of_points ? 1000000 : all)
                           : all;

  const bool waits = of_zones || condition.goal == Goal::kLastOut;
  condition.after_turn = node.find("after_turn") != nullptr ? node.at("after_turn").integer(0, kLastTurn)
                         : waits                            ? game.last_turn
                                                            : 0;
  if (condition.goal == Goal::kLastOut && condition.after_turn == 0)
    node.fail(R"(this goal does not say for how long; give "after_turn", or the game a "last_turn")");
  return condition;
}

}  // namespace

std::vector<Vec2> read_points(const JsonNode& list, const std::string& name, std::size_t fewest) {
  std::vector<Vec2> points;
  for (const JsonNode& point : list.items()) points.push_back(point.point());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < fewest)
    list.fail(fmt::format("\"{}\" has too few points; give it at least {}", name, fewest));
  if (points.size() > kMostPoints)
    list.fail(fmt::format("\"{}\" has over {} points; draw it more simply", name, kMostPoints));
  return points;
}

std::vector<Vec2> read_outline(const JsonNode& list, const std::string& name) {
  std::vector<Vec2> points = read_points(list, name, 3);
  if (points.front() != points.back()) return points;
  points = read_points(list, name, 4);
  points.pop_back();
  return points;
}

void read_brigades(std::span<const JsonNode> nodes, Game& game) {
  for (const JsonNode& node : nodes) {
    node.allow_only({"id", "name", "leader"});
    const std::string id = node.at("id").text();
    const std::vector<std::string> taken = names_of(game.brigades, &Brigade::id);
    if (std::count(taken.begin(), taken.end(), id) > 0)
      node.fail(fmt::format("two brigades have the id \"{}\"; give each its own", id));
    const JsonNode* leader = node.find("leader");
    game.brigades.push_back({id, node.text_or("name", id),
                             leader != nullptr ? one_of(*leader, names_of(game.units, &Unit::id)) : ""});
  }
  for (Unit& unit : game.units) {
    const JsonNode* brigade = unit.typed->find("brigade");
    if (brigade != nullptr) unit.brigade = one_of(*brigade, names_of(game.brigades, &Brigade::id));
  }
}

void read_scenario(const JsonNode& root, Game& game) {
  const std::vector<std::string> sides = read_sides(root, game);
  if (const JsonNode* turn = root.find("last_turn")) game.last_turn = turn->integer(1, kLastTurn);
  for (const JsonNode& node : root.items_of("zones")) game.zones.push_back(read_zone(node, sides));
  for (const JsonNode& node : root.items_of("victory"))
    game.victory.push_back(read_condition(node, game, sides));
}

}  // namespace vedette
