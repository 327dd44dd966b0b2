#include "files/collection/marker_bearers.h"

#include <cmath>

#include <fmt/format.h>

#include "files/collection/plain_json.h"
#include "files/game_file.h"
#include "model/dictionary.h"
#include "model/game.h"
#include "model/words.h"

namespace vedette {
namespace {

double number_in(const Json& entry, const std::string& key, double fallback) {
  const Json& value = member_of(entry, key);
  return value.is_number() ? value.get<double>() : fallback;
}

/// The side of its base that a marker lies beyond; empty if it is on the base.
std::string tab_side(const Json& stand) {
  const std::span<const Json> offset = items_in(stand, "marker_offset_mm");
  if (offset.size() != 2 || !offset[0].is_number() || !offset[1].is_number()) return "";
  const bool is_round = stand.contains("diameter_mm") || member_of(stand, "round") == true;
  const double width_mm = number_in(stand, "diameter_mm", number_in(stand, "width_mm", Stand().width_mm));
  const double depth_mm = number_in(stand, "depth_mm", is_round ? width_mm : Stand().depth_mm);
  const Vec2 offset_mm{offset[0].get<double>(), offset[1].get<double>()};
  if (std::abs(offset_mm.y) > depth_mm / 2) return offset_mm.y > 0 ? "front" : "rear";
  if (std::abs(offset_mm.x) > width_mm / 2) return offset_mm.x > 0 ? "right" : "left";
  return "";
}

const char* id_key(BearerKind kind) { return kind == BearerKind::kTable ? "id" : "marker"; }

}  // namespace

std::optional<int> MarkerBearer::id() const {
  const Json& value = member_of(*entry, id_key(kind));
  return value.is_number() ? std::optional(value.get<int>()) : std::nullopt;
}

void MarkerBearer::set_id(int id) const {
  // The new marker will not be glued as crookedly as the old one was.
  if (this->id()) entry->erase("marker_turn_deg");
  (*entry)[id_key(kind)] = id;
}

std::vector<MarkerBearer> stand_bearers(Json& unit, const std::string& owner, const std::string& holder,
                                        const std::string& dictionary) {
  const std::string name = name_in(unit);
  const std::span<Json> stands = items_in(unit, "stands");
  std::vector<MarkerBearer> bearers;
  for (int place = 0; place < std::ssize(stands); ++place) {
    Json& stand = stands[place];
    if (member_of(stand, "marker").is_string()) continue;
    const std::string side = tab_side(stand);
    bearers.push_back({&stand, side.empty() ? BearerKind::kGlued : BearerKind::kTab, owner, holder, place,
                       stands.size() > 1 ? fmt::format("{}, stand {}", name, place + 1) : name,
                       fmt::format("{:g} mm{}", number_in(stand, "marker_mm", Stand().marker_mm),
                                   side.empty() ? "" : ", " + side + " tab"),
                       dictionary});
  }
  return bearers;
}

std::vector<MarkerBearer> kit_bearers(Json& game) {
  const bool is_owned = member_of(game, "table").contains("name");
  std::vector<MarkerBearer> bearers;
  int place = 0;
  for (Json& marker : game.contains("table") ? items_in(game["table"], "markers") : std::span<Json>()) {
    bearers.push_back(
        {&marker, BearerKind::kTable, is_owned ? kTablesOwner : "", "", place++, "A table marker",
         fmt::format("{:g} mm", number_in(marker, "size_mm", TableMarker().size_mm)), dictionary_in(game)});
  }
  place = 0;
  for (Json& token : items_in(game, "tokens")) {
    const std::string kind = plain_word(text_in(token, "kind"));
    bearers.push_back({&token, BearerKind::kToken, is_owned ? kTokensOwner : "", kind, place++,
                       kind == "pointer" ? "A pointer" : "The card that ends the turn",
                       fmt::format("{:g} mm", number_in(token, "marker_mm", kTokenMarkerMm)),
                       dictionary_in(game)});
  }
  return bearers;
}

std::vector<MarkerBearer> bearers_in(Json& game_or_army, const std::string& army_file) {
  std::vector<MarkerBearer> bearers = kit_bearers(game_or_army);
  for (Json& unit : items_in(game_or_army, "units")) {
    const Json& link = member_of(unit, "army");
    const std::vector<MarkerBearer> stands = stand_bearers(
        unit, army_file.empty() ? text_in(link, "file") : army_file,
        army_file.empty() ? text_in(link, "unit") : text_in(unit, "id"), dictionary_in(game_or_army));
    bearers.insert(bearers.end(), stands.begin(), stands.end());
  }
  return bearers;
}

std::string dictionary_in(const Json& game_or_army) {
  const DictionaryName* known = find_dictionary_name(text_in(game_or_army, "dictionary"));
  return known != nullptr ? std::string(known->name) : Game().dictionary;
}

}  // namespace vedette
