#include "files/collection/army_update.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "files/collection/army_links.h"
#include "files/collection/numbering.h"
#include "files/collection/stand_ins.h"
#include "model/words.h"

namespace vedette {
namespace {

std::string name_in(const Json& unit) { return text_in(unit, unit.contains("name") ? "name" : "id"); }

std::string army_file_of(const Json& unit) { return text_in(member_of(unit, "army"), "file"); }

bool has_marker(const Json& unit, const Json& marker) {
  return marker.is_number() && std::ranges::any_of(items_in(unit, "stands"), [&](const Json& stand) {
           return member_of(stand, "marker") == marker;
         });
}

bool have_one_marker(const Json& unit, const Json& other) {
  return std::ranges::any_of(items_in(unit, "stands"), [&](const Json& stand) {
    return has_marker(other, member_of(stand, "marker"));
  });
}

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

std::string value_words(const Json& value) { return value.is_null() ? "none" : text_in(value); }

void add_differences(const Json& old, const Json& now, std::vector<std::string>& parts) {
  Json both = old.is_object() ? old : Json::object();
  if (now.is_object()) both.update(now);
  for (auto each = both.begin(); each != both.end(); ++each) {
    const Json& before = member_of(old, each.key());
    const Json& after = member_of(now, each.key());
    if (each.key() == "stands" || each.key() == "name" || are_alike(before, after)) continue;
    const std::string what = with_replaced(each.key(), "_", " ");
    if (each->is_object()) {
      add_differences(before, after, parts);
    } else {
      parts.push_back(each->is_string() || each->is_number()
                          ? fmt::format("{} {} becomes {}", what, value_words(before), value_words(after))
                          : what + " changes");
    }
  }
}

std::set<std::string> bases_of(const Json& unit) {
  std::set<std::string> bases;
  for (const Json& stand : items_in(unit, "stands")) {
    const std::string width = text_in(stand, stand.contains("diameter_mm") ? "diameter_mm" : "width_mm");
    bases.insert(stand.contains("depth_mm") ? fmt::format("{}x{} mm", width, text_in(stand, "depth_mm"))
                                            : width + " mm");
  }
  return bases;
}

/// Empty if nothing changes.
std::string unit_changes(const Json& old, const Json& now) {
  std::vector<std::string> parts;
  if (name_in(old) != name_in(now)) parts.push_back("is now called " + name_in(now));
  add_differences(army_part(old), army_part(now), parts);
  const std::size_t stands = items_in(now, "stands").size();
  if (items_in(old, "stands").size() != stands)
    parts.push_back(fmt::format("has {}, not {}", counted(static_cast<long>(stands), "stand"),
                                items_in(old, "stands").size()));
  if (bases_of(old) != bases_of(now))
    parts.push_back(fmt::format("is based on {}", fmt::join(bases_of(now), " and ")));
  return parts.empty() ? "" : fmt::format("{}: {}.", name_in(old), fmt::join(parts, "; "));
}

/// The printed markers of a unit that its new edition has another for, on the same stand.
void add_swaps(Json old, Json& now, const Json& old_army, const Json& army, const Collection& collection,
               ArmyUpdate& update) {
  const std::string id = text_in(old, "id");
  const bool is_same_family = are_one_family(dictionary_in(old_army), dictionary_in(army));
  const std::vector<MarkerBearer> bearers = stand_bearers(now, update.file, id, dictionary_in(army));
  for (const MarkerBearer& before : stand_bearers(old, update.file, id, dictionary_in(old_army))) {
    if (!collection.printed.was_printed(before) || (is_same_family && has_marker(now, *before.id())))
      continue;
    const auto after = std::ranges::find(bearers, before.place, &MarkerBearer::place);
    if (after != bearers.end() && after->id() && !(is_same_family && has_marker(old, *after->id()))) {
      update.swaps.push_back(swap_sentence(*after, *before.id()));
    } else {
      update.changes.push_back(fmt::format("{}: marker {} is no longer used.", before.name, *before.id()));
    }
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
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (old[i] == nullptr || same_word(name_in(*old[i]), name_in(units[i]))) continue;
    update.renamed.push_back({text_in(*old[i], "id"), name_in(*old[i]), name_in(units[i])});
    if (std::ranges::count(options.not_renamed, update.renamed.back().id) == 0) continue;
    drop_markers(units[i], [&](const Json& id) { return has_marker(*old[i], id); });
    old[i] = nullptr;
  }
  keep_ids(army, old, old_units);
  for (std::size_t i = 0; i < units.size() && !options.replaces.empty(); ++i) {
    update.changes.push_back(old[i] != nullptr ? unit_changes(*old[i], units[i])
                                               : name_in(units[i]) + " is new.");
    if (old[i] != nullptr) add_swaps(*old[i], units[i], old_army, army, collection, update);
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
