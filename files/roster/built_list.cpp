#include "files/roster/built_list.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

void set_stat(TableRow& headings, std::size_t first, TableRow& row, const std::string& name,
              std::string value) {
  TableRow tidy;
  tidy.set(0, name);
  if (tidy.cells.empty() || trimmed(value).empty()) return;
  const auto known = std::find(headings.cells.begin() + first, headings.cells.end(), tidy.cell(0));
  const std::size_t column = known - headings.cells.begin();
  if (column == kMostRosterColumns || !row.cell(column).empty()) return;
  headings.set(column, name);
  row.set(column, std::move(value));
}

}  // namespace

void BuiltUnit::add(BuiltModels more) {
  // Past this many, the unit is refused for its stands.
  const auto last = models.begin() + std::min(models.size(), kMostStandsOfAUnit);
  const auto like = std::find_if(models.begin(), last, [&](const BuiltModels& each) {
    return each.kind == more.kind && each.base == more.base;
  });
  if (like == last) return models.push_back(std::move(more));
  like->figures += more.figures;
}

void BuiltUnit::add(BuiltWeapon more) {
  const auto like = std::ranges::find(weapons, more.name, &BuiltWeapon::name);
  if (like != weapons.end()) like->count += more.count;
  if (like == weapons.end() && weapons.size() < kMostListed) weapons.push_back(std::move(more));
}

RosterTable table_of_units(std::vector<BuiltUnit> units, const std::string& title,
                           const std::string& source) {
  if (units.empty()) throw InputError(fmt::format("{} has no units; add some, and save it again.", source));
  TableRow headings{.number = 1, .cells = {"Unit", "Brigade", "Type", "Weapon", "Figures", "Base", "Notes"}};
  RosterTable table{.title = title, .rows = {TableRow()}, .own_columns = headings.cells.size()};
  for (BuiltUnit& unit : units) {
    std::ranges::stable_sort(unit.models, std::greater(), &BuiltModels::figures);
    const auto commonest = std::ranges::max_element(unit.weapons, {}, &BuiltWeapon::count);
    std::size_t figures = 0;
    for (const BuiltModels& models : unit.models) figures += models.figures;
    const BuiltWeapon weapon =
        unit.weapons.empty() || 2 * commonest->count < figures ? BuiltWeapon() : *commonest;
    for (const BuiltModels& models : unit.models) {
      if (table.rows.size() == kMostRosterRows)
        throw InputError(
            fmt::format("{} has over {} rows; save one army to a file.", source, kMostRosterRows));
      TableRow& row = table.rows.emplace_back();
      row.number = static_cast<int>(table.rows.size());
      // What a figure carries is put in brackets, and does not change its base.
      row.kind = first_letters(trimmed(models.kind.substr(0, models.kind.find(" (", 1))), kLongestName);
      const bool is_first = &models == &unit.models.front();
      std::size_t column = 0;
      for (const std::string& text : {unit.name, unit.brigade, unit.type, is_first ? weapon.name : "",
                                      std::to_string(models.figures), models.base})
        row.set(column++, std::string(first_letters(text, kLongestName)));
      const auto stat = [&](const std::string& name, const std::string& value) {
        set_stat(headings, table.own_columns, row, name, std::string(first_letters(value, kLongestName)));
      };
      for (const auto& [name, value] : models.stats) stat(name, value);
      if (!is_first) {
        row.merged = {0, 1, 2};
        continue;
      }
      row.set(column, std::string(first_letters(unit.note, kLongestNote)));
      row.doubt = unit.doubt;
      stat("Range", weapon.range);
      if (unit.points > 0) stat("Points", fmt::format("{:g}", unit.points));
    }
  }
  headings.width = headings.cells.size();
  table.rows.front() = std::move(headings);
  return table;
}

}  // namespace vedette
