#pragma once

#include <string>
#include <vector>

#include "files/json_node.h"
#include "model/poses.h"

namespace vedette {

/// "seen", "held" or "lost".
const std::string& state_name(StandState state);

/// The "stands" list of `vedette track`, to a thousandth of a millimetre and of a degree.
Json stands_json(const std::vector<StandPose>& stands);
/// One line of `vedette track`, with no line end.
std::string track_line(const PoseFrame& poses);

/// Reads a "stands" list. Only "marker", "x_mm", "y_mm" and "heading_deg" are required.
std::vector<StandPose> read_stand_poses(const JsonNode& list);
/// Reads a line of `vedette track`.
PoseFrame read_pose_frame(const JsonNode& root);

}  // namespace vedette
