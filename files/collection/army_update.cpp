#include "files/collection/army_update.h"

#include <algorithm>
#include <set>

#include "files/collection/army_changes.h"
#include "files/collection/army_links.h"
#include "files/collection/stand_ins.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "model/words.h"

namespace vedette {
namespace {

std::string army_file_of(const Json& unit) { return text_in(member_of(unit, "army"), "file"); }

/// For each unit of a new edition, its entry in the old one or null.
std::vector<const Json*> old_entries(std::span<const Json> units, std::span<const Json> old_units) {
  const auto same_name = [](const Json& now, const Json& old) {
    return same_word(name_in(now), name_in(old));
  };
  std::vector<const Json*> entries(units.size());
  const auto match = [&](const auto& is_same) {
    for (std::size_t i = 0; i < units.size(); ++i) {
      for (const Json& old : old_units) {
        if (entries[i] == nullptr && std::ranges::count(entries, &old) == 0 && is_same(units[i], old))
          entries[i] = &old;
      }
    }
  };
  match([&](const Json& now, const Json& old) { return same_name(now, old) && have_one_marker(now, old); });
  // Units of one name are numbered as they are listed, so theirs may change places.
  match([](const Json& now, const Json& old) {
    return have_one_marker(now, old) && are_alike(now["stands"], old["stands"]);
  });
  match(same_name);
  match(have_one_marker);
  return entries;
}

void drop_markers(Json& unit, const std::function<bool(const Json&)>& goes) {
  for (Json& stand : items_in(unit, "stands")) {
    if (!member_of(stand, "marker").is_number() || !goes(stand["marker"])) continue;
    stand.erase("marker");
    stand.erase("marker_turn_deg");
  }
}

/// Without the markers that the import chose, since it knew nothing of the collection.
Json army_as_given(const FileEdit& imported) {
  Json army = plain_json(JsonNode::parse(imported.text, "The army file").json());
  for (Json& unit : items_in(army, "units")) {
    unit.erase("army");
    drop_markers(unit,
                 [&](const Json& id) { return std::ranges::count(imported.chosen, id.get<int>()) > 0; });
  }
  return army;
}

bool are_based_alike(const Json& one, const Json& other) {
  return bases_of(one) == bases_of(other) &&
         items_in(one, "stands").size() == items_in(other, "stands").size();
}

bool differ_only_in_name(const Json& one, const Json& other) {
  const auto troops_of = [](const Json& unit) {
    return changed_json(army_part(unit), json_object("name", nullptr, "stands", nullptr));
  };
  return are_based_alike(one, other) && are_alike(troops_of(one), troops_of(other));
}

/// A unit that has a new name is the old one that the player says. Otherwise it is the one whose markers it
/// has, unless it might as well be another.
void settle_renaming(std::span<Json> units, std::span<const Json*> old, std::span<const Json> old_units,
                     const UpdateOptions& options, ArmyUpdate& update) {
  const auto keeps_name = [&](std::size_t i) {
    return old[i] != nullptr && same_word(name_in(*old[i]), name_in(units[i]));
  };
  std::vector<const Json*> gone;
  for (const Json& unit : old_units) gone.push_back(&unit);
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (keeps_name(i)) std::erase(gone, old[i]);
  }
  for (const Json* unit : gone) update.names_gone.push_back({text_in(*unit, "id"), name_in(*unit)});
  std::set<std::string> claimed;
  for (const auto& said : options.renamed) claimed.insert(said.second);
  for (std::size_t i = 0; i < units.size() && !gone.empty(); ++i) {
    if (keeps_name(i)) continue;
    const Json* guess = old[i];
    const auto said = options.renamed.find(name_in(units[i]));
    const auto is_meant = [&](const Json* unit) {
      return said != options.renamed.end() ? text_in(*unit, "id") == said->second
                                           : guess != nullptr && differ_only_in_name(*unit, *guess);
    };
    const Json* meant =
        std::ranges::count_if(gone, is_meant) == 1 ? *std::ranges::find_if(gone, is_meant) : nullptr;
    if (meant != nullptr && (std::ranges::count(old.first(i), meant) > 0 ||
                             (said == options.renamed.end() && claimed.contains(text_in(*meant, "id")))))
      meant = nullptr;
    old[i] = meant;
    update.new_names.push_back({meant != nullptr ? text_in(*meant, "id") : "", name_in(units[i])});
    if (meant == guess) continue;
    if (guess != nullptr) drop_markers(units[i], [&](const Json& id) { return has_marker(*guess, id); });
    if (meant != nullptr && are_based_alike(*meant, units[i]))
      set_member(units[i], "stands", member_of(*meant, "stands"));
  }
}

/// Games and the record of prints know a unit by its id, so it keeps that whatever it is called.
void keep_ids(Json& army, std::span<const Json* const> old, std::span<const Json> old_units) {
  Json::array_t taken(old_units.begin(), old_units.end());
  std::map<std::string, std::string> kept;
  const std::span<Json> units = items_in(army, "units");
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::string given = text_in(units[i], "id");
    units[i]["id"] = kept[plain_word(given)] =
        old[i] != nullptr ? text_in(*old[i], "id") : unused_id(taken, given);
    taken.push_back(units[i]);
  }
  for (Json& brigade : items_in(army, "brigades")) {
    if (brigade.contains("leader")) brigade["leader"] = kept[plain_word(text_in(brigade, "leader"))];
  }
}

/// Leaves of a game's unit only what the game says otherwise than its army did.
Json emptied(Json unit, const Json& old, const std::string& side) {
  restore_own_values(unit);
  const Json of_army = army_part(unit);
  Json picked =
      picked_unit(army_file_of(unit), text_in(old, "id"), side.empty() ? text_in(unit, "side") : side);
  picked["id"] = unit["id"];
  for (auto each = unit.begin(); each != unit.end(); ++each) {
    if (!of_army.contains(each.key()) && !picked.contains(each.key()) && each.key() != "brigade" &&
        *each != member_of(old, each.key()))
      picked[each.key()] = *each;
  }
  return picked;
}

void pick_units(const std::string& file, const Json& army, const Json& old_army, std::string side,
                Json& game) {
  Json::array_t units;
  bool had_some = false;
  const std::string asked_side = side;
  for (const Json& unit : items_in(game, "units")) {
    const std::string id = text_in(member_of(unit, "army"), "unit");
    const Json* old = army_file_of(unit) == file ? entry_with_id(items_in(old_army, "units"), id) : nullptr;
    if (old == nullptr) {
      units.push_back(unit);
      continue;
    }
    had_some = true;
    if (side.empty()) side = text_in(unit, "side");
    if (entry_with_id(items_in(army, "units"), id) != nullptr)
      units.push_back(emptied(unit, *old, asked_side));
  }
  for (const Json& unit : items_in(army, "units")) {
    const std::string id = text_in(unit, "id");
    if (!had_some || entry_with_id(items_in(old_army, "units"), id) == nullptr)
      units.push_back(picked_unit(file, id, unit.contains("side") ? asked_side : side));
  }
  game["units"] = units;
}

}  // namespace

std::string army_most_like(const FileEdit& imported, const Json& game, const std::string& side,
                           const Collection& collection) {
  const Json army = army_as_given(imported);
  std::set<std::string> enemies;
  for (const Json& unit : items_in(game, "units")) {
    if (!side.empty() && !same_word(text_in(unit, "side"), side)) enemies.insert(army_file_of(unit));
  }
  const std::span<const Json> given = items_in(army, "units");
  const auto is_given = [&](const Json& old) {
    return std::ranges::any_of(given, [&](const Json& now) {
      return same_word(name_in(now), name_in(old)) &&
             (!have_one_marker(now, now) || have_one_marker(now, old));
    });
  };
  std::string best;
  std::pair<bool, double> best_likeness;
  for (const auto& known : collection.armies) {
    const std::span<const Json> units = items_in(known.second, "units");
    const auto shared = static_cast<double>(std::ranges::count_if(units, is_given));
    const bool is_namesake = same_word(text_in(known.second, "name"), text_in(army, "name"));
    const double share = shared / static_cast<double>(std::max({given.size(), units.size(), std::size_t{1}}));
    const bool is_in_game = std::ranges::any_of(
        items_in(game, "units"), [&](const Json& unit) { return army_file_of(unit) == known.first; });
    const std::pair likeness(is_in_game, share + (is_namesake ? 1 : 0));
    if (enemies.contains(known.first) || !(share >= 0.5 || (is_namesake && shared > 0)) ||
        likeness <= best_likeness)
      continue;
    best = known.first;
    best_likeness = likeness;
  }
  return best;
}

ArmyUpdate update_army(const FileEdit& imported, const UpdateOptions& options, Json& game,
                       Collection& collection) {
  Json army = army_as_given(imported);
  const std::span<Json> units = items_in(army, "units");
  const Json old_army = options.replaces.empty() ? Json() : collection.armies.at(options.replaces);
  const std::span<const Json> old_units = items_in(old_army, "units");
  std::vector<const Json*> old = old_entries(units, old_units);
  ArmyUpdate update{.file = options.replaces.empty() ? collection.add_army(army) : options.replaces};
  settle_renaming(units, old, old_units, options, update);
  keep_ids(army, old, old_units);
  for (std::size_t i = 0; i < units.size() && !options.replaces.empty(); ++i) {
    update.changes.push_back(old[i] != nullptr ? unit_changes(*old[i], units[i])
                                               : name_in(units[i]) + " is new.");
    if (old[i] != nullptr) add_marker_changes(*old[i], units[i], old_army, army, collection, update);
  }
  for (const Json& unit : old_units) {
    if (std::ranges::count(old, &unit) == 0) update.changes.push_back(name_in(unit) + " leaves the army.");
  }
  std::erase(update.changes, "");
  pick_units(update.file, army, old_army, options.side, game);
  collection.armies[update.file] = army;
  return update;
}

void drop_from_army(Json& army, const std::string& unit) {
  const std::span<Json> units = items_in(army, "units");
  if (const Json* own = entry_with_id(units, unit)) army["units"].erase(own - units.data());
  for (Json& brigade : items_in(army, "brigades")) {
    if (same_word(text_in(brigade, "leader"), unit)) brigade.erase("leader");
  }
}

}  // namespace vedette
