#include "files/stand_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/json_checks.h"
#include "files/json_edit.h"
#include "model/limits.h"
#include "model/rounding.h"
#include "model/unit_order.h"
#include "model/words.h"

namespace vedette {
namespace {

/// Two numbers in a list, each of which `read` checks.
template <typename Read>
auto read_pair(const JsonNode& node, Read read) {
  node.point();
  return std::pair(read(node.items()[0]), read(node.items()[1]));
}

void read_base(const JsonNode& node, Stand& stand) {
  const JsonNode* diameter = node.find("diameter_mm");
  if (diameter != nullptr && (node.find("width_mm") != nullptr || node.find("depth_mm") != nullptr))
    diameter->fail(R"(this stand has two sizes; give "diameter_mm", or "width_mm" and "depth_mm")");
  stand.round = node.boolean_or("round", diameter != nullptr);
  stand.width_mm =
      node.number_or(diameter != nullptr ? "diameter_mm" : "width_mm", stand.width_mm, 1, kLongestBaseMm);
  stand.depth_mm =
      node.number_or("depth_mm", stand.round ? stand.width_mm : stand.depth_mm, 1, kLongestBaseMm);
  if (const JsonNode* tray = node.find("tray")) {
    std::tie(stand.stands_wide, stand.stands_deep) =
        read_pair(*tray, [](const JsonNode& count) { return count.integer(1, kMostStandsOnATray); });
  }
}

int read_model(const JsonNode& node, std::vector<SwappedModel>& models) {
  const auto word = [&](std::string_view key) { return plain_word(node.text_or(key, "")); };
  const SwappedModel model{word("type"), word("weapon"), word("formation")};
  if (model == SwappedModel()) node.fail(R"("sets" is empty; give it a "formation", "type" or "weapon")");
  if (std::count(models.begin(), models.end(), model) == 0) models.push_back(model);
  return static_cast<int>(std::find(models.begin(), models.end(), model) - models.begin());
}

Stand read_stand(const JsonNode& node, MarkerIds& marker_ids, Unit& unit) {
  if (node.find("marker") == nullptr)
    node.fail(
        R"("marker" is missing from this stand; give its id or "none", or let `vedette army assign` choose one)");
  Stand stand;
  stand.marker = is_unmarked(node) ? unmarked_number(unit.stands.size() + unit.unmarked_stands.size())
                                   : marker_ids.claim(node.at("marker"));
  read_base(node, stand);
  if (const JsonNode* sets = node.find("sets")) stand.model = read_model(*sets, unit.models);
  stand.marker_mm = node.number_or("marker_mm", stand.marker_mm, 4, 200);
  if (const JsonNode* offset = node.find("marker_offset_mm")) stand.marker_offset_mm = offset->point();
  stand.marker_height_mm = node.number_or("marker_height_mm", stand.marker_height_mm, 0, 300);
  stand.marker_turn_deg = node.number_or("marker_turn_deg", 0, -360, 360);
  return stand;
}

void read_loose(const JsonNode& node, Unit& unit) {
  const auto [frontage_mm, depth_mm] =
      read_pair(node, [](const JsonNode& length) { return length.number(1, kLongestBaseMm); });
  unit.loose_mm = {frontage_mm, depth_mm};
  for (const Stand& token : unit.stands) {
    const auto counts_with_it = [&](const Stand& other) {
      return other.model < 0 || other.model == token.model;
    };
    if (std::count_if(unit.stands.begin(), unit.stands.end(), counts_with_it) > 2)
      node.fail(fmt::format("{} is loose and has over two stands; list only its one or two marked tokens",
                            unit.name));
  }
}

}  // namespace

bool is_unmarked(const JsonNode& stand) {
  const JsonNode* marker = stand.find("marker");
  return marker != nullptr && marker->kind() == JsonNode::Kind::kText && same_word(marker->text(), "none");
}

void read_stands(const JsonNode& node, MarkerIds& marker_ids, Unit& unit) {
  for (const JsonNode& entry : items_up_to(node, "stands", kMostStandsOfAUnit)) {
    const Stand stand = read_stand(entry, marker_ids, unit);
    (stand.marker < 0 ? unit.unmarked_stands : unit.stands).push_back(stand);
  }
  if (unit.models.size() == 1)
    node.fail(
        fmt::format(R"({} has only one model under "sets"; give the stands that it is swapped for their own)",
                    unit.name));
  if (unit.stands.empty() && unit.unmarked_stands.empty()) unit.unmarked_stands.push_back({.marker = -1});
  if (const JsonNode* loose = node.find("loose_mm")) read_loose(*loose, unit);
}

void put_on_tab(Stand& stand, Vec2 side) {
  constexpr double kTabGapMm = 1;
  constexpr double kCardMm = 0.5;
  const double beyond_mm = half_card_mm(stand) + kTabGapMm;
  stand.marker_offset_mm = {rounded_to(side.x * (stand.width_mm / 2 + beyond_mm), 10),
                            rounded_to(side.y * (stand.depth_mm / 2 + beyond_mm), 10)};
  stand.marker_height_mm = kCardMm;
}

Json stand_entry_json(const Stand& stand, const Unit& unit) {
  const auto number = [](double value) { return rounded_to(value, 100); };
  Json entry = json_object("marker", stand.marker < 0 ? Json("none") : Json(stand.marker));
  if (stand.round && stand.width_mm == stand.depth_mm) {
    entry["diameter_mm"] = number(stand.width_mm);
  } else {
    add_members(entry, "width_mm", number(stand.width_mm), "depth_mm", number(stand.depth_mm));
    if (stand.round) entry["round"] = true;
  }
  if (stand.counts_as() > 1) entry["tray"] = {stand.stands_wide, stand.stands_deep};
  if (stand.model >= 0) {
    const SwappedModel& model = unit.models[stand.model];
    entry["sets"] =
        without_blanks(json_object("type", model.type, "weapon", model.weapon, "formation", model.formation));
  }
  if (stand.marker < 0) return entry;
  entry["marker_mm"] = number(stand.marker_mm);
  entry["marker_offset_mm"] = {number(stand.marker_offset_mm.x), number(stand.marker_offset_mm.y)};
  entry["marker_height_mm"] = number(stand.marker_height_mm);
  if (stand.marker_turn_deg != 0) entry["marker_turn_deg"] = number(stand.marker_turn_deg);
  return entry;
}

}  // namespace vedette
