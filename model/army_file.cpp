#include "model/army_file.h"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>

#include "model/json_edit.h"
#include "model/marker_choice.h"
#include "model/stand_file.h"
#include "model/text.h"

namespace vedette {
namespace {

MarkerSlot slot_of(const JsonNode& entry, const std::string& key, std::string owner) {
  const JsonNode* id = entry.find(key);
  return {&entry, key, std::move(owner),
          id != nullptr ? std::optional(id->integer(0, 100000)) : std::nullopt};
}

/// For each entry's id, the one that it has in the game; `taken` gains these.
std::map<std::string, std::string> ids_in_game(std::span<const JsonNode> entries, const std::string& side,
                                               std::vector<std::string>& taken) {
  std::map<std::string, std::string> ids;
  for (const JsonNode& entry : entries) {
    const std::string own = entry.at("id").text();
    const std::string with_side = own + "-" + id_from_name(side);
    std::string id = own;
    for (int number = 1; std::count(taken.begin(), taken.end(), id) > 0; ++number)
      id = number == 1 ? with_side : fmt::format("{}-{}", with_side, number);
    ids[own] = taken.emplace_back(id);
  }
  return ids;
}

/// The game's id for the one that a node spells in any letter case, as JSON; empty if the node is null.
std::string renamed(const JsonNode* node, const std::map<std::string, std::string>& ids) {
  if (node == nullptr) return "";
  if (ids.contains(node->text())) return json_string(ids.at(node->text()));
  std::vector<std::string> known;
  known.reserve(ids.size());
  for (const auto& id : ids) known.push_back(id.first);
  return json_string(ids.at(known[node->choice(known)]));
}

}  // namespace

bool is_army(const JsonNode& root) {
  return root.kind() == JsonNode::Kind::kObject &&
         lower_case(root.text_or("format", "")).starts_with("vedette-army/");
}

std::string id_from_name(std::string_view name) {
  std::string id;
  for (const char letter : lower_case(name)) {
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
  std::vector<int> taken;
  // The first file to have a dictionary settles the family; one of another family must change all its own.
  std::string family;
  for (const JsonNode& other : others) {
    const std::string dictionary = dictionary_used(other);
    if (family.empty()) family = dictionary;
    if (dictionary.empty() || !are_one_family(family, dictionary)) continue;
    const std::vector<int> ids = markers_used(other);
    taken.insert(taken.end(), ids.begin(), ids.end());
  }
  if (!family.empty() && !are_one_family(family, dictionary_used(army))) return slots;
  std::erase_if(
      slots, [&](const MarkerSlot& slot) { return std::count(taken.begin(), taken.end(), *slot.id) == 0; });
  return slots;
}

std::vector<std::filesystem::path> army_paths(const JsonNode& game, const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const JsonNode& entry : game.items_of("armies")) {
    const bool is_bare = entry.kind() == JsonNode::Kind::kText;
    if (!is_bare) entry.allow_only({"file", "side", "units"});
    const std::filesystem::path path =
        (folder / (is_bare ? entry : entry.at("file")).text()).lexically_normal();
    if (std::count(paths.begin(), paths.end(), path) > 0)
      entry.fail(fmt::format("{} is listed twice; keep one", path.filename().string()));
    paths.push_back(path);
  }
  return paths;
}

Muster::Muster(const JsonNode& game) {
  for (const JsonNode& unit : game.items_of("units")) {
    units_.push_back(unit.dump());
    unit_ids_.push_back(unit.at("id").text());
  }
  for (const JsonNode& brigade : game.items_of("brigades")) {
    brigades_.push_back(brigade.dump());
    brigade_ids_.push_back(brigade.at("id").text());
  }
}

void Muster::add(const JsonNode& army, const std::string& side, std::span<const JsonNode> changes) {
  const std::string usual_side = side.empty() ? read_army(army).sides.front().name : side;
  const auto unit_ids = ids_in_game(army.items_of("units"), usual_side, unit_ids_);
  const auto brigade_ids = ids_in_game(army.items_of("brigades"), usual_side, brigade_ids_);
  for (const JsonNode& unit : army.items_of("units")) {
    const std::string id = renamed(&unit.at("id"), unit_ids);
    JsonMembers members{{"side", json_string(side.empty() ? unit.text_or("side", usual_side) : side)},
                        {"name", json_string(unit.text_or("name", unit.at("id").text()))},
                        {"brigade", renamed(unit.find("brigade"), brigade_ids)}};
    for (const JsonNode& change : changes) {
      if (renamed(&change.at("id"), unit_ids) != id) continue;
      for (const JsonNode& member : change.members()) members.emplace_back(member.key(), member.dump());
    }
    members.emplace_back("id", id);
    units_.push_back(changed_json(unit, members));
  }
  for (const JsonNode& brigade : army.items_of("brigades")) {
    brigades_.push_back(changed_json(brigade, {{"id", renamed(&brigade.at("id"), brigade_ids)},
                                               {"leader", renamed(brigade.find("leader"), unit_ids)}}));
  }
}

std::string Muster::game_json(const JsonNode& game, const std::string& dictionary) const {
  return changed_json(game, {{"armies", ""},
                             {"dictionary", json_string(dictionary)},
                             {"units", json_list(units_)},
                             {"brigades", brigades_.empty() ? "" : json_list(brigades_)}});
}

}  // namespace vedette
