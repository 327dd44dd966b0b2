#include "files/gluing_file.h"

#include <algorithm>

#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/stand_file.h"
#include "model/rounding.h"

namespace vedette {

std::string with_gluing(std::string_view bytes, const std::string& source, std::span<const Stand> stands) {
  JsonEdit edit(bytes, source);
  for (const JsonNode& unit : edit.root().items_of("units")) {
    for (const JsonNode& node : unit.items_of("stands")) {
      const JsonNode* marker = node.find("marker");
      if (marker == nullptr || is_unmarked(node)) continue;
      const auto stand = std::ranges::find(stands, marker->number(), &Stand::marker);
      if (stand == stands.end()) continue;
      const Vec2 offset_mm = stand->marker_offset_mm;
      edit.set(node, "marker_turn_deg", rounded_to(stand->marker_turn_deg, 100));
      edit.set(node, "marker_offset_mm", {rounded_to(offset_mm.x, 10), rounded_to(offset_mm.y, 10)});
    }
  }
  return edit.is_changed() ? edit.text() : std::string(bytes);
}

}  // namespace vedette
