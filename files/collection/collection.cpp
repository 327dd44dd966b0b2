#include "files/collection/collection.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/collection/army_links.h"
#include "files/collection/numbering.h"
#include "files/collection/stand_ins.h"
#include "files/json_build.h"
#include "model/file_names.h"
#include "model/words.h"

namespace vedette {
namespace {

const Json* table_named(const Json& kit, const std::string& name) {
  for (const Json& table : items_in(kit, "tables")) {
    if (same_word(text_in(table, "name"), name)) return &table;
  }
  return nullptr;
}

/// A taped length does not outlast the laying of the markers.
Json lasting_part(Json table) {
  table.erase("known_length");
  return table;
}

/// A table that has no name is one of the player's that is just like it, or else a new one.
void name_table(Json& table, const Json& kit) {
  for (const Json& known : items_in(kit, "tables")) {
    table["name"] = text_in(known, "name");
    if (are_alike(lasting_part(table), known)) return;
  }
  table["name"] = "My table";
  for (int number = 2; table_named(kit, table["name"]) != nullptr; ++number)
    table["name"] = fmt::format("Table {}", number);
}

void keep_table(Json& kit, const Json& table) {
  const Json* known = table_named(kit, text_in(table, "name"));
  const std::span<Json> tables = items_in(kit, "tables");
  if (known != nullptr) {
    tables[known - tables.data()] = lasting_part(table);
  } else {
    kit["tables"].push_back(lasting_part(table));
  }
}

Json first_kit() {
  const auto token = [](const char* kind) { return json_object("kind", kind); };
  return json_object("rules", "none", "tokens",
                     Json::array({token("pointer"), token("pointer"), token("next_turn")}));
}

}  // namespace

std::string Collection::add_army(Json army) {
  const std::string stem = portable_stem(id_from_name(text_in(army, "name")));
  std::string file = stem + ".army.json";
  for (int number = 2; armies.contains(file) || (is_name_taken && is_name_taken(file)); ++number)
    file = fmt::format("{}-{}.army.json", stem, number);
  armies[file] = std::move(army);
  return file;
}

Json* Collection::unit_linked_to(const Json& unit) {
  const Json& link = member_of(unit, "army");
  const auto army = armies.find(text_in(link, "file"));
  return army != armies.end() ? entry_with_id(items_in(army->second, "units"), text_in(link, "unit"))
                              : nullptr;
}

Json Collection::next_game() const {
  Json game = json_object("format", "vedette-game/1", "name", "");
  game.update(member_of(kit, "next_game").is_object() ? kit["next_game"] : first_kit());
  const Json* table = table_named(kit, text_in(game, "table"));
  game["table"] = table != nullptr
                      ? *table
                      : json_object("width_mm", Table().width_mm, "depth_mm", Table().depth_mm, "markers",
                                    Json(kTableMarkerIds.size(), json_object("size_mm", 50)));
  return game;
}

void Collection::keep_kit_of(const Json& game) {
  const Json& table = member_of(game, "table");
  if (!table.contains("name")) return;
  keep_table(kit, table);
  Json next = json_object("table", text_in(table, "name"));
  for (const char* key : {"rules", "supplements", "dictionary", "tokens"})
    set_member(next, key, member_of(game, key));
  kit["next_game"] = next;
}

std::vector<std::string> settle_game(Json& game, const GameStanding& standing, Collection& collection,
                                     const DictionaryLoader& load) {
  restore_game(game);
  if (!standing.is_made_up && member_of(game, "table").is_object() && !game["table"].contains("name"))
    name_table(game["table"], collection.kit);
  link_units(game, standing, collection);
  const std::vector<UnitInGame> units = bring_into_step(game, standing, collection);
  std::vector<std::string> changes = number_markers(game, units, standing.listed, collection, load);
  give_stands_back(game, units, collection);
  const Json& table = member_of(game, "table");
  if (table.contains("name") && table_named(collection.kit, text_in(table, "name")) == nullptr)
    keep_table(collection.kit, table);
  set_loose_ends_aside(game, standing.listed);
  return changes;
}

}  // namespace vedette
