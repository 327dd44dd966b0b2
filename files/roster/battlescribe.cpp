// Rosters from BattleScribe and New Recruit. They are trees of selections, and each game's data lays out its
// units in its own way: a figure may be a "model", or an "upgrade" with a line of stats.

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "files/roster/built_list.h"
#include "files/roster/formats.h"
#include "files/roster/limits.h"
#include "files/roster/sheet.h"
#include "files/roster/xml.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

using Node = pugi::xml_node;

/// The elements in a list of them, such as each "selection" of "selections".
std::vector<Node> listed(Node owner, std::string_view list) {
  std::vector<Node> nodes;
  for (const Node node : child_named(owner, list).children()) {
    if (node.type() == pugi::node_element) nodes.push_back(node);
  }
  return nodes;
}

std::string name_of(Node node) {
  return std::string(first_letters(trimmed(attribute_text(node, "name")), kLongestName));
}

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, plain_word(word)) > 0;
}

bool is_move(const std::string& name) {
  return is_one_of(name, {"m", "mv", "mov", "move", "movement", "sp", "speed"});
}

bool is_length(const std::string& text, double least_mm) {
  return RosterCell{text}.reads_as([&](const RosterCell& cell) { cell.size(least_mm, 1e4); });
}

struct Profile {
  std::string name;
  std::string type;  ///< In lower case.
  NamedValues values;
  bool is_figures = false;

  std::string value(std::initializer_list<std::string_view> names) const {
    const auto found =
        std::ranges::find_if(values, [&](const auto& each) { return is_one_of(each.first, names); });
    return found != values.end() ? found->second : "";
  }

  /// Whether it is a figure's line of stats, and not a weapon's, a spell's or a table of damage.
  bool describes_a_figure() const {
    if (is_one_of(type, {"unit", "model", "profile", "hero", "warrior", "vehicle"})) return true;
    for (const std::string_view other :
         {"track", "damage", "wound", "weapon", "abilit", "manifest", "spell", "mount"}) {
      if (type.find(other) != std::string::npos) return false;
    }
    return std::ranges::any_of(values, [](const auto& each) { return is_move(each.first); });
  }
};

std::vector<Profile> profiles_of(Node selection) {
  std::vector<Profile> profiles;
  for (const Node node : listed(selection, "profiles")) {
    if (profiles.size() == kMostListed) break;
    Profile& profile =
        profiles.emplace_back(Profile{name_of(node), lower_case(attribute_text(node, "typeName") +
                                                                attribute_text(node, "profileTypeName"))});
    for (const Node value : listed(node, "characteristics")) {
      if (profile.values.size() == kMostStatColumns) break;
      // Files from before BattleScribe 2.02 have it as an attribute.
      const std::string text = element_text(value) + attribute_text(value, "value");
      profile.values.emplace_back(name_of(value), first_letters(trimmed(text), kLongestName));
    }
    profile.is_figures = profile.describes_a_figure();
  }
  return profiles;
}

/// 10 and "Gors" from "10 Gors", which is how some games sell figures; or 1 and the whole name.
std::pair<std::size_t, std::string> counted_name(const std::string& name) {
  unsigned short count = 0;
  const std::string_view rest(std::from_chars(name.data(), name.data() + name.size(), count).ptr,
                              name.data() + name.size());
  if (count == 0 || count > 100 || !rest.starts_with(' ')) return {1, name};
  return {count, std::string(trimmed(rest))};
}

/// As a hero's entry does, which has him as one model and his mount beside him.
bool wraps_one_model(Node selection) {
  return std::ranges::any_of(listed(selection, "selections"), [name = name_of(selection)](Node child) {
    return attribute_text(child, "type") == "model" && attribute_count(child, "number", 1) == 1 &&
           name_of(child) == name;
  });
}

class RosterReader {
 public:
  explicit RosterReader(const std::string& source) : source_(source) {}

  std::vector<BuiltUnit> read(Node roster) {
    read_forces(roster);
    if (std::ranges::all_of(units_,
                            [&](const BuiltUnit& unit) { return unit.brigade == units_.front().brigade; })) {
      for (BuiltUnit& unit : units_) unit.brigade.clear();
    }
    return std::move(units_);
  }

 private:
  /// What a selection has from those that it is in.
  struct Setting {
    const Profile* stats = nullptr;
    const std::vector<Profile>* unit_profiles = nullptr;
    std::string base;
    bool in_model = false;
  };

  void read_forces(Node owner) {
    for (const Node force : listed(owner, "forces")) {
      const int alike = ++forces_named_[name_of(force)];
      brigade_ = alike > 1 ? fmt::format("{} {}", name_of(force), alike) : name_of(force);
      for (const Node selection : listed(force, "selections")) read_unit(selection);
      read_forces(force);
    }
  }

  void read_unit(Node selection) {
    const std::string own_name(trimmed(attribute_text(selection, "customName")));
    BuiltUnit unit{.name = own_name.empty() ? name_of(selection) : own_name,
                   .type = name_of(selection),
                   .brigade = brigade_,
                   .note = element_text(child_named(selection, "customNotes"))};
    for (const Node category : listed(selection, "categories")) {
      if (category.attribute("primary").as_bool()) unit.type = name_of(category);
    }
    std::vector<Node> inner_units;
    add_selection(selection, {}, unit, inner_units);
    if (!unit.models.empty()) units_.push_back(std::move(unit));
    if (units_.size() > kMostUnits)
      throw InputError(fmt::format("{} has over {} units; save one army to a file.", source_, kMostUnits));
    for (const Node inner : inner_units) read_unit(inner);
  }

  static void add_costs_and_weapons(Node selection, const std::vector<Profile>& profiles, BuiltUnit& unit) {
    for (const Node cost : listed(selection, "costs")) {
      if (is_one_of(name_of(cost), {"pts", "pt", "points", "point(s)"}))
        unit.points += cost.attribute("value").as_double();
    }
    for (const Profile& profile : profiles) {
      const std::string range = profile.value({"range", "rng", "r"});
      // Some games give a sword a range of an inch or two.
      if (profile.type.find("weapon") == std::string::npos || !is_length(range, 100)) continue;
      unit.add(BuiltWeapon{profile.name, range, attribute_count(selection, "number", 1)});
      break;
    }
  }

  /// The line of stats for the figures of this selection itself.
  static const Profile* stats_for(const std::string& name, const std::vector<Profile>& own,
                                  const Setting& setting) {
    const auto is_its = [&](const Profile& profile) { return profile.is_figures && profile.name == name; };
    if (const auto named = std::ranges::find_if(own, is_its); named != own.end()) return &*named;
    if (const auto any = std::ranges::find_if(own, &Profile::is_figures); any != own.end()) return &*any;
    const std::vector<Profile>& shared = setting.unit_profiles != nullptr ? *setting.unit_profiles : own;
    const auto named = std::ranges::find_if(shared, is_its);
    return named != shared.end() ? &*named : setting.stats;
  }

  /// Returns how many figures it has added.
  std::size_t add_selection(Node selection, const Setting& outer, BuiltUnit& unit,
                            std::vector<Node>& inner_units) {
    const std::vector<Profile> profiles = profiles_of(selection);
    const bool is_top = outer.unit_profiles == nullptr;
    const std::string type = attribute_text(selection, "type");
    const auto [each, name] = counted_name(name_of(selection));
    const bool has_stats = std::ranges::any_of(profiles, &Profile::is_figures);
    const bool is_model = type == "model" || (each > 1 && !is_top && same_word(name, unit.name));
    add_costs_and_weapons(selection, profiles, unit);

    Setting setting{stats_for(name, profiles, outer), is_top ? &profiles : outer.unit_profiles, outer.base,
                    outer.in_model};
    setting.in_model = setting.in_model || (is_model && has_stats) || wraps_one_model(selection);
    for (const Profile& profile : profiles) {
      if (const std::string base = profile.value({"base", "base size"}); is_length(base, kSmallestBaseMm))
        setting.base = base;
    }
    std::size_t within = 0;
    const std::size_t inner_before = inner_units.size();
    for (const Node child : listed(selection, "selections")) {
      // A transport, or one of several units that are bought together.
      if (attribute_text(child, "type") == "unit") {
        inner_units.push_back(child);
      } else {
        within += add_selection(child, setting, unit, inner_units);
      }
    }

    const bool is_listed_within =
        within > 0 && setting.stats != nullptr &&
        std::ranges::count(unit.models, setting.stats->name, &BuiltModels::kind) > 0;
    const bool only_groups = inner_units.size() > inner_before && !has_stats;
    // An upgrade with stats that belongs to a figure is his mount, or the same figure in other armour.
    const bool is_figure = within > 0 ? is_model && has_stats && !is_listed_within
                                      : is_model || (has_stats && !outer.in_model) ||
                                            (type == "unit" && !only_groups &&
                                             is_named(selection.parent().parent().parent(), "forces"));
    const std::size_t figures =
        is_figure ? attribute_count(selection, "number", 1) * (is_model ? each : 1) : 0;
    if (figures == 0) return within;
    if (++figure_selections_ > kMostStands)
      throw InputError(fmt::format("{} has over {} figures; save one army to a file.", source_, kMostStands));
    if (type == "unit" && unit.name.ends_with('s'))
      unit.doubt = fmt::format("is taken for {}, as the list does not say how many it has",
                               counted(static_cast<long>(figures), "figure"));
    unit.add(models_of(setting, name, figures));
    return within + figures;
  }

  static BuiltModels models_of(const Setting& setting, const std::string& name, std::size_t figures) {
    if (setting.stats == nullptr) return {name, figures, setting.base};
    BuiltModels models{setting.stats->name, figures, setting.base, setting.stats->values};
    // "Move" is what Vedette draws.
    for (const auto& [stat, value] : setting.stats->values) {
      if (is_move(stat) && value.ends_with('"') && is_length(value, 1))
        models.stats.emplace_back("Move", value);
    }
    return models;
  }

  const std::string& source_;
  std::vector<BuiltUnit> units_;
  std::map<std::string, int> forces_named_;
  std::string brigade_;
  std::size_t figure_selections_ = 0;
};

void add_as_xml(const JsonNode& object, Node element) {
  using Kind = JsonNode::Kind;
  for (const JsonNode& member : object.members()) {
    const char* key = member.key().c_str();
    if (member.kind() == Kind::kList) {
      Node list = element.append_child(key);
      for (const JsonNode& item : member.items()) {
        if (item.kind() == Kind::kObject) add_as_xml(item, list.append_child("item"));
      }
    } else if (member.kind() != Kind::kObject && member.kind() != Kind::kNull) {
      const std::string text = member.kind() == Kind::kText ? member.text() : member.dump();
      if (member.key() == "$text") element.text().set(text.c_str());
      if (member.key() == "customNotes") element.append_child(key).text().set(text.c_str());
      element.append_attribute(key).set_value(text.c_str());
    }
  }
}

}  // namespace

RosterTable read_battlescribe(const pugi::xml_node& roster, const std::string& source) {
  return table_of_units(RosterReader(source).read(roster), name_of(roster), source);
}

RosterTable read_battlescribe(const JsonNode& roster) {
  pugi::xml_document document;
  add_as_xml(roster, document.append_child("roster"));
  return read_battlescribe(document.document_element(), roster.source());
}

}  // namespace vedette
