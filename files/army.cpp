#include "files/army.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/collection/stand_ins.h"
#include "files/file_keys.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/roster/formats.h"
#include "files/strict_json.h"
#include "model/error.h"
#include "model/words.h"

namespace vedette {
namespace {

std::vector<JsonNode> parsed(std::span<const std::string> files) {
  std::vector<JsonNode> roots;
  for (const std::string& file : files) roots.push_back(JsonNode::parse(file, "The other file"));
  return roots;
}

/// An id for each of `slots`, in their order.
MarkerChoice choose_for(const std::vector<MarkerSlot>& slots, const MarkersInUse& in_use,
                        const std::string& owner, const DictionaryLoader& load) {
  const std::string dictionary = in_use.dictionary.empty() ? Game().dictionary : in_use.dictionary;
  // Table markers come first among a file's slots.
  const auto tables =
      std::count_if(slots.begin(), slots.end(), [](const MarkerSlot& slot) { return slot.key == "id"; });
  std::vector<int> ids;
  for (const int id : kTableMarkerIds) {
    if (std::ssize(ids) < tables && id < find_dictionary_name(dictionary)->count &&
        std::count(in_use.ids.begin(), in_use.ids.end(), id) == 0)
      ids.push_back(id);
  }
  MarkerChoice choice = choose_markers(slots.size() - ids.size(), in_use.to_avoid(), dictionary, owner, load);
  choice.ids.insert(choice.ids.begin(), ids.begin(), ids.end());
  return choice;
}

/// Gives each of `slots` a new id. `edit`'s dictionary becomes one that has them all.
FileEdit fill(JsonEdit& edit, const std::vector<MarkerSlot>& slots, const MarkersInUse& in_use,
              const DictionaryLoader& load) {
  const MarkerChoice choice = choose_for(slots, in_use, edit.root().text_or("name", ""), load);
  FileEdit result{.to_print = choice.ids};
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const MarkerSlot& slot = slots[i];
    edit.set(*slot.entry, slot.key, choice.ids[i]);
    if (!slot.id) continue;
    // The new marker will not be glued as crookedly as the old one was.
    if (slot.entry->find("marker_turn_deg") != nullptr) edit.set(*slot.entry, "marker_turn_deg", 0);
    result.remarks.push_back(fmt::format("{}: marker {} becomes {}.", slot.owner, *slot.id, choice.ids[i]));
  }
  const std::string before = dictionary_used(edit.root());
  if (!slots.empty() && choice.dictionary != (before.empty() ? Game().dictionary : before)) {
    edit.set(edit.root(), "dictionary", choice.dictionary);
    result.remarks.push_back(fmt::format("The dictionary becomes {}.", choice.dictionary));
  }
  result.text = edit.text();
  return result;
}

}  // namespace

void MarkersInUse::add(const JsonNode& file) {
  const std::string own = dictionary_used(file);
  if (own.empty() || (!dictionary.empty() && !are_one_family(dictionary, own))) return;
  dictionary = dictionary.empty() ? own : larger_dictionary(dictionary, own);
  const std::vector<int> used = markers_used(file);
  ids.insert(ids.end(), used.begin(), used.end());
}

void MarkersInUse::add(std::span<const std::string> files) {
  for (const JsonNode& file : parsed(files)) add(file);
}

std::vector<int> MarkersInUse::to_avoid() const {
  std::vector<int> all = ids;
  all.insert(all.end(), kTableMarkerIds.begin(), kTableMarkerIds.end());
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

bool is_army_file(std::string_view bytes) {
  const std::string text = to_clean_utf8(bytes);
  if (lower_case(text).find("\"vedette-army/") != std::string::npos) return true;
  if (!trimmed(strict_json(text)).starts_with('{')) return false;
  try {
    return !is_builders_json(JsonNode::parse(text, "The file"));
  } catch (const InputError&) {
    // Whichever reader gets it will say what is wrong.
    return true;
  }
}

FileEdit assign_markers(std::string_view game_or_army, std::span<const std::string> others,
                        const DictionaryLoader& load) {
  JsonEdit edit(game_or_army, "The file");
  check_keys(edit.root());
  MarkersInUse in_use;
  in_use.add(edit.root());
  in_use.add(others);
  std::vector<MarkerSlot> slots = marker_slots(edit.root());
  std::erase_if(slots, [](const MarkerSlot& slot) { return slot.id.has_value(); });
  return fill(edit, slots, in_use, load);
}

FileEdit resolve_clashes(std::string_view army, std::span<const std::string> others,
                         const DictionaryLoader& load) {
  JsonEdit edit(army, "The army file");
  read_army(edit.root());
  MarkersInUse in_use;
  in_use.add(others);
  in_use.add(edit.root());
  return fill(edit, clashing_markers(edit.root(), parsed(others)), in_use, load);
}

std::string army_of_side(const JsonNode& game, const std::string& side) {
  // What belongs to one scenario does not go with the army.
  Json left_out;
  for (const char* key : {"side", "hidden", "reserve", "arrives_turn", "moved", "has_fired", "army"})
    left_out[key] = nullptr;
  std::vector<const JsonNode*> own;
  Json units;
  for (const JsonNode& unit : game.items_of("units")) {
    if (!same_word(unit.text_or("side", ""), side)) continue;
    own.push_back(&unit);
    restore_own_values(units.emplace_back(changed_json(unit.json(), left_out)));
  }
  if (units.empty()) throw InputError(fmt::format("The side \"{}\" has no units; add some first.", side));
  const auto any_has = [&](std::string_view key, const std::string& word) {
    return std::any_of(own.begin(), own.end(),
                       [&](const JsonNode* unit) { return same_word(unit->text_or(key, ""), word); });
  };
  Json brigades;
  for (const JsonNode& brigade : game.items_of("brigades")) {
    if (!any_has("brigade", brigade.at("id").text())) continue;
    Json unwanted = json_object("army", nullptr, "was", nullptr);
    if (!any_has("id", brigade.text_or("leader", ""))) unwanted["leader"] = nullptr;
    brigades.push_back(changed_json(brigade.json(), unwanted));
  }
  return laid_out_json(without_blanks(json_object("format", kArmyFormat, "name", side, "side", side,
                                                  "dictionary", dictionary_used(game), "units",
                                                  std::move(units), "brigades", std::move(brigades))));
}

}  // namespace vedette
