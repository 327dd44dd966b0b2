// Lists from One Page Rules' Army Forge.

#include <map>

#include <fmt/format.h>

#include "files/roster/built_list.h"
#include "files/roster/formats.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

/// Each unit has a base of either shape. Only Regiments is played on the square ones.
std::string base_of(const JsonNode& owner, bool is_square) {
  const JsonNode* bases = owner.find("bases");
  const std::string size = bases != nullptr ? bases->text_or(is_square ? "square" : "round", "") : "";
  if (size.find_first_of("123456789") != 0) return "";
  return is_square ? size : size + " round";
}

/// An item may bring weapons, rules and a larger base with it, as a mount does.
void add_equipment(const JsonNode& item, bool is_square, BuiltModels& models, BuiltUnit& unit) {
  const double range = item.number_or("range", 0, 0, 1e4);
  if (range > 0) {
    unit.add(BuiltWeapon{item.text_or("name", ""), fmt::format("{:g}\"", range),
                         static_cast<std::size_t>(item.number_or("count", 1, 0, 1e4))});
  }
  if (const std::string base = base_of(item, is_square); !base.empty() && models.figures == 1)
    models.base = base;
  for (const JsonNode& part : item.items_of("content")) add_equipment(part, is_square, models, unit);
}

void add_entry(const JsonNode& entry, bool is_square, BuiltUnit& unit) {
  if (entry.find("name") == nullptr || entry.find("size") == nullptr) {
    entry.fail(
        "this unit has no name or size, as in the file that Army Forge saves for itself; give the JSON "
        "that it shares with Tabletop Simulator");
  }
  BuiltModels models{entry.at("name").text(), static_cast<std::size_t>(entry.at("size").integer(1, 1000)),
                     base_of(entry, is_square)};
  for (const auto& [key, name] : {std::pair("quality", "Quality"), {"defense", "Defense"}}) {
    if (entry.find(key) != nullptr) models.stats.emplace_back(name, entry.at(key).text() + '+');
  }
  std::vector<std::string> rules;
  for (const JsonNode& rule : entry.items_of(entry.find("rules") != nullptr ? "rules" : "specialRules")) {
    const std::string name = rule.text_or("name", "");
    const std::string rating = rule.text_or("rating", "");
    rules.push_back(rating.empty() ? name : fmt::format("{}({})", name, rating));
  }
  models.stats.emplace_back("Rules", fmt::format("{}", fmt::join(rules, ", ")));
  for (const JsonNode& item : entry.items_of(entry.find("loadout") != nullptr ? "loadout" : "weapons"))
    add_equipment(item, is_square, models, unit);
  // "cost" is without upgrades, whose prices depend on more than the list holds.
  if (entry.find("cost") != nullptr && entry.find("joinToUnit") == nullptr &&
      !entry.boolean_or("combined", false))
    models.stats.emplace_back("Base cost", entry.at("cost").text());
  unit.add(std::move(models));
}

}  // namespace

RosterTable read_army_forge(const JsonNode& root) {
  const JsonNode& list = root.find("list") != nullptr ? root.at("list") : root;
  const bool is_square = same_word(root.text_or("gameSystem", ""), "aofr");
  if (list.items_of("units").size() > kMostUnits)
    list.fail(fmt::format("there are over {} units; save one army to a file", kMostUnits));
  std::vector<BuiltUnit> units;
  std::map<std::string, std::size_t> by_id;
  const auto add_unit = [&](const JsonNode& entry) {
    by_id.emplace(entry.text_or("selectionId", ""), units.size());
    const std::string name = entry.text_or("name", "");
    const std::string own_name = entry.text_or("customName", "");
    units.push_back({.name = trimmed(own_name).empty() ? name : own_name,
                     .type = name,
                     .note = entry.text_or("notes", "")});
    add_entry(entry, is_square, units.back());
  };
  // A unit of double size is listed as two halves, in either order.
  std::vector<const JsonNode*> halves;
  for (const JsonNode& entry : list.items_of("units")) {
    if (entry.boolean_or("combined", false) && !entry.text_or("joinToUnit", "").empty()) {
      halves.push_back(&entry);
    } else {
      add_unit(entry);
    }
  }
  for (const JsonNode* half : halves) {
    const auto other = by_id.find(half->at("joinToUnit").text());
    if (other == by_id.end()) {
      add_unit(*half);
    } else {
      add_entry(*half, is_square, units[other->second]);
    }
  }
  std::size_t figures = 0;
  for (const BuiltUnit& unit : units) {
    for (const BuiltModels& models : unit.models) figures += models.figures;
  }
  RosterTable table = table_of_units(std::move(units), list.text_or("name", ""), root.source());
  const auto stated = static_cast<std::size_t>(list.number_or("modelCount", 0, 0, 1e9));
  if (stated > 0 && stated != figures) {
    table.remarks.push_back(
        fmt::format("{} says that it has {} figures, and its units come to {}; check them.", root.source(),
                    stated, figures));
  }
  return table;
}

}  // namespace vedette
