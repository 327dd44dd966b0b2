#include "files/collection/stand_ins.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "files/collection/plain_json.h"
#include "model/words.h"

namespace vedette {
namespace {

using PlainNames = std::set<std::string>;

bool is_among(const PlainNames& names, const Json& name) { return names.contains(plain_word(text_in(name))); }

/// Leaves in a list only the names that are known, and returns how many those are.
std::size_t narrow(Json& object, const std::string& key, const PlainNames& known) {
  Json kept = Json::array();
  for (const Json& name : items_in(object, key)) {
    if (is_among(known, name)) kept.push_back(name);
  }
  if (object.contains(key)) stand_in(object, key, kept);
  return kept.size();
}

/// What a game's ways to win can name.
struct NamesInGame {
  PlainNames units, sides, objectives;
  std::map<std::string, std::size_t> units_of_side;

  void add_unit(const std::string& id, const std::string& side) {
    units.insert(plain_word(id));
    sides.insert(plain_word(side));
    ++units_of_side[plain_word(side)];
  }
};

/// How many units a goal that lists none is about.
std::size_t units_meant(const Json& goal, const Json& game, NamesInGame& names) {
  const std::string side = plain_word(text_in(goal, "side"));
  PlainNames friends{side};
  for (const Json& each : items_in(game, "sides")) {
    const std::string name = plain_word(text_in(each, "name"));
    for (const Json& ally : items_in(each, "allies")) {
      if (name == side || plain_word(text_in(ally)) == side)
        friends.insert({name, plain_word(text_in(ally))});
    }
  }
  std::size_t count = 0;
  for (const std::string& each : friends) count += names.units_of_side[each];
  return same_word(text_in(goal, "goal"), "destroy") ? names.units.size() - count : count;
}

/// Narrows a way to win to what the game has. Returns whether anything is left of it.
bool fit_goal(Json& goal, const Json& game, NamesInGame& names) {
  const std::string kind = plain_word(text_in(goal, "goal"));
  if (!is_among(names.sides, member_of(goal, "side"))) return false;
  if (kind == "points") return true;
  if (kind == "survive" && !goal.contains("after_turn") && !game.contains("last_turn")) return false;
  const std::size_t most = goal.contains("units")   ? narrow(goal, "units", names.units)
                           : goal.contains("zones") ? narrow(goal, "zones", names.objectives)
                           : kind == "hold"         ? names.objectives.size()
                                                    : units_meant(goal, game, names);
  if (member_of(goal, "at_least") > most) stand_in(goal, "at_least", most);
  return most > 0;
}

/// Keeps the entries of a list that pass, and moves the others as they were to the list under "set_aside".
void sort_out(Json& game, const std::string& list, const std::function<bool(Json&)>& passes) {
  Json kept;
  Json aside;
  for (const Json& entry : items_in(game, list)) {
    Json fitted = entry;
    const bool stays = passes(fitted);
    (stays ? kept : aside).push_back(stays ? fitted : entry);
  }
  if (!kept.is_null() || !aside.is_null()) set_member(game, list, kept);
  if (!aside.is_null()) game["set_aside"][list] = aside;
}

}  // namespace

void stand_in(Json& object, const std::string& key, const Json& value) {
  const Json own = member_of(object, key);
  if (are_alike(own, value)) return;
  object["was"][key] = Json::array({own, value});
  set_member(object, key, value);
}

void restore_own_values(Json& object) {
  const Json was = member_of(object, "was");
  set_member(object, "was", {});
  for (auto each = was.begin(); was.is_object() && each != was.end(); ++each) {
    if (each->is_array() && each->size() == 2 && are_alike(member_of(object, each.key()), each->back()))
      set_member(object, each.key(), each->front());
  }
}

void restore_game(Json& game) {
  const Json aside = member_of(game, "set_aside");
  set_member(game, "set_aside", {});
  for (const char* list : {"units", "sides", "brigades", "zones", "victory"}) {
    for (const Json& entry : items_in(aside, list)) game[list].push_back(entry);
    std::ranges::for_each(items_in(game, list), restore_own_values);
  }
}

void set_loose_ends_aside(Json& game, std::span<const Unit> listed) {
  NamesInGame names;
  for (const Unit& unit : listed) names.add_unit(unit.id, unit.side);
  for (const Json& unit : items_in(game, "units")) names.add_unit(text_in(unit, "id"), text_in(unit, "side"));
  for (Json& zone : items_in(game, "zones")) {
    if (!is_among(names.sides, member_of(zone, "side"))) stand_in(zone, "side", {});
    if (!same_word(text_in(zone, "kind"), "objective")) continue;
    names.objectives.insert(zone.contains("name") ? plain_word(text_in(zone, "name")) : "the objective zone");
  }
  for (Json& brigade : items_in(game, "brigades")) {
    if (!is_among(names.units, member_of(brigade, "leader"))) stand_in(brigade, "leader", {});
  }
  sort_out(game, "sides", [&](Json& side) {
    narrow(side, "allies", names.sides);
    return is_among(names.sides, member_of(side, "name"));
  });
  sort_out(game, "victory", [&](Json& goal) { return fit_goal(goal, game, names); });
}

}  // namespace vedette
