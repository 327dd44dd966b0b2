#include "files/table_file.h"

#include <fmt/format.h>

#include "files/json_checks.h"
#include "model/dictionary.h"
#include "model/limits.h"

namespace vedette {
namespace {

constexpr double kLongestTableMm = 20000;

TableMarker read_table_marker(const JsonNode& node, MarkerIds& marker_ids) {
  TableMarker marker;
  marker.id = marker_ids.claim(node.at("id"));
  marker.size_mm = node.number_or("size_mm", marker.size_mm, 5, 500);
  marker.placed = node.find("x_mm") != nullptr || node.find("y_mm") != nullptr;
  if (marker.placed) {
    marker.pose.position_mm = {node.at("x_mm").number(-kLongestTableMm, kLongestTableMm),
                               node.at("y_mm").number(-kLongestTableMm, kLongestTableMm)};
  }
  marker.pose.heading_deg =
      wrap_heading_deg(node.number_or("heading_deg", marker.pose.heading_deg, -720, 720));
  marker.height_mm = node.number_or("height_mm", marker.height_mm, 0, 1000);
  return marker;
}

KnownLength read_known_length(const JsonNode& node, const Table& table) {
  const auto read_end = [&](const JsonNode& end) {
    const int id = end.integer(0, 100000);
    for (const TableMarker& marker : table.markers) {
      if (marker.id == id) return id;
    }
    end.fail(fmt::format("{} is not a table marker; measure between the centres of two that are", id));
  };
  const KnownLength known{read_end(node.at("from")), read_end(node.at("to")),
                          node.at("length_mm").number(200, 2 * kLongestTableMm)};
  if (known.from == known.to) node.fail("both ends are the same marker; measure between two");
  return known;
}

}  // namespace

int MarkerIds::claim(const JsonNode& node) {
  const int id = node.integer(0, 100000);
  const int count = find_dictionary_name(dictionary_)->count;
  if (id >= count) {
    node.fail(fmt::format("marker {} is not in dictionary {}; use an id below {} or a larger dictionary", id,
                          dictionary_, count));
  }
  const auto [first, fresh] = line_of_id_.emplace(id, node.line());
  if (!fresh) {
    node.fail(fmt::format("marker {} is already used on line {}; give each its own id", id, first->second));
  }
  return id;
}

std::string read_dictionary_name(const JsonNode& node) {
  const DictionaryName* known = find_dictionary_name(node.text());
  if (known == nullptr) node.fail(unknown_dictionary_problem(node.text()));
  return std::string(known->name);
}

Table read_table(const JsonNode& node, MarkerIds& marker_ids) {
  Table table;
  table.width_mm = node.number_or("width_mm", table.width_mm, 100, kLongestTableMm);
  table.depth_mm = node.number_or("depth_mm", table.depth_mm, 100, kLongestTableMm);
  for (const JsonNode& marker : items_up_to(node, "markers", kMostListed)) {
    table.markers.push_back(read_table_marker(marker, marker_ids));
  }
  if (const JsonNode* known = node.find("known_length"))
    table.known_length = read_known_length(*known, table);
  if (const JsonNode* ruler = node.find("ruler_mm"))
    table.ruler_mm = ruler->number(0.7 * kRulerMm, 1.3 * kRulerMm);
  return table;
}

}  // namespace vedette
