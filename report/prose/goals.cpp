#include "report/prose/goals.h"

#include <algorithm>

#include <fmt/format.h>

namespace vedette {
namespace {

/// "two of the three wagons".
std::string units_of_goal(const StoryNames& names, const VictoryCondition& goal) {
  const Story& story = names.story();
  std::vector<std::size_t> units;
  units.reserve(goal.units.size());
  for (const std::string& id : goal.units) units.push_back(story.scenario.unit_index(id));
  const int all = static_cast<int>(units.size());
  const std::string enemy = goal.goal == Goal::kDestroy ? "enemy " : "";
  if (std::ranges::any_of(units, [&](std::size_t unit) { return !story.is_known[unit]; }))
    return in_words(goal.at_least, enemy + "unit");
  const std::string kind = names.kind_of(units);
  if (goal.at_least == all) return all > 3 ? "all " + in_words(all, enemy + kind) : names.units(units);
  if (kind == "unit" && all <= 3) return in_words(goal.at_least) + " of " + names.units(units);
  return in_words(goal.at_least) + " of the " + in_words(all, (kind == "unit" ? enemy : "") + kind);
}

std::string exits_of(const Game& game, const std::string& side) {
  std::vector<std::string> exits;
  for (const Zone& zone : game.zones) {
    if (zone.kind == ZoneKind::kExit && is_open_to(game, zone, side))
      exits.push_back(StoryNames::zone(zone.name));
  }
  return exits.empty() ? "" : " by " + listed(exits, exits.size(), "or");
}

std::string zones_of_goal(const VictoryCondition& goal) {
  std::vector<std::string> zones;
  std::ranges::transform(goal.zones, std::back_inserter(zones), StoryNames::zone);
  if (goal.at_least == 1) return listed(zones, zones.size(), "or");
  return (goal.at_least < std::ssize(zones) ? in_words(goal.at_least) + " of " : "") +
         listed(zones, zones.size());
}

}  // namespace

std::string goal_in_words(const StoryNames& names, const VictoryCondition& goal) {
  const Game& game = names.story().scenario.game();
  const std::string when = goal.after_turn > 0 ? fmt::format(" the end of turn {}", goal.after_turn) : "";
  const std::string by_then = when.empty() ? "" : " by" + when;
  switch (goal.goal) {
    case Goal::kExit:
      return "get " + units_of_goal(names, goal) + " off the table" + exits_of(game, goal.side);
    case Goal::kDestroy:
      return "destroy " + units_of_goal(names, goal);
    case Goal::kHold:
      return when.empty() ? "take " + zones_of_goal(goal) : "hold " + zones_of_goal(goal) + " at" + when;
    case Goal::kPoints:
      return "score " + in_words(goal.at_least, "point") + by_then;
    default:
      const bool is_of_any = goal.at_least == 1 && goal.units.size() > 1;
      return is_of_any ? "hold out until" + when
                       : "keep " + units_of_goal(names, goal) + " in action until" + when;
  }
}

}  // namespace vedette
