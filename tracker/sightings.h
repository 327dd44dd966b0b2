#pragma once

// What one camera of a table has seen, and its message. docs/reference/protocol.md describes that.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "calibration/ground/ground_point.h"
#include "calibration/table/marker_map.h"
#include "calibration/warning.h"
#include "files/json_node.h"
#include "model/poses.h"

namespace vedette {

inline constexpr std::string_view kSightingsFormat = "vedette-sightings/1";

/// A stand or a token, as one camera has it.
struct StandSighting {
  StandPose stand;
  /// Of x, y and heading, in millimetres and degrees, by rows.
  std::array<double, 9> covariance{};
  /// Its say beside other cameras': 1, falling towards 0 at the picture's edge so that a stand passes
  /// smoothly from one view to the next.
  double weight = 1;
  friend bool operator==(const StandSighting&, const StandSighting&) = default;
};

struct CameraSightings {
  std::string camera;  ///< Its name.
  int frame = 0;
  double captured_s = 0;
  bool is_photograph = false;
  std::vector<StandSighting> stands;
  std::vector<StandPose> lifted;
  MarkerMap survey;  ///< While it waits to be told where the table markers are.
  std::string problem;
  std::vector<Warning> warnings;
  std::string knock;                       ///< What happened, if the camera has just been solved again.
  std::vector<GroundPoint> ground_points;  ///< Not in the message.
};

/// `sent_s` is now, by the clock of `captured_s`, which need not agree with any other.
std::string sightings_json(const CameraSightings& sightings, double sent_s);
/// Gives `captured_s` by the clock on which the message arrived at `now_s`. Throws InputError.
CameraSightings read_sightings(const JsonNode& root, double now_s);

}  // namespace vedette
