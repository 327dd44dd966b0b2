#include "files/collection/army_links.h"

#include <algorithm>
#include <set>

#include <boost/crc.hpp>
#include <fmt/format.h>

#include "files/army_file.h"
#include "files/collection/army_changes.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "model/error.h"
#include "model/words.h"

namespace vedette {
namespace {

/// The same on every computer, whatever the order of the keys, and for 60 as for 60.0.
std::string digest_of(const Json& value) {
  const std::string text = laid_out_json(Json(nlohmann::json(json_object("", value))));
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

Json rest_of(const Json& unit) {
  Json rest = army_part(unit);
  if (!rest.contains("name")) rest["name"] = text_in(unit, "id");
  rest.erase("stands");
  return rest;
}

std::string stands_digest(const Json& unit) { return digest_of(member_of(unit, "stands")); }

void replace_rest(Json& unit, const Json& from) {
  const Json old = rest_of(unit);
  const Json rest = rest_of(from);
  if (are_alike(old, rest)) return;
  for (auto each = old.begin(); each != old.end(); ++each)
    set_member(unit, each.key(), member_of(rest, each.key()));
  unit.update(rest);
}

std::set<int> markers_of(const Json& unit) {
  std::set<int> ids;
  for (const Json& stand : items_in(unit, "stands")) {
    if (member_of(stand, "marker").is_number()) ids.insert(stand["marker"].get<int>());
  }
  return ids;
}

bool is_picked(const Json& unit) { return unit.contains("army") && !unit["army"].contains("stands"); }

/// A game from another computer may name an army's file that is here another army's.
bool is_link_sound(const Json& unit, Collection& collection) {
  const Json& link = member_of(unit, "army");
  const std::string file = text_in(link, "file");
  if (is_picked(unit) || collection.unreadable.contains(file)) return true;
  if (!collection.armies.contains(file)) return false;
  const std::set<int> ids = markers_of(unit);
  const Json* own = collection.unit_linked_to(unit);
  return ids.empty() || (own != nullptr && have_one_marker(unit, *own)) ||
         std::ranges::any_of(collection.printed.markers(), [&](const IssuedMarker& marker) {
           return marker.owner == file && marker.holder == text_in(link, "unit") && ids.contains(marker.id);
         });
}

void link_to(Json& unit, const std::string& file, const Json& own) {
  unit["army"] = json_object("file", file, "unit", text_in(own, "id"), "stands", stands_digest(unit));
}

/// Games that were set up apart have copies of one unit, with its name and its markers.
void link_to_its_like(Json& unit, const std::string& dictionary, const Collection& collection) {
  const std::set<int> ids = markers_of(unit);
  for (const auto& [file, army] : collection.armies) {
    if (ids.empty() || !are_one_family(dictionary, dictionary_in(army))) continue;
    for (const Json& own : items_in(army, "units")) {
      if (markers_of(own) == ids && same_word(name_in(own), name_in(unit))) return link_to(unit, file, own);
    }
  }
}

/// The file of an army that others of its side are of and that has room for its markers, or of a new one.
std::string army_for(const Json& unit, const Json& game, Collection& collection) {
  const std::string side = text_in(unit, "side");
  for (const Json& other : items_in(game, "units")) {
    const auto army = collection.armies.find(text_in(member_of(other, "army"), "file"));
    if (army == collection.armies.end() || !same_word(text_in(other, "side"), side)) continue;
    const auto clashes = [&](const Json& own) { return have_one_marker(own, unit); };
    if (are_one_family(dictionary_in(game), dictionary_in(army->second)) &&
        std::ranges::none_of(items_in(army->second, "units"), clashes))
      return army->first;
  }
  return collection.add_army(
      json_object("format", kArmyFormat, "name", side, "side", side, "dictionary", dictionary_in(game)));
}

void join_army(Json& unit, const Json& game, Collection& collection) {
  const std::string file = army_for(unit, game, collection);
  Json& army = collection.armies[file];
  Json own = json_object("id", unused_id(items_in(army, "units"), text_in(unit, "id")));
  own.update(rest_of(unit));
  set_member(own, "stands", member_of(unit, "stands"));
  if (const Json* brigade = entry_with_id(items_in(game, "brigades"), text_in(unit, "brigade"))) {
    const std::string id = text_in(*brigade, "id");
    if (entry_with_id(items_in(army, "brigades"), id) == nullptr)
      army["brigades"].push_back(changed_json(*brigade, json_object("leader", nullptr)));
    own["brigade"] = id;
  }
  army["units"].push_back(own);
  link_to(unit, file, own);
}

/// An army's brigade is led as it is in the first game that says by whom.
void pass_on_leaders(const Json& game, Collection& collection) {
  for (const Json& brigade : items_in(game, "brigades")) {
    const Json* leader = entry_with_id(items_in(game, "units"), text_in(brigade, "leader"));
    if (leader == nullptr || collection.unit_linked_to(*leader) == nullptr) continue;
    const Json& link = member_of(*leader, "army");
    Json* own =
        entry_with_id(items_in(collection.armies[text_in(link, "file")], "brigades"), text_in(brigade, "id"));
    if (own != nullptr && !own->contains("leader")) (*own)["leader"] = text_in(link, "unit");
  }
}

/// The game's brigade that is this one of an army, which is added if need be.
Json& brigade_in_game(Json& game, const std::string& file, const Json& brigade) {
  const Json link = json_object("file", file, "brigade", text_in(brigade, "id"));
  for (Json& each : items_in(game, "brigades")) {
    if (!each.contains("army") && are_alike(member_of(each, "id"), brigade["id"]) &&
        are_alike(member_of(each, "name"), member_of(brigade, "name")))
      each["army"] = link;
    if (are_alike(member_of(each, "army"), link)) return each;
  }
  const Json changes = json_object("id", unused_id(items_in(game, "brigades"), text_in(brigade, "id")),
                                   "leader", nullptr, "army", link);
  return game["brigades"].emplace_back(changed_json(brigade, changes));
}

/// The unit at a place of the game's list gets all that its army has of it and that the game does not say.
void fill_in(Json& game, std::size_t place, std::span<const Unit> listed, Collection& collection) {
  const Json picked = game["units"][place];
  const std::string file = text_in(picked["army"], "file");
  const Json* own = collection.unit_linked_to(picked);
  if (own == nullptr)
    throw InputError(fmt::format("{} no longer has that unit; reload the page.", shortened(file)));
  const Json& army = collection.armies[file];
  Json unit = *own;
  unit["name"] = rest_of(*own)["name"];
  if (!unit.contains("side")) unit["side"] = side_in(army);
  unit.erase("brigade");
  unit.update(picked);
  Json others = game["units"];
  others.erase(place);
  for (const Unit& other : listed) others.push_back(json_object("id", other.id));
  const std::span<const Json> taken = others.get_ref<const Json::array_t&>();
  std::string id = text_in(unit, "id");
  if (entry_with_id(taken, id) != nullptr)
    id = unused_id(taken, id + "-" + id_from_name(text_in(unit, "side")));
  unit["id"] = id;
  for (const Json& brigade : items_in(army, "brigades")) {
    const bool is_in_it =
        !picked.contains("brigade") && same_word(text_in(brigade, "id"), text_in(*own, "brigade"));
    if (is_in_it) unit["brigade"] = brigade_in_game(game, file, brigade)["id"];
    if (same_word(text_in(brigade, "leader"), text_in(*own, "id")))
      brigade_in_game(game, file, brigade)["leader"] = id;
  }
  game["units"][place] = unit;
}

/// Where both have changed, the army knows best which markers are on the stands.
bool match_stands(Json& unit, Json& own, bool is_recorded) {
  const std::string last = text_in(unit["army"], "stands");
  if (stands_digest(own) == last) {
    set_member(own, "stands", member_of(unit, "stands"));
  } else if (!is_recorded || items_in(unit, "stands").size() == items_in(own, "stands").size()) {
    set_member(unit, "stands", member_of(own, "stands"));
  }
  return stands_digest(unit) == stands_digest(own);
}

/// Where both have changed, each keeps its own.
void match_rest(Json& unit, Json& own, bool is_recorded) {
  const std::string last = text_in(unit["army"], "rest");
  if (digest_of(rest_of(unit)) == last) {
    if (!is_recorded) replace_rest(unit, own);
  } else if (digest_of(rest_of(own)) == last) {
    replace_rest(own, unit);
  }
  if (are_alike(rest_of(unit), rest_of(own))) unit["army"]["rest"] = digest_of(rest_of(own));
}

}  // namespace

Json army_part(Json unit) {
  for (const char* key : {"id", "side", "army", "was", "brigade", "hidden", "reserve", "arrives_turn",
                          "moved", "has_fired", "disordered", "with_leader", "marks"})
    unit.erase(key);
  return unit;
}

Json picked_unit(const std::string& army_file, const std::string& unit, const std::string& side) {
  return without_blanks(json_object("side", side, "army", json_object("file", army_file, "unit", unit)));
}

void link_units(Json& game, const GameStanding& standing, Collection& collection) {
  const Json adopted = member_of(member_of(collection.kit, "adopted"), standing.file);
  for (Json& unit : items_in(game, "units")) {
    if (!unit.contains("army")) set_member(unit, "army", member_of(adopted, text_in(unit, "id")));
    if (unit.contains("army") && !is_link_sound(unit, collection)) unit.erase("army");
    if (!unit.contains("army") && !standing.is_made_up)
      link_to_its_like(unit, dictionary_in(game), collection);
  }
  for (Json& unit : items_in(game, "units")) {
    if (!unit.contains("army") && !standing.is_made_up) join_army(unit, game, collection);
  }
  pass_on_leaders(game, collection);
}

std::vector<UnitInGame> bring_into_step(Json& game, const GameStanding& standing, Collection& collection) {
  std::vector<UnitInGame> units;
  for (std::size_t place = 0; place < items_in(game, "units").size(); ++place) {
    UnitInGame& how = units.emplace_back(UnitInGame{dictionary_in(game), is_picked(game["units"][place])});
    if (how.is_newcomer) fill_in(game, place, standing.listed, collection);
    Json& unit = game["units"][place];
    Json* own = collection.unit_linked_to(unit);
    if (own == nullptr) continue;
    const bool keeps_its_own = stands_digest(*own) == text_in(unit["army"], "stands");
    how.is_in_step = match_stands(unit, *own, standing.is_recorded);
    match_rest(unit, *own, standing.is_recorded);
    if (how.is_in_step && !keeps_its_own)
      how.dictionary = dictionary_in(collection.armies[text_in(unit["army"], "file")]);
  }
  return units;
}

void give_stands_back(Json& game, std::span<const UnitInGame> units, Collection& collection) {
  for (std::size_t place = 0; place < units.size(); ++place) {
    if (!units[place].is_in_step) continue;
    Json& unit = game["units"][place];
    set_member(*collection.unit_linked_to(unit), "stands", member_of(unit, "stands"));
    unit["army"]["stands"] = stands_digest(unit);
  }
}

}  // namespace vedette
