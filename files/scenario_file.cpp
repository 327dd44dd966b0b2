#include "files/scenario_file.h"

#include <set>

#include <fmt/format.h>

#include "files/json_checks.h"
#include "files/terrain_file.h"
#include "model/limits.h"
#include "model/side_colours.h"
#include "model/text.h"
#include "model/words.h"

namespace vedette {
namespace {

/// Returns the names of all sides. Those that differ only in letter case are one, spelt as it was first.
KnownNames read_sides(const JsonNode& root, Game& game) {
  KnownNames sides;
  for (Unit& unit : game.units) {
    if (sides.find(unit.side) == nullptr) sides.add(std::string(trimmed(unit.side)));
    unit.side = *sides.find(unit.side);
    if (sides.all().size() > kMostListed)
      unit.typed->fail(fmt::format("there are over {} sides; put the units on fewer", kMostListed));
  }
  for (const JsonNode& node : items_up_to(root, "sides", kMostListed)) {
    Side& side = game.sides.emplace_back(Side{.name = sides.meant_by(node.at("name")),
                                              .player = node.text_or("player", ""),
                                              .aim = node.text_or("aim", "")});
    if (const JsonNode* colour = node.find("colour"))
      side.colour = static_cast<SideColour>(colour->choice(side_colour_names()));
    for (const JsonNode& ally : items_up_to(node, "allies", kMostListed))
      side.allies.push_back(sides.meant_by(ally));
  }
  return sides;
}

std::string read_briefing(const JsonNode& root) {
  const JsonNode* note = root.find("note");
  const bool is_told = note != nullptr && note->kind() == JsonNode::Kind::kText;
  return root.text_or("briefing", is_told ? std::string(first_letters(note->text(), kLongestNote)) : "");
}

Zone read_zone(const JsonNode& node, const KnownNames& sides) {
  Zone zone;
  const std::size_t kind = node.at("kind").choice(zone_kind_names());
  zone.kind = static_cast<ZoneKind>(kind);
  zone.name = node.text_or("name", "the " + zone_kind_names()[kind] + " zone");
  zone.outline_mm = read_outline(node.at("outline_mm"), zone.name);
  if (const JsonNode* side = node.find("side")) zone.side = sides.meant_by(*side);
  if (const JsonNode* points = node.find("points")) zone.points = points->integer(0, 100000);
  if (const JsonNode* units = node.find("counts_as_units")) zone.counts_as_units = units->integer(0, 100);
  return zone;
}

/// The names that a list means, each once.
std::vector<std::string> listed(const JsonNode& list, const KnownNames& known) {
  KnownNames names;
  for (const JsonNode& item : list.items()) names.add(known.meant_by(item));
  return names.all();
}

/// The objectives that a condition lists, or all of them.
std::vector<std::string> zones_counted(const JsonNode& node, const Game& game) {
  KnownNames known;
  std::vector<std::string> objectives;
  for (const Zone& zone : game.zones) {
    if (zone.kind == ZoneKind::kObjective) known.add(objectives.emplace_back(zone.name));
  }
  const JsonNode* list = node.find("zones");
  return list != nullptr ? listed(*list, known) : objectives;
}

/// The units that a condition lists, or all that its goal could be about.
std::vector<std::string> units_counted(const JsonNode& node, const VictoryCondition& condition,
                                       const Game& game, const KnownNames& sides) {
  KnownNames units;
  if (const JsonNode* list = node.find("units")) {
    for (const Unit& unit : game.units) units.add(unit.id);
    return listed(*list, units);
  }
  std::set<std::string> counted_sides;
  for (const std::string& side : sides.all()) {
    if (are_friends(game, side, condition.side) != (condition.goal == Goal::kDestroy))
      counted_sides.insert(side);
  }
  for (const Unit& unit : game.units) {
    if (counted_sides.contains(unit.side)) units.add(unit.id);
  }
  return units.all();
}

VictoryCondition read_condition(const JsonNode& node, const Game& game, const KnownNames& sides) {
  static const std::vector<std::string> goals{"exit", "destroy", "hold", "points", "survive"};
  const std::size_t goal = node.at("goal").choice(goals);
  VictoryCondition condition{node.text_or("name", "its goal, \"" + goals[goal] + "\", is met"),
                             sides.meant_by(node.at("side")), static_cast<Goal>(goal)};
  condition.has_own_name = node.find("name") != nullptr;
  const bool of_zones = condition.goal == Goal::kHold;
  const bool of_points = condition.goal == Goal::kPoints;
  const bool of_units = !of_zones && !of_points;
  for (const auto& [key, counts] : {std::pair("zones", of_zones), std::pair("units", of_units)}) {
    if (!counts && node.find(key) != nullptr)
      node.at(key).fail(fmt::format(R"(the goal "{}" counts no {}; leave them out, or choose another goal)",
                                    goals[goal], key));
  }
  if (of_zones) condition.zones = zones_counted(node, game);
  if (of_units) condition.units = units_counted(node, condition, game, sides);
  const int all = static_cast<int>(condition.units.size() + condition.zones.size());
  if (all == 0 && !of_points)
    node.fail(fmt::format("this goal has no {} to count; list some", of_zones ? "objective zones" : "units"));
  condition.at_least = of_points || node.find("at_least") != nullptr
                           ? node.at("at_least").integer(1, of_points ? 1000000 : all)
                           : all;

  const bool waits = of_zones || condition.goal == Goal::kSurvive;
  condition.after_turn = node.find("after_turn") != nullptr ? node.at("after_turn").integer(0, kLastTurn)
                         : waits                            ? game.last_turn
                                                            : 0;
  if (condition.goal == Goal::kSurvive && condition.after_turn == 0)
    node.fail(R"(this goal does not say for how long; give "after_turn", or the game a "last_turn")");
  return condition;
}

}  // namespace

void read_scenario(const JsonNode& root, Game& game) {
  const KnownNames sides = read_sides(root, game);
  game.briefing = read_briefing(root);
  game.is_briefing_a_note = root.find("briefing") == nullptr;
  if (const JsonNode* turn = root.find("last_turn")) game.last_turn = turn->integer(1, kLastTurn);
  for (const JsonNode& node : items_up_to(root, "zones", kMostListed))
    game.zones.push_back(read_zone(node, sides));
  for (const JsonNode& node : items_up_to(root, "victory", kMostListed))
    game.victory.push_back(read_condition(node, game, sides));
}

}  // namespace vedette
