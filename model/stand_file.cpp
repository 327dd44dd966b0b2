#include "model/stand_file.h"

namespace vedette {

Stand read_stand(const JsonNode& node, MarkerIds& marker_ids) {
  node.allow_only({"marker", "width_mm", "depth_mm", "marker_mm", "marker_offset_mm", "marker_height_mm",
                   "marker_turn_deg"});
  Stand stand;
  stand.marker = marker_ids.claim(node.at("marker"));
  stand.width_mm = node.number_or("width_mm", stand.width_mm, 1, 2000);
  stand.depth_mm = node.number_or("depth_mm", stand.depth_mm, 1, 2000);
  stand.marker_mm = node.number_or("marker_mm", stand.marker_mm, 4, 200);
  if (const JsonNode* offset = node.find("marker_offset_mm")) stand.marker_offset_mm = offset->point();
  stand.marker_height_mm = node.number_or("marker_height_mm", stand.marker_height_mm, 0, 300);
  stand.marker_turn_deg = node.number_or("marker_turn_deg", 0, -360, 360);
  return stand;
}

}  // namespace vedette
