// A roster's units get their markers, old ones first, and become an army file.

#include <algorithm>
#include <filesystem>
#include <list>
#include <map>
#include <set>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/roster/units.h"
#include "files/stand_file.h"
#include "model/rounding.h"
#include "model/words.h"

namespace vedette {
namespace {

constexpr double kGluingErrorMm = 4;

bool same_base(const Stand& a, const Stand& b) {
  return std::abs(a.width_mm - b.width_mm) < 0.01 && std::abs(a.depth_mm - b.depth_mm) < 0.01 &&
         a.round == b.round;
}

/// For each unit, the one of the earlier army that it is, or null: by id, then by name, and then a unit that
/// has gone whose type and stands it has, which was renamed.
std::vector<const Unit*> earlier_selves(const std::vector<RosterUnit>& units, const Game& earlier,
                                        std::vector<std::string>& remarks) {
  std::vector<const Unit*> selves(units.size());
  std::list<const Unit*> unclaimed;
  for (const Unit& old : earlier.units) unclaimed.push_back(&old);
  const auto match = [&](const auto& is_same) {
    for (std::size_t i = 0; i < units.size(); ++i) {
      if (selves[i] != nullptr) continue;
      const auto self =
          std::ranges::find_if(unclaimed, [&](const Unit* old) { return is_same(units[i], *old); });
      if (self == unclaimed.end()) continue;
      selves[i] = *self;
      unclaimed.erase(self);
    }
  };
  const auto same_name = [](const RosterUnit& now, const Unit& old) {
    return same_word(now.unit.name, old.name);
  };
  match([&](const RosterUnit& now, const Unit& old) {
    return same_name(now, old) && old.side == now.unit.side &&
           id_from_name(now.unit.brigade) == id_from_name(old.brigade);
  });
  match([](const RosterUnit& now, const Unit& old) { return now.unit.id == old.id; });
  match(same_name);
  match([&](const RosterUnit& now, const Unit& old) {
    const bool renamed =
        now.unit.type == old.type && now.stands.front().marked &&
        std::equal(now.stands.begin(), now.stands.end(), old.stands.begin(), old.stands.end(),
                   [](const RosterStand& a, const Stand& b) { return same_base(a.stand, b); });
    if (renamed)
      remarks.push_back(
          fmt::format("{} is taken for {} renamed, and keeps its markers.", now.unit.name, old.name));
    return renamed;
  });
  for (const Unit* old : unclaimed) remarks.push_back(fmt::format("{} is no longer in the army.", old->name));
  return selves;
}

/// A stand keeps what the camera has learned of its marker, unless the roster now puts that somewhere else.
void inherit(const Stand& old, RosterStand& now) {
  Stand& stand = now.stand;
  stand.marker = old.marker;
  const bool stays =
      distance(old.marker_offset_mm, stand.marker_offset_mm) <= kGluingErrorMm || !now.position_given;
  if (!stays || !same_base(old, stand) || old.marker_mm != stand.marker_mm) return;
  stand.marker_offset_mm = old.marker_offset_mm;
  stand.marker_turn_deg = old.marker_turn_deg;
  if ((*now.row)[RosterColumn::kMarkerHeight].empty()) stand.marker_height_mm = old.marker_height_mm;
}

/// `taken` holds the ids that the roster itself gives, and gains those that are kept.
void keep_markers(const Unit& old, RosterUnit& unit, std::set<int>& taken) {
  for (const int likeness : {2, 1, 0}) {
    for (RosterStand& now : unit.stands) {
      for (const Stand& stand : old.stands) {
        const bool same_model = stand.model >= 0 && now.stand.model >= 0
                                    ? old.models[stand.model] == unit.unit.models[now.stand.model]
                                    : std::max(stand.model, now.stand.model) <= 0;
        const int like = same_base(stand, now.stand) ? (same_model ? 2 : 1) : 0;
        if (now.stand.marker == stand.marker) inherit(stand, now);
        if (!now.marked || now.stand.marker >= 0 || like < likeness || !taken.insert(stand.marker).second)
          continue;
        inherit(stand, now);
      }
    }
  }
}

/// The ids in a roster are for its first import. After that the army file knows best, as it may have been
/// renumbered.
void forget_stale_ids(const Unit& old, RosterUnit& unit, std::vector<std::string>& remarks) {
  if (old.stands.size() != unit.stands.size()) return;
  for (std::size_t i = 0; i < unit.stands.size(); ++i) {
    int& id = unit.stands[i].stand.marker;
    if (id < 0 || id == old.stands[i].marker) continue;
    remarks.push_back(
        fmt::format("{}: stand {} of {} keeps marker {}, not {}; to change it, edit the army file.",
                    unit.stands[i].row->place, i + 1, old.name, old.stands[i].marker, id));
    id = old.stands[i].marker;
  }
}

/// The ids that the roster gives. The dictionary grows to hold them.
std::set<int> given_markers(const std::vector<RosterUnit>& units, std::string& dictionary) {
  std::set<int> ids;
  int count = find_dictionary_name(dictionary)->count;
  for (const RosterUnit& unit : units) {
    for (const RosterStand& each : unit.stands) {
      const int id = each.stand.marker;
      if (id < 0) continue;
      const RosterCell& cell = (*each.row)[RosterColumn::kMarker];
      if (!ids.insert(id).second)
        cell.refuse(fmt::format("marker {} is on an earlier stand, so give this one another", id));
      for (const DictionaryName& known : dictionary_names()) {
        if (id < count || id >= known.count || !are_one_family(dictionary, known.name)) continue;
        dictionary = known.name;
        count = known.count;
      }
      if (id >= count) cell.refuse("no dictionary has so many markers, so use lower ids");
    }
  }
  return ids;
}

/// Gives every marked stand an id, and returns the dictionary.
std::string give_markers(std::vector<RosterUnit>& units, const Game& earlier, const RosterOptions& options,
                         const DictionaryLoader& load, FileEdit& result) {
  std::vector<std::string>& remarks = result.remarks;
  MarkersInUse in_use;
  // The markers of a unit that has gone may still be on its stands, so they are not given out again yet.
  if (earlier.typed) in_use.add(*earlier.typed);
  in_use.add(options.others);
  if (in_use.dictionary.empty()) in_use.dictionary = earlier.dictionary;
  const std::vector<const Unit*> selves = earlier_selves(units, earlier, remarks);
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (selves[i] != nullptr) forget_stale_ids(*selves[i], units[i], remarks);
  }
  std::set<int> own = given_markers(units, in_use.dictionary);
  std::vector<Stand*> wanting;
  std::string owner;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (selves[i] != nullptr) keep_markers(*selves[i], units[i], own);
    owner += units[i].unit.id;
    for (RosterStand& each : units[i].stands) {
      if (each.marked && each.stand.marker < 0) wanting.push_back(&each.stand);
    }
  }
  in_use.ids.insert(in_use.ids.end(), own.begin(), own.end());
  const MarkerChoice choice =
      choose_markers(wanting.size(), in_use.to_avoid(), in_use.dictionary, owner, load);
  for (std::size_t i = 0; i < wanting.size(); ++i) wanting[i]->marker = choice.ids[i];
  result.chosen = choice.ids;
  return choice.dictionary;
}

std::vector<int> markers_to_print(const std::vector<RosterUnit>& units, const Game& earlier) {
  std::map<int, const Stand*> printed;
  for (const Unit& old : earlier.units) {
    for (const Stand& stand : old.stands) printed[stand.marker] = &stand;
  }
  std::vector<int> ids;
  for (const RosterUnit& unit : units) {
    for (const RosterStand& now : unit.stands) {
      const Stand* old = printed[now.stand.marker];
      // A marker does not survive being peeled off.
      const bool serves = old != nullptr && std::abs(old->marker_mm - now.stand.marker_mm) < 0.01 &&
                          distance(old->marker_offset_mm, now.stand.marker_offset_mm) <= kGluingErrorMm;
      if (now.marked && !serves) ids.push_back(now.stand.marker);
    }
  }
  return ids;
}

Json unit_json(const RosterUnit& made, const std::string& usual_side) {
  const Unit& unit = made.unit;
  Json entry = json_object("id", unit.id, "name", unit.name, "side", unit.side == usual_side ? "" : unit.side,
                           "brigade", unit.brigade.empty() ? "" : id_from_name(unit.brigade), "type",
                           unit.type, "weapon", unit.weapon, "formation", unit.formation, "quality",
                           unit.quality, "troops", unit.troops);
  if (unit.figures) entry["figures"] = *unit.figures;
  if (!unit.stats.empty()) entry["stats"] = unit.stats;
  if (unit.loose_mm) entry["loose_mm"] = {to_thousandths(unit.loose_mm->x), to_thousandths(unit.loose_mm->y)};
  add_members(entry, "hidden", unit.hidden, "reserve", unit.reserve);
  if (unit.arrives_turn > 0) entry["arrives_turn"] = unit.arrives_turn;
  const auto stand_json = [&](const RosterStand& each) { return stand_entry_json(each.stand, unit); };
  add_members(entry, "note", made.note, "stands", json_array(made.stands, stand_json));
  return without_blanks(std::move(entry));
}

/// A roster has no column for a brigade's leader, so he is the one that the earlier file gave it.
Json brigades_json(const std::vector<RosterUnit>& units, const Game& earlier) {
  std::set<std::string> unit_ids;
  for (const RosterUnit& each : units) unit_ids.insert(each.unit.id);
  std::map<std::string, std::string> leaders;
  for (const Brigade& old : earlier.brigades) {
    if (unit_ids.contains(old.leader)) leaders[old.id] = old.leader;
  }
  std::set<std::string> ids;
  Json brigades;
  for (const RosterUnit& each : units) {
    const std::string id = id_from_name(each.unit.brigade);
    if (each.unit.brigade.empty() || !ids.insert(id).second) continue;
    brigades.push_back(
        without_blanks(json_object("id", id, "name", each.unit.brigade, "leader", leaders[id])));
  }
  return brigades;
}

std::string first_given(std::initializer_list<std::string> texts) {
  const auto* given =
      std::find_if(texts.begin(), texts.end(), [](const std::string& text) { return !text.empty(); });
  return given != texts.end() ? *given : "Army";
}

}  // namespace

FileEdit import_roster(std::string_view csv_bytes, const RosterOptions& options,
                       const DictionaryLoader& load) {
  const RosterSheet sheet = read_roster_sheet(csv_bytes, options.source, options.words.stats);
  FileEdit result{.remarks = sheet.remarks};
  std::vector<RosterUnit> units = units_of_sheet(sheet, options.words, result.remarks);
  const Game earlier =
      options.earlier.empty() ? Game() : read_army(JsonNode::parse(options.earlier, "The army file"));

  const std::string name = first_given(
      {options.name, earlier.name, sheet.title, std::filesystem::path(options.source).stem().string()});
  const std::string side = first_given(
      {options.side, units.front().unit.side, earlier.sides.empty() ? name : earlier.sides.front().name});
  for (RosterUnit& each : units) {
    if (!options.side.empty() || each.unit.side.empty()) each.unit.side = side;
  }
  const std::string dictionary = give_markers(units, earlier, options, load, result);
  result.to_print = markers_to_print(units, earlier);

  const auto entry_of = [&](const RosterUnit& unit) { return unit_json(unit, side); };
  result.text = laid_out_json(without_blanks(
      json_object("format", kArmyFormat, "name", name, "side", side, "dictionary", dictionary, "units",
                  json_array(units, entry_of), "brigades", brigades_json(units, earlier))));
  return result;
}

}  // namespace vedette
