#include "files/army_file.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include "files/file_keys.h"
#include "files/json_build.h"
#include "files/json_checks.h"
#include "files/json_edit.h"
#include "files/marker_choice.h"
#include "files/stand_file.h"
#include "files/unit_file.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

MarkerSlot slot_of(const JsonNode& entry, const std::string& key, std::string owner) {
  const JsonNode* id = entry.find(key);
  return {&entry, key, std::move(owner),
          id != nullptr ? std::optional(id->integer(0, 100000)) : std::nullopt};
}

/// The ids that an army's units, or its brigades, have in a game.
class IdsInGame {
 public:
  /// `merged` are the game's entries so far.
  IdsInGame(std::span<const JsonNode> entries, const std::string& side, std::span<const JsonNode> merged) {
    std::set<std::string> taken;
    for (const JsonNode& entry : merged) taken.insert(entry.at("id").text());
    for (const JsonNode& entry : entries) {
      const std::string own = entry.at("id").text();
      const std::string with_side = own + "-" + id_from_name(side);
      std::string id = own;
      for (int number = 1; !taken.insert(id).second; ++number)
        id = number == 1 ? with_side : fmt::format("{}-{}", with_side, number);
      own_.add(own);
      in_game_[own] = id;
    }
  }

  /// For the army's own id that a value spells; null for none.
  Json id_for(const JsonNode* value) const {
    return value != nullptr ? Json(in_game_.at(own_.meant_by(*value))) : Json();
  }

 private:
  KnownNames own_;
  std::map<std::string, std::string> in_game_;
};

}  // namespace

bool is_army(const JsonNode& root) {
  return root.kind() == JsonNode::Kind::kObject &&
         plain_word(root.text_or("format", "")).starts_with("vedette-army/");
}

Game read_army(const JsonNode& root) {
  refuse_misspelt_keys(root, {"format"});
  if (!is_army(root)) root.fail("this is no army file; make one from a roster with `vedette army import`");
  root.at("format").choice(std::vector{std::string(kArmyFormat)});
  check_keys(root);
  Game army{.name = root.text_or("name", root.text_or("side", "Untitled army"))};
  if (const JsonNode* dictionary = root.find("dictionary"))
    army.dictionary = read_dictionary_name(*dictionary);
  army.sides = {{root.text_or("side", army.name)}};
  MarkerIds marker_ids(army.dictionary);
  read_units(root.items_of("units"), army.sides.front().name, marker_ids, army);
  read_brigades(root.items_of("brigades"), army);
  army.typed = army.file = std::make_shared<const JsonNode>(root);
  return army;
}

std::string id_from_name(std::string_view name) {
  std::string id;
  for (const char letter : lower_case(first_letters(name, kLongestName / 4))) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      id += letter;
    } else if (letter != '\'' && !id.empty() && id.back() != '-') {
      id += '-';
    }
  }
  if (id.ends_with('-')) id.pop_back();
  return id.empty() ? "unit" : id;
}

std::vector<MarkerSlot> marker_slots(const JsonNode& root) {
  std::vector<MarkerSlot> slots;
  if (const JsonNode* table = root.find("table")) {
    for (const JsonNode& marker : table->items_of("markers"))
      slots.push_back(slot_of(marker, "id", "a table marker"));
  }
  for (const JsonNode& token : root.items_of("tokens")) slots.push_back(slot_of(token, "marker", "a token"));
  for (const JsonNode& unit : root.items_of("units")) {
    const std::string name = unit.text_or("name", unit.text_or("id", ""));
    const std::span<const JsonNode> stands = unit.items_of("stands");
    for (std::size_t i = 0; i < stands.size(); ++i) {
      if (!is_unmarked(stands[i]))
        slots.push_back(slot_of(stands[i], "marker",
                                stands.size() > 1 ? fmt::format("{}, stand {}", name, i + 1) : name));
    }
  }
  return slots;
}

std::vector<int> markers_used(const JsonNode& root) {
  std::vector<int> ids;
  for (const MarkerSlot& slot : marker_slots(root)) {
    if (slot.id) ids.push_back(*slot.id);
  }
  return ids;
}

std::string dictionary_used(const JsonNode& root) {
  if (const JsonNode* name = root.find("dictionary")) return read_dictionary_name(*name);
  return markers_used(root).empty() ? "" : Game().dictionary;
}

std::vector<MarkerSlot> clashing_markers(const JsonNode& army, std::span<const JsonNode> others) {
  std::vector<MarkerSlot> slots = marker_slots(army);
  std::erase_if(slots, [](const MarkerSlot& slot) { return !slot.id; });
  if (slots.empty()) return slots;
  std::set<int> taken;
  // The first file to have a dictionary settles the family; one of another family must change all its own.
  std::string family;
  for (const JsonNode& other : others) {
    const std::string dictionary = dictionary_used(other);
    if (family.empty()) family = dictionary;
    if (dictionary.empty() || !are_one_family(family, dictionary)) continue;
    const std::vector<int> ids = markers_used(other);
    taken.insert(ids.begin(), ids.end());
  }
  if (!family.empty() && !are_one_family(family, dictionary_used(army))) return slots;
  std::erase_if(slots, [&](const MarkerSlot& slot) { return !taken.contains(*slot.id); });
  return slots;
}

std::vector<std::filesystem::path> army_paths(const JsonNode& game, const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const JsonNode& entry : items_up_to(game, "armies", kMostListed)) {
    const bool is_bare = entry.kind() == JsonNode::Kind::kText;
    // A path that was typed on Windows serves on any system.
    const std::string typed = with_replaced((is_bare ? entry : entry.at("file")).text(), "\\", "/");
    const std::filesystem::path path = (folder / typed).lexically_normal();
    if (std::count(paths.begin(), paths.end(), path) > 0)
      entry.fail(fmt::format("{} is listed twice; keep one", path.filename().string()));
    paths.push_back(path);
  }
  return paths;
}

MergedArmies::MergedArmies(const JsonNode& game)
    : units(game.items_of("units").begin(), game.items_of("units").end()),
      brigades(game.items_of("brigades").begin(), game.items_of("brigades").end()) {}

void MergedArmies::add(const JsonNode& army, const std::string& side, std::span<const JsonNode> changes,
                       const JsonNode& listed_at) {
  const std::string usual_side = side.empty() ? read_army(army).sides.front().name : side;
  const IdsInGame unit_ids(army.items_of("units"), usual_side, units);
  const IdsInGame brigade_ids(army.items_of("brigades"), usual_side, brigades);
  const auto merged = [&](const Json& entry, const Json& last_changes) {
    return JsonNode::from(changed_json(entry, last_changes), listed_at.source(), listed_at.line());
  };
  std::map<Json, std::vector<Json>> changes_by_id;
  for (const JsonNode& change : changes)
    changes_by_id[unit_ids.id_for(&change.at("id"))].push_back(change.json());
  for (const JsonNode& unit : army.items_of("units")) {
    const Json id = unit_ids.id_for(&unit.at("id"));
    Json entry =
        changed_json(unit.json(), json_object("side", side.empty() ? unit.text_or("side", usual_side) : side,
                                              "name", unit.text_or("name", unit.at("id").text()), "brigade",
                                              brigade_ids.id_for(unit.find("brigade"))));
    if (!changes_by_id.contains(id)) originals[units.size()] = unit;
    for (const Json& change : changes_by_id[id]) entry = changed_json(entry, change);
    units.push_back(merged(entry, json_object("id", id)));
  }
  for (const JsonNode& brigade : army.items_of("brigades")) {
    brigades.push_back(
        merged(brigade.json(), json_object("id", brigade_ids.id_for(&brigade.at("id")), "leader",
                                           unit_ids.id_for(brigade.find("leader")))));
  }
}

Json MergedArmies::game_json(const JsonNode& game, const std::string& dictionary) const {
  const auto json_of = [](const JsonNode& entry) { return entry.json(); };
  return changed_json(game.json(),
                      json_object("dictionary", dictionary, "units", json_array(units, json_of), "brigades",
                                  brigades.empty() ? Json() : json_array(brigades, json_of)));
}

}  // namespace vedette
