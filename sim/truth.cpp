#include "sim/truth.h"

#include <limits>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/json_node.h"
#include "model/text.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

TrueStand read_true_stand(const JsonNode& node) {
  return {.marker = node.at("marker").integer(0, std::numeric_limits<int>::max()),
          .pose = {{node.at("x_mm").number(), node.at("y_mm").number()}, node.at("heading_deg").number()},
          .z_mm = node.at("z_mm").number(),
          .in_view = node.at("in_view").number(0, 1),
          .under_hand = node.boolean_or("under_hand", false),
          .moving = node.boolean_or("moving", false),
          .knocked = node.boolean_or("knocked", false)};
}

}  // namespace

std::vector<Truth> load_truth(const std::filesystem::path& path) {
  constexpr int kLastFrame = 1'000'000;
  std::istringstream lines(read_file(path, "truth file"));
  std::vector<Truth> frames;
  int line_number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++line_number;
    if (trimmed(line).empty()) continue;
    const JsonNode root = JsonNode::parse(line, fmt::format("record {} of {}", line_number, path.string()));
    const std::size_t frame = root.at("frame").integer(0, kLastFrame);
    if (frames.size() <= frame) frames.resize(frame + 1);
    if (!frames[frame].empty()) root.fail(fmt::format("frame {} is listed twice; keep one", frame));
    for (const JsonNode& stand : root.at("stands").items()) frames[frame].push_back(read_true_stand(stand));
  }
  return frames;
}

std::string truth_line(int frame, double time_s, const Truth& truth) {
  std::vector<std::string> stands;
  for (const TrueStand& stand : truth) {
    stands.push_back(fmt::format(
        R"({{"marker":{},"x_mm":{:.3f},"y_mm":{:.3f},"z_mm":{},"heading_deg":{:.3f},"in_view":{}{}{}{}}})",
        stand.marker, stand.pose.position_mm.x, stand.pose.position_mm.y, stand.z_mm, stand.pose.heading_deg,
        stand.in_view, stand.under_hand ? R"(,"under_hand":true)" : "",
        stand.moving ? R"(,"moving":true)" : "", stand.knocked ? R"(,"knocked":true)" : ""));
  }
  return fmt::format("{{\"frame\":{},\"time_s\":{},\"stands\":[{}]}}\n", frame, time_s,
                     fmt::join(stands, ","));
}

}  // namespace vedette
