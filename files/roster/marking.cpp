#include "files/roster/marking.h"

#include <algorithm>
#include <list>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/roster/reading.h"

namespace vedette {
namespace {

struct EarlierUnit {
  const Unit* unit = nullptr;
  std::vector<Stand> stands;
};

bool same_troops(const RosterUnit& now, const EarlierUnit& old) {
  return now.unit.type == old.unit->type &&
         std::ranges::equal(now.stands, old.stands,
                            [](const RosterStand& a, const Stand& b) { return same_base(a.stand, b); });
}

/// Whether a name is this one, or this one with the number that a second unit of it is given.
bool is_numbered(const std::string& name, const std::string& listed_name) {
  return name == listed_name ||
         (name.starts_with(listed_name + ' ') && is_number(name.substr(listed_name.size())));
}

/// For each unit, the one of the earlier army that it is, or none: by name, then by id, and then a unit that
/// has gone whose type and stands it has, which was renamed.
std::vector<EarlierUnit> earlier_selves(const std::vector<RosterUnit>& units, const Game& earlier,
                                        std::vector<std::string>& remarks) {
  std::vector<EarlierUnit> selves(units.size());
  std::list<EarlierUnit> unclaimed;
  for (const Unit& old : earlier.units) unclaimed.push_back({&old, listed_stands(old)});
  std::set<std::string> listed_names;
  for (const RosterUnit& unit : units) listed_names.insert(unit.listed_name);
  const auto match = [&](const auto& is_same) {
    for (std::size_t i = 0; i < units.size(); ++i) {
      if (selves[i].unit != nullptr) continue;
      const auto self =
          std::ranges::find_if(unclaimed, [&](const EarlierUnit& old) { return is_same(units[i], old); });
      if (self == unclaimed.end()) continue;
      selves[i] = std::move(*self);
      unclaimed.erase(self);
    }
  };
  const auto same_name = [](const RosterUnit& now, const EarlierUnit& old) {
    return same_word(now.unit.name, old.unit->name);
  };
  const auto same_place = [](const RosterUnit& now, const EarlierUnit& old) {
    return old.unit->side == now.unit.side &&
           id_from_name(now.unit.brigade) == id_from_name(old.unit->brigade);
  };
  // Units of one name are numbered as they are listed, so it is their stands that tell which is which.
  const auto same_twin = [&](const RosterUnit& now, const EarlierUnit& old) {
    const std::string& name = old.unit->name;
    return is_numbered(name, now.listed_name) && (name == now.listed_name || !listed_names.contains(name)) &&
           same_place(now, old) && same_troops(now, old) && now.unit.figures == old.unit->figures &&
           now.unit.weapon == old.unit->weapon;
  };
  match([&](const RosterUnit& now, const EarlierUnit& old) {
    return now.unit.name == old.unit->name && same_twin(now, old);
  });
  match(same_twin);
  match([&](const RosterUnit& now, const EarlierUnit& old) {
    return same_name(now, old) && same_place(now, old);
  });
  match([](const RosterUnit& now, const EarlierUnit& old) { return now.unit.id == old.unit->id; });
  match(same_name);
  match([&](const RosterUnit& now, const EarlierUnit& old) {
    const bool renamed = std::ranges::any_of(now.stands, &RosterStand::marked) && same_troops(now, old);
    if (renamed)
      remarks.push_back(
          fmt::format("{} is taken for {} renamed, and keeps its markers.", now.unit.name, old.unit->name));
    return renamed;
  });
  for (const EarlierUnit& old : unclaimed)
    remarks.push_back(fmt::format("{} is no longer in the army.", old.unit->name));
  return selves;
}

/// A stand keeps its marker's size and place, and what the camera has learned of it, unless the roster now
/// gives others.
void inherit(const Stand& old, RosterStand& now) {
  Stand& stand = now.stand;
  stand.marker = old.marker;
  if ((*now.row)[RosterColumn::kMarkerSize].empty() && !now.position_given) stand.marker_mm = old.marker_mm;
  const bool stays =
      distance(old.marker_offset_mm, stand.marker_offset_mm) <= kGluingErrorMm || !now.position_given;
  if (!stays || !same_base(old, stand) || old.marker_mm != stand.marker_mm) return;
  stand.marker_offset_mm = old.marker_offset_mm;
  stand.marker_turn_deg = old.marker_turn_deg;
  if ((*now.row)[RosterColumn::kMarkerHeight].empty()) stand.marker_height_mm = old.marker_height_mm;
}

/// Where stands that were alike come among `count` that are alike now, as pairs of their places then and now.
std::vector<std::pair<std::size_t, std::size_t>> line_up(const std::vector<const Stand*>& old,
                                                         std::size_t count, Marking marking) {
  std::vector<std::size_t> marked;
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i]->marker >= 0) marked.push_back(i);
  }
  // Where all are marked, stands come and go at the right. Otherwise it is those with no marker that do, so
  // that an end stays an end and the middle the middle.
  const bool keeps_places =
      count == old.size() || (marked.size() == old.size() && marking == Marking::kEveryStand);
  if (!keeps_places && marked.size() > count) {
    const std::size_t last = marked.back();
    marked.resize(count);
    if (count > 1) marked.back() = last;
  }
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::size_t least = 0;
  for (std::size_t i = 0; i < std::min(marked.size(), count); ++i) {
    std::size_t place = marked[i];
    if (!keeps_places) {
      place = old.size() == 1 ? 0 : (2 * place * (count - 1) + old.size() - 1) / (2 * (old.size() - 1));
      place = std::clamp(place, least, count - (marked.size() - i));
    }
    pairs.emplace_back(marked[i], place);
    least = place + 1;
  }
  return pairs;
}

class MarkerKeeper {
 public:
  MarkerKeeper(const Game& earlier, Marking marking, std::vector<std::string>& remarks)
      : marking_(marking), remarks_(remarks) {
    for (const Unit& unit : earlier.units) {
      for (const Stand& stand : unit.stands) printed_[stand.marker] = &stand;
    }
  }

  /// An id in a roster says where that marker is, if it is one of the unit's or has come with a stand from
  /// another. Any other is for the first import: after that the army file knows best, as it may have been
  /// renumbered.
  void keep_named(const EarlierUnit& old, RosterUnit& unit) {
    for (RosterStand& now : unit.stands) {
      const int id = now.stand.marker;
      if (!printed_.contains(id)) continue;
      if (old.stands.size() == unit.stands.size() && std::ranges::count(old.stands, id, &Stand::marker) == 0)
        continue;
      keep(*printed_[id], now);
    }
  }

  /// Stands are known by their base and model; then by their base; and any that are left have been rebased.
  void keep_alike(const EarlierUnit& old, RosterUnit& unit) {
    std::vector<const Stand*> olds;
    for (const Stand& stand : old.stands) {
      if (!taken_.contains(stand.marker)) olds.push_back(&stand);
    }
    std::vector<RosterStand*> nows;
    for (RosterStand& now : unit.stands) {
      if (!settled_.contains(&now)) nows.push_back(&now);
    }
    for (const int likeness : {2, 1, 0}) {
      const auto is_like = [&](const Stand& then, const Stand& now) {
        const bool same_model = then.model >= 0 && now.model >= 0
                                    ? old.unit->models[then.model] == unit.unit.models[now.model]
                                    : std::max(then.model, now.model) <= 0;
        return (same_base(then, now) ? (same_model ? 2 : 1) : 0) >= likeness;
      };
      for (const RosterStand* now : std::vector(nows)) {
        if (std::ranges::count(nows, now) == 0) continue;
        const Stand& model = now->stand;
        std::vector<const Stand*> then;
        std::ranges::copy_if(olds, std::back_inserter(then),
                             [&](const Stand* each) { return is_like(*each, model); });
        if (then.empty()) continue;
        std::vector<RosterStand*> alike;
        std::ranges::copy_if(nows, std::back_inserter(alike),
                             [&](const RosterStand* each) { return is_like(*then.front(), each->stand); });
        pair_up(then, alike, unit, olds, nows);
      }
    }
  }

  /// The stands that an earlier unit has lost go with those that have become a second unit of its name.
  void keep_spare(const EarlierUnit& old, RosterUnit& unit) {
    EarlierUnit spare{old.unit};
    std::ranges::copy_if(old.stands, std::back_inserter(spare.stands),
                         [](const Stand& stand) { return stand.marker >= 0; });
    keep_alike(spare, unit);
  }

 private:
  /// Takes from `olds` and `nows` as many stands as are both `then` and `alike`.
  void pair_up(std::vector<const Stand*> then, std::vector<RosterStand*> alike, const RosterUnit& unit,
               std::vector<const Stand*>& olds, std::vector<RosterStand*>& nows) {
    std::size_t paired = 0;
    const std::size_t most = std::min(then.size(), alike.size());
    for (const auto& [from, to] : line_up(then, alike.size(), marking_)) {
      RosterStand& now = *alike[to];
      if (now.stand.marker >= 0) {
        remarks_.push_back(fmt::format(
            "{}: stand {} of {} keeps marker {}, not {}; to change it, edit the army file.", now.row->place,
            &now - unit.stands.data() + 1, unit.unit.name, then[from]->marker, now.stand.marker));
      }
      if (now.marked) keep(*then[from], now);
      std::erase(olds, then[from]);
      std::erase(nows, &now);
      ++paired;
    }
    // The rest were stands with no marker, and must not be taken for others that have been rebased.
    std::erase_if(then, [](const Stand* stand) { return stand->marker >= 0; });
    std::erase_if(alike, [&](RosterStand* each) { return std::ranges::count(nows, each) == 0; });
    for (std::size_t i = 0; paired + i < most; ++i) {
      std::erase(olds, then[i]);
      std::erase(nows, alike[i]);
    }
  }

  void keep(const Stand& old, RosterStand& now) {
    inherit(old, now);
    taken_.insert(old.marker);
    settled_.insert(&now);
  }

  Marking marking_;
  std::vector<std::string>& remarks_;
  std::map<int, const Stand*> printed_;
  std::set<int> taken_;
  std::set<const RosterStand*> settled_;
};

/// Each of a unit's models is on the table by itself, and so is marked by itself. A tray's marker stands for
/// many stands, and a loose unit has only those that it needs.
void mark_fewer(RosterUnit& unit, Marking marking) {
  if (marking == Marking::kEveryStand || unit.unit.loose_mm) return;
  std::map<int, std::vector<RosterStand*>> by_model;
  for (RosterStand& each : unit.stands) {
    if (each.marked) by_model[each.stand.model].push_back(&each);
  }
  for (const auto& [model, stands] : by_model) {
    const bool has_one =
        std::ranges::any_of(stands, [](const RosterStand* each) { return each->stand.marker >= 0; });
    for (std::size_t i = 0; i < stands.size(); ++i) {
      const bool is_wanted =
          marking == Marking::kEnds ? i == 0 || i + 1 == stands.size() : !has_one && i == 0;
      stands[i]->marked = is_wanted || stands[i]->stand.marker >= 0 || stands[i]->stand.counts_as() > 1;
    }
  }
}

}  // namespace

void keep_markers(std::vector<RosterUnit>& units, const Game& earlier, Marking marking,
                  std::vector<std::string>& remarks) {
  const std::vector<EarlierUnit> selves = earlier_selves(units, earlier, remarks);
  MarkerKeeper keeper(earlier, marking, remarks);
  for (std::size_t i = 0; i < units.size(); ++i) keeper.keep_named(selves[i], units[i]);
  std::map<std::string, const EarlierUnit*> by_name;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (selves[i].unit == nullptr) continue;
    keeper.keep_alike(selves[i], units[i]);
    by_name.emplace(units[i].listed_name, &selves[i]);
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto namesake = by_name.find(units[i].listed_name);
    if (selves[i].unit == nullptr && namesake != by_name.end())
      keeper.keep_spare(*namesake->second, units[i]);
    mark_fewer(units[i], marking);
  }
}

}  // namespace vedette
