#include "files/collection/army_changes.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/collection/army_links.h"
#include "files/collection/numbering.h"
#include "model/words.h"

namespace vedette {
namespace {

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

}  // namespace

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

std::set<std::string> bases_of(const Json& unit) {
  std::set<std::string> bases;
  for (const Json& stand : items_in(unit, "stands")) {
    const std::string width = text_in(stand, stand.contains("diameter_mm") ? "diameter_mm" : "width_mm");
    bases.insert(stand.contains("depth_mm") ? fmt::format("{}x{} mm", width, text_in(stand, "depth_mm"))
                                            : width + " mm");
  }
  return bases;
}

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

void add_marker_changes(Json old, Json& now, const Json& old_army, const Json& army,
                        const Collection& collection, ArmyUpdate& update) {
  const std::string id = text_in(old, "id");
  const bool is_same_family = are_one_family(dictionary_in(old_army), dictionary_in(army));
  const std::vector<MarkerBearer> bearers = stand_bearers(now, update.file, id, dictionary_in(army));
  for (const MarkerBearer& before : stand_bearers(old, update.file, id, dictionary_in(old_army))) {
    const auto same = std::ranges::find(bearers, before.id(), &MarkerBearer::id);
    if (same != bearers.end() && same->look != before.look) {
      update.changes.push_back(fmt::format("{}: marker {} changes from {} to {}.", before.name, *before.id(),
                                           before.look, same->look));
    }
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

}  // namespace vedette
