#include "model/gluing_file.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "model/json_node.h"
#include "model/text.h"

namespace vedette {
namespace {

struct Splice {
  std::size_t from = 0;
  std::size_t to = 0;
  std::string text;
};

void set_member(const std::string& text, const JsonNode& stand, std::string_view key,
                const std::string& value, std::vector<Splice>& splices) {
  for (const JsonNode& member : stand.members()) {
    if (lower_case(trimmed(member.key())) != key) continue;
    const std::size_t from = member.kind() == JsonNode::Kind::kList
                                 ? text.rfind('[', member.items().front().end() - 1)
                                 : text.find_last_not_of("0123456789+-.eEnul", member.end() - 1) + 1;
    splices.push_back({from, member.end(), value});
    return;
  }
  const std::size_t end = stand.members().back().end();
  splices.push_back({end, end, fmt::format(R"(, "{}": {})", key, value)});
}

double rounded(double value, double steps) { return std::round(value * steps) / steps + 0.0; }

}  // namespace

std::string with_gluing(std::string_view bytes, const std::string& source, std::span<const Stand> stands) {
  std::string text = to_clean_utf8(bytes);
  const JsonNode root = JsonNode::parse(text, source);
  std::vector<Splice> splices;
  for (const JsonNode& unit : root.items_of("units")) {
    for (const JsonNode& node : unit.items_of("stands")) {
      const JsonNode* marker = node.find("marker");
      const auto stand = std::find_if(stands.begin(), stands.end(), [&](const Stand& other) {
        return marker != nullptr && marker->text() == std::to_string(other.marker);
      });
      if (stand == stands.end()) continue;
      const Vec2 offset_mm = stand->marker_offset_mm;
      set_member(text, node, "marker_turn_deg", fmt::format("{}", rounded(stand->marker_turn_deg, 100)),
                 splices);
      set_member(text, node, "marker_offset_mm",
                 fmt::format("[{}, {}]", rounded(offset_mm.x, 10), rounded(offset_mm.y, 10)), splices);
    }
  }
  if (splices.empty()) return std::string(bytes);
  // From the end backwards, so that each leaves the places of the rest alone.
  std::stable_sort(splices.begin(), splices.end(),
                   [](const Splice& a, const Splice& b) { return a.from > b.from; });
  for (const Splice& splice : splices) text.replace(splice.from, splice.to - splice.from, splice.text);
  return text;
}

}  // namespace vedette
