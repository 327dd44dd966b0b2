#include "files/collection/numbering.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "files/army_file.h"
#include "model/error.h"

namespace vedette {
namespace {

/// A bearer's call on its id.
struct MarkerClaim {
  MarkerBearer bearer;
  bool is_in_game = true;  ///< Otherwise it is of a unit that stays in the box.
  bool is_newcomer = false;
  int trouble = 0;  ///< Of changing it; none if it has not been printed.
};

/// The smallest of a dictionary's family, from itself up, that has an id.
std::string dictionary_with(const std::string& dictionary, int id) {
  for (const DictionaryName& known : dictionary_names()) {
    if (known.count > id && known.count >= find_dictionary_name(dictionary)->count &&
        are_one_family(known.name, dictionary))
      return std::string(known.name);
  }
  return dictionary;
}

class Numbering {
 public:
  Numbering(Json& game, std::span<const UnitInGame> units, std::span<const Unit> listed,
            Collection& collection)
      : game_(game), collection_(collection), dictionary_(dictionary_in(game)) {
    for (const Unit& unit : listed) {
      for (const Stand& stand : unit.stands) in_game_.insert(stand.marker);
    }
    list_claims(units);
    if (in_game_.empty()) choose_family();
  }

  std::vector<std::string> run(const DictionaryLoader& load) {
    std::ranges::stable_sort(claims_, std::greater(), [](const MarkerClaim& claim) {
      return std::pair(claim.trouble, !claim.is_newcomer);
    });
    std::vector<MarkerClaim*> wanting;
    for (MarkerClaim& claim : claims_) {
      const std::optional<int> id = claim.bearer.id();
      if (id && are_one_family(claim.bearer.dictionary, dictionary_) && is_free(*id, claim)) {
        take(*id, claim);
      } else {
        wanting.push_back(&claim);
      }
    }
    std::erase_if(wanting, [&](MarkerClaim* claim) { return takes_spare(*claim, true); });
    std::erase_if(wanting, [&](MarkerClaim* claim) { return takes_spare(*claim, false); });
    std::erase_if(wanting, [&](MarkerClaim* claim) { return takes_table_id(*claim); });
    const MarkerChoice choice = choose(wanting.size(), load);
    for (std::size_t i = 0; i < wanting.size(); ++i) give(choice.ids[i], *wanting[i]);
    note_dictionaries();
    return changes_;
  }

 private:
  void add_claims(const std::vector<MarkerBearer>& bearers, bool is_in_game, bool is_newcomer) {
    for (const MarkerBearer& bearer : bearers) {
      collection_.printed.note(bearer);
      const int trouble = collection_.printed.was_printed(bearer) ? 1 + static_cast<int>(bearer.kind) : 0;
      claims_.push_back({bearer, is_in_game, is_newcomer, trouble});
    }
  }

  void list_claims(std::span<const UnitInGame> units) {
    add_claims(kit_bearers(game_), true, false);
    std::set<const Json*> on_table;
    for (std::size_t place = 0; place < units.size(); ++place) {
      Json& unit = game_["units"][place];
      const Json& link = member_of(unit, "army");
      add_claims(stand_bearers(unit, text_in(link, "file"), text_in(link, "unit"), units[place].dictionary),
                 true, units[place].is_newcomer);
      on_table.insert(collection_.unit_linked_to(unit));
      if (units[place].is_in_step) armies_.insert(text_in(link, "file"));
    }
    for (const std::string& file : armies_) {
      Json& army = collection_.armies[file];
      for (Json& unit : items_in(army, "units")) {
        if (!on_table.contains(&unit))
          add_claims(stand_bearers(unit, file, text_in(unit, "id"), dictionary_in(army)), false, false);
      }
    }
  }

  /// A game has one family of codes: the one that would be the most trouble to print again.
  void choose_family() {
    const auto trouble_of = [&](const std::string& dictionary) {
      int trouble = 0;
      for (const MarkerClaim& claim : claims_)
        trouble += are_one_family(claim.bearer.dictionary, dictionary) ? claim.trouble : 0;
      return trouble;
    };
    for (const std::string& file : armies_) {
      const std::string theirs = dictionary_in(collection_.armies[file]);
      if (trouble_of(theirs) > trouble_of(dictionary_)) dictionary_ = theirs;
    }
  }

  bool is_free(int id, const MarkerClaim& claim) {
    return !(claim.is_in_game && in_game_.contains(id)) && !of_owner_[claim.bearer.owner].contains(id);
  }

  void take(int id, const MarkerClaim& claim) {
    if (claim.is_in_game) in_game_.insert(id);
    of_owner_[claim.bearer.owner].insert(id);
  }

  void give(int id, MarkerClaim& claim) {
    const std::optional<int> old = claim.bearer.id();
    collection_.printed.issue(claim.bearer, id, dictionary_);
    take(id, claim);
    if (claim.trouble > 0) changes_.push_back(swap_sentence(claim.bearer, *old));
    if (!old || claim.bearer.kind != BearerKind::kTable || !game_["table"].contains("known_length")) return;
    for (const char* end : {"from", "to"}) {
      Json& taped = game_["table"]["known_length"];
      if (member_of(taped, end) == *old) taped[end] = id;
    }
  }

  /// A stand that is put back gets the marker that it had, and so do tokens.
  bool takes_spare(MarkerClaim& claim, bool in_its_place) {
    const MarkerBearer& bearer = claim.bearer;
    const bool is_loose = bearer.kind == BearerKind::kToken || bearer.kind == BearerKind::kTable;
    const std::vector<IssuedMarker>& issued = collection_.printed.markers();
    const auto spare = std::ranges::find_if(issued, [&](const IssuedMarker& marker) {
      return marker.owner == bearer.owner && marker.holder == bearer.holder &&
             (marker.place == bearer.place || !in_its_place) && (is_loose || !marker.is_given_up) &&
             are_one_family(marker.dictionary, dictionary_) &&
             (marker.printed_as.empty() ? is_loose
                                        : std::ranges::count(marker.printed_as, bearer.look) > 0) &&
             is_free(marker.id, claim);
    });
    if (spare == issued.end()) return false;
    give(spare->id, claim);
    return true;
  }

  bool takes_table_id(MarkerClaim& claim) {
    const auto* id = std::ranges::find_if(kTableMarkerIds, [&](int each) {
      return each < find_dictionary_name(dictionary_)->count && is_free(each, claim);
    });
    if (claim.bearer.kind != BearerKind::kTable || id == kTableMarkerIds.end()) return false;
    give(*id, claim);
    return true;
  }

  /// Ids that nothing of the player's has or has printed. When those run out, ids that this game's armies
  /// lack.
  MarkerChoice choose(std::size_t count, const DictionaryLoader& load) {
    if (count == 0) return {};
    std::set<int> taken = in_game_;
    taken.insert(kTableMarkerIds.begin(), kTableMarkerIds.end());
    for (const auto& owner : of_owner_) taken.insert(owner.second.begin(), owner.second.end());
    const std::vector<int> near(taken.begin(), taken.end());
    for (const IssuedMarker& marker : collection_.printed.markers()) {
      if (are_one_family(marker.dictionary, dictionary_) &&
          (!marker.printed_as.empty() || marker.owner == kTokensOwner))
        taken.insert(marker.id);
    }
    for (auto& army : collection_.armies) {
      for (const MarkerBearer& bearer : bearers_in(army.second, army.first)) {
        if (bearer.id() && are_one_family(bearer.dictionary, dictionary_)) taken.insert(*bearer.id());
      }
    }
    const std::string name = text_in(game_, "name");
    const std::vector<int> all(taken.begin(), taken.end());
    const std::string dictionary = dictionary_with(dictionary_, in_game_.empty() ? 0 : *in_game_.rbegin());
    if (std::optional<MarkerChoice> choice = choose_distinct_markers(count, all, dictionary, name, load))
      return *choice;
    return choose_markers(count, near, dictionary, name, load);
  }

  void note_dictionaries() {
    const auto note = [&](Json& file, const std::set<int>& ids) {
      const std::string own = dictionary_in(file);
      const std::string now = dictionary_with(are_one_family(own, dictionary_) ? own : dictionary_,
                                              ids.empty() ? 0 : *ids.rbegin());
      if (now != own) file["dictionary"] = now;
    };
    note(game_, in_game_);
    for (const std::string& file : armies_) note(collection_.armies[file], of_owner_[file]);
  }

  Json& game_;
  Collection& collection_;
  std::string dictionary_;
  std::set<std::string> armies_;  ///< The files of those that the game draws on.
  std::vector<MarkerClaim> claims_;
  std::set<int> in_game_;
  std::map<std::string, std::set<int>> of_owner_;
  std::vector<std::string> changes_;
};

}  // namespace

std::vector<std::string> number_markers(Json& game, std::span<const UnitInGame> units,
                                        std::span<const Unit> listed, Collection& collection,
                                        const DictionaryLoader& load) {
  return Numbering(game, units, listed, collection).run(load);
}

std::vector<std::string> swaps_between(Json game, Json later, const PrintRecord& record) {
  const std::vector<MarkerBearer> before = bearers_in(game);
  const std::vector<MarkerBearer> after = bearers_in(later);
  const auto has_like = [](const std::vector<MarkerBearer>& all, const MarkerBearer& one) {
    return std::ranges::any_of(all, [&](const MarkerBearer& other) {
      return other.owner == one.owner && other.holder == one.holder && other.id() == one.id();
    });
  };
  std::vector<std::string> swaps;
  for (const MarkerBearer& old : before) {
    for (const MarkerBearer& now : after) {
      if (std::tie(old.owner, old.holder, old.place) == std::tie(now.owner, now.holder, now.place) &&
          record.was_printed(old) && now.id() && !has_like(after, old) && !has_like(before, now))
        swaps.push_back(swap_sentence(now, *old.id()));
    }
  }
  return swaps;
}

std::string swap_sentence(const MarkerBearer& bearer, int old_id) {
  if (bearer.id() == old_id) return fmt::format("{}: marker {} gets another pattern.", bearer.name, old_id);
  return fmt::format("{}: marker {} becomes {}.", bearer.name, old_id, *bearer.id());
}

}  // namespace vedette
