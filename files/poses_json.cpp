#include "files/poses_json.h"

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/json_checks.h"
#include "model/limits.h"
#include "model/rounding.h"

namespace vedette {
namespace {

const std::vector<std::string>& state_names() {
  static const std::vector<std::string> names{"seen", "held", "lost"};
  return names;
}

}  // namespace

const std::string& state_name(StandState state) { return state_names()[static_cast<std::size_t>(state)]; }

Json stands_json(const std::vector<StandPose>& stands) {
  return json_array(stands, [](const StandPose& stand) {
    // A stand's own error is the difference of two squares, which would be lost in rounding large ones.
    const double sigma_steps = stand.sigma_shared_mm > 1 ? 1e6 : 1e3;
    return json_object(
        "marker", stand.marker, "x_mm", to_thousandths(stand.pose.position_mm.x), "y_mm",
        to_thousandths(stand.pose.position_mm.y), "z_mm", to_thousandths(stand.z_mm), "heading_deg",
        wrap_heading_deg(to_thousandths(stand.pose.heading_deg)), "state", state_name(stand.state),
        "sigma_mm", rounded_to(stand.sigma_mm, sigma_steps), "sigma_deg", to_thousandths(stand.sigma_deg),
        "sigma_z_mm", to_thousandths(stand.sigma_z_mm), "sigma_shared_mm",
        rounded_to(stand.sigma_shared_mm, sigma_steps), "sigma_scale", rounded_to(stand.sigma_scale, 1e6));
  });
}

std::string track_line(const PoseFrame& poses) {
  return Json{
      {"frame", poses.frame}, {"time_s", to_thousandths(poses.time_s)}, {"stands", stands_json(poses.stands)}}
      .dump();
}

std::vector<StandPose> read_stand_poses(const JsonNode& list) {
  constexpr double kFarthest = 1e6;
  static const std::vector<std::string> keys{
      "marker",     "x_mm",     "y_mm",      "z_mm",       "heading_deg",
      "state",      "sigma_mm", "sigma_deg", "sigma_z_mm", "sigma_shared_mm",
      "sigma_scale"};
  if (list.items().size() > kMostStands)
    list.fail(fmt::format("over {} stands are listed; list fewer", kMostStands));
  std::vector<StandPose> stands;
  std::set<int> markers;
  for (const JsonNode& node : list.items()) {
    refuse_misspelt_keys(node, keys);
    StandPose stand;
    stand.marker = node.at("marker").integer(0, std::numeric_limits<int>::max());
    if (!markers.insert(stand.marker).second) {
      node.fail(fmt::format("marker {} is listed twice; keep one", stand.marker));
    }
    stand.pose = {
        {node.at("x_mm").number(-kFarthest, kFarthest), node.at("y_mm").number(-kFarthest, kFarthest)},
        wrap_heading_deg(node.at("heading_deg").number(-kFarthest, kFarthest))};
    stand.z_mm = node.number_or("z_mm", 0, -kFarthest, kFarthest);
    if (const JsonNode* state = node.find("state")) {
      stand.state = static_cast<StandState>(state->choice(state_names()));
    }
    stand.sigma_mm = node.number_or("sigma_mm", 0, 0, kFarthest);
    stand.sigma_deg = node.number_or("sigma_deg", 0, 0, 360);
    stand.sigma_z_mm = node.number_or("sigma_z_mm", 0, 0, kFarthest);
    stand.sigma_shared_mm = std::min(node.number_or("sigma_shared_mm", 0, 0, kFarthest), stand.sigma_mm);
    stand.sigma_scale = node.number_or("sigma_scale", 0, 0, 1);
    stands.push_back(stand);
  }
  return stands;
}

PoseFrame read_pose_frame(const JsonNode& root) {
  refuse_misspelt_keys(root, {"frame", "time_s", "stands"});
  PoseFrame poses;
  if (const JsonNode* frame = root.find("frame"))
    poses.frame = frame->integer(0, std::numeric_limits<int>::max());
  if (const JsonNode* time = root.find("time_s")) poses.time_s = time->number(-1e12, 1e12);
  poses.stands = read_stand_poses(root.at("stands"));
  return poses;
}

}  // namespace vedette
