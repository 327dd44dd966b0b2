#include "model/gluing_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/json_edit.h"

namespace vedette {
namespace {

double rounded(double value, double steps) { return std::round(value * steps) / steps + 0.0; }

}  // namespace

std::string with_gluing(std::string_view bytes, const std::string& source, std::span<const Stand> stands) {
  JsonEdit edit(bytes, source);
  for (const JsonNode& unit : edit.root().items_of("units")) {
    for (const JsonNode& node : unit.items_of("stands")) {
      const JsonNode* marker = node.find("marker");
      const auto stand = std::find_if(stands.begin(), stands.end(), [&](const Stand& other) {
        return marker != nullptr && marker->text() == std::to_string(other.marker);
      });
      if (stand == stands.end()) continue;
      const Vec2 offset_mm = stand->marker_offset_mm;
      edit.set(node, "marker_turn_deg", fmt::format("{}", rounded(stand->marker_turn_deg, 100)));
      edit.set(node, "marker_offset_mm",
               fmt::format("[{}, {}]", rounded(offset_mm.x, 10), rounded(offset_mm.y, 10)));
    }
  }
  return edit.is_changed() ? edit.text() : std::string(bytes);
}

}  // namespace vedette
