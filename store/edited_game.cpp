#include "store/edited_game.h"

#include <algorithm>
#include <optional>
#include <set>

#include "files/collection/marker_bearers.h"
#include "files/collection/plain_json.h"
#include "files/game_file.h"
#include "files/marker_choice.h"
#include "rules/fit_to_rules.h"
#include "rules/game_state.h"
#include "store/entries.h"

namespace vedette {
namespace {

std::vector<int> markers_on(const Unit& unit) {
  std::vector<int> markers;
  for (const auto* stands : {&unit.stands, &unit.unmarked_stands}) {
    for (const Stand& stand : *stands) markers.push_back(stand.marker);
  }
  return markers;
}

/// How the entries made under one game read under a later one.
class GameEdit {
 public:
  GameEdit(const Scenario& earlier, const Scenario& later) {
    const GameState before = opening_state(earlier);
    const GameState after = opening_state(later);
    const std::vector<Unit>& units = later.game().units;
    for (std::size_t i = 0; i < before.units.size(); ++i) {
      const Unit& unit = earlier.game().units[i];
      const auto now = std::ranges::find(units, unit.id, &Unit::id);
      if (now == units.end()) continue;
      UnitEdit edit{before.units[i], after.units[now - units.begin()], marker_changes(unit, *now),
                    unit.models == now->models};
      for (const auto& change : edit.markers) {
        if (change.first >= 0) markers_.insert(change);
        if (change.second) swaps_.insert(change);
      }
      if (!edit.markers.empty() || !edit.keeps_models || edit.before.figures != edit.after.figures ||
          edit.before.type != edit.after.type || edit.before.weapon != edit.after.weapon)
        units_.emplace(unit.id, std::move(edit));
    }
  }

  bool changes_anything() const { return !units_.empty(); }

  void apply(Entry& entry) const {
    Json json = Json::parse(entry.json, nullptr, false);
    if (!json.is_object()) return;
    if (entry.kind == EntryKind::kPoses) renumber(json, "stands", "marker", markers_);
    // A move lists the same stands twice, and needs some, so it keeps those that have gone.
    for (const char* list : {"from", "to", "stands"}) {
      if (entry.kind == EntryKind::kCommand) renumber(json, list, "marker", swaps_);
    }
    for (const auto& [id, edit] : units_) {
      if (member_of(member_of(json, "units"), id).is_object()) edit.apply(json["units"][id]);
    }
    entry.json = json_line(json);
  }

 private:
  /// The new marker of each stand that has another; nothing for a stand that has gone.
  using MarkerChanges = std::map<int, std::optional<int>>;

  struct UnitEdit {
    UnitState before, after;
    MarkerChanges markers;
    bool keeps_models = true;

    void apply(Json& state) const {
      if (member_of(state, "figures").is_number_integer())
        state["figures"] = std::max(1, state["figures"].get<int>() + after.figures - before.figures);
      if (text_in(state, "type") == before.type || !keeps_models) state["type"] = after.type;
      if (text_in(state, "weapon") == before.weapon || !keeps_models) state["weapon"] = after.weapon;
      if (!keeps_models) state.erase("model");
      renumber(state, "placed", "marker", markers);
      for (const char* list : {"fallen_stands", "strays"}) renumber(state, list, "0", markers);
    }
  };

  static MarkerChanges marker_changes(const Unit& earlier, const Unit& later) {
    std::vector<int> gone = markers_on(earlier);
    std::vector<int> come = markers_on(later);
    std::erase_if(gone, [&](int marker) { return std::erase(come, marker) > 0; });
    MarkerChanges changes;
    for (std::size_t i = 0; i < gone.size(); ++i) {
      const bool is_swap = gone.size() == come.size() && gone[i] >= 0 && come[i] >= 0;
      changes[gone[i]] = is_swap ? std::optional(come[i]) : std::nullopt;
    }
    return changes;
  }

  /// Each item of the list has its marker under `key`, or is a pair that starts with it.
  static void renumber(Json& object, const char* list, const std::string& key, const MarkerChanges& changes) {
    if (!object.contains(list)) return;
    const Json::json_pointer place("/" + key);
    Json kept = Json::array();
    for (Json item : items_in(object, list)) {
      const bool has_marker = item.contains(place) && item[place].is_number_integer();
      const auto change = has_marker ? changes.find(item[place].get<int>()) : changes.end();
      if (change != changes.end() && !change->second) continue;
      if (change != changes.end()) item[place] = *change->second;
      kept.push_back(std::move(item));
    }
    object[list] = std::move(kept);
  }

  std::map<std::string, UnitEdit> units_;
  MarkerChanges markers_;
  MarkerChanges swaps_;
};

/// A unit that has left keeps its stands, unless their markers have gone to others.
Json withdrawn_entry(Json unit, const Game& recorded, Json& game) {
  std::set<std::optional<int>> taken;
  for (const MarkerBearer& bearer : bearers_in(game)) taken.insert(bearer.id());
  const auto is_taken = [&](const MarkerBearer& bearer) { return taken.contains(bearer.id()); };
  if (!are_one_family(recorded.dictionary, dictionary_in(game)) ||
      std::ranges::any_of(stand_bearers(unit, "", "", ""), is_taken)) {
    unit.erase("stands");
    unit.erase("loose_mm");
  } else {
    game["dictionary"] = larger_dictionary(dictionary_in(game), recorded.dictionary);
  }
  if (entry_with_id(items_in(game, "brigades"), text_in(unit, "brigade")) == nullptr) unit.erase("brigade");
  unit.erase("arrives_turn");
  return unit;
}

}  // namespace

std::vector<Entry> in_terms_of_last_game(std::vector<Entry> entries) {
  const Entry* last = last_entry(entries, EntryKind::kGame);
  Entry* earlier = nullptr;
  std::optional<GameEdit> edit;
  for (Entry& entry : entries) {
    if (&entry == last) break;
    if (entry.kind == EntryKind::kGame) {
      earlier = &entry;
      edit.reset();
    }
    const bool is_of_play = entry.kind == EntryKind::kPoses || entry.kind == EntryKind::kCommand ||
                            entry.kind == EntryKind::kAction;
    if (earlier == nullptr || !is_of_play) continue;
    if (!edit) {
      const Scenario later = recorded_scenario(entries);
      edit.emplace(Scenario::reopen(read_game(parse_entry(*earlier)), later.saved_rules()), later);
      if (edit->changes_anything()) earlier->json = last->json;
    }
    if (edit->changes_anything()) edit->apply(entry);
  }
  return entries;
}

Game game_carried_on(const Scenario& recorded, const Game& edited) {
  const Json old = plain_json(recorded.game().file->json());
  Json game = plain_json(edited.file->json());
  for (const char* key : {"rules", "supplements"}) set_member(game, key, member_of(old, key));
  fit_to_rules(game, recorded.rules());
  for (Json& unit : items_in(game, "units")) {
    const Json* self = entry_with_id(items_in(old, "units"), text_in(unit, "id"));
    for (const char* word : {"type", "weapon", "formation", "quality", "troops", "arms"}) {
      if (self != nullptr && member_of(unit, "was").contains(word))
        set_member(unit, word, member_of(*self, word));
    }
  }
  for (const Json& unit : items_in(old, "units")) {
    if (entry_with_id(items_in(game, "units"), text_in(unit, "id")) != nullptr) continue;
    const Json entry = withdrawn_entry(unit, recorded.game(), game);
    game["units"].push_back(entry);
    // A way to win that is about all of a side's units is not about this one.
    for (std::size_t i = 0; i < edited.victory.size(); ++i) {
      if (!edited.victory[i].units.empty()) game["victory"][i]["units"] = edited.victory[i].units;
    }
  }
  return read_game(JsonNode::from(game, edited.file->source()), edited.folder);
}

std::map<std::string, bool> withdrawn_units(std::span<const Entry> entries) {
  std::map<std::string, bool> units;
  const Entry* sitting = last_entry(entries, EntryKind::kSitting);
  if (sitting == nullptr) return units;
  const JsonNode node = parse_entry(*sitting);
  for (const JsonNode& unit : node.items_of("withdrawn"))
    units[unit.at("unit").text()] = unit.boolean_or("was_in_play", false);
  return units;
}

}  // namespace vedette
