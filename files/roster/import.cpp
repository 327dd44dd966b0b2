// A roster's units get their markers, old ones first, and become an army file.

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/roster/marking.h"
#include "files/roster/reading.h"
#include "files/stand_file.h"
#include "model/rounding.h"
#include "model/words.h"

namespace vedette {
namespace {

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
  keep_markers(units, earlier, options.marking, remarks);
  const std::set<int> own = given_markers(units, in_use.dictionary);
  std::vector<Stand*> wanting;
  std::string owner;
  for (RosterUnit& unit : units) {
    owner += unit.unit.id;
    for (RosterStand& each : unit.stands) {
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

Game earlier_army(const RosterOptions& options) {
  return options.earlier.empty() ? Game() : read_army(JsonNode::parse(options.earlier, "The army file"));
}

FileEdit import_roster(std::string_view bytes, const RosterOptions& options, const DictionaryLoader& load) {
  const Game earlier = earlier_army(options);
  RosterReading reading = read_roster(bytes, options, earlier);
  if (!reading.problem.empty()) throw InputError(reading.problem);
  FileEdit result;
  for (const RosterQuestion& question : reading.questions) {
    if (!question.remark.empty()) result.remarks.push_back(question.remark);
  }
  for (const std::vector<std::string>* more : {&reading.assumptions, &reading.remarks})
    result.remarks.insert(result.remarks.end(), more->begin(), more->end());
  std::vector<RosterUnit>& units = reading.units;

  const std::string name = first_given(
      {options.name, earlier.name, reading.title, std::filesystem::path(options.source).stem().string()});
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
