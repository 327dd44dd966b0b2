#include "tracker/formation.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr double kUsualGapMm = 2;
constexpr double kSlackMm = 8;

/// Whether a stand is one, two or three places along from another.
bool in_step(double along_mm, double pitch_mm, double across_mm) {
  const double places = std::max(1.0, std::round(along_mm / (pitch_mm + kUsualGapMm)));
  return places <= 3 && std::abs(along_mm - places * (pitch_mm + kUsualGapMm)) < kSlackMm &&
         across_mm < 5 + 3 * places;
}

}  // namespace

float log_in_formation(const Stand& stand, const Pose& pose, const Stand& mate, const Pose& mate_pose) {
  constexpr float kInLine = 6.0;
  constexpr float kNear = 3.0;
  const double turned_deg = std::abs(turn_deg(pose.heading_deg, mate_pose.heading_deg));
  if (turned_deg > 40) return 0;
  const Vec2 forward = direction(pose.heading_deg);
  const Vec2 step_mm = mate_pose.position_mm - pose.position_mm;
  const double aside_mm = std::abs(cross(forward, step_mm));
  const double ahead_mm = std::abs(dot(forward, step_mm));
  const double width_mm = (stand.width_mm + mate.width_mm) / 2;
  const double depth_mm = (stand.depth_mm + mate.depth_mm) / 2;
  if (aside_mm < width_mm - kSlackMm && ahead_mm < depth_mm - kSlackMm) return 0;  // One on top of the other.
  if (turned_deg < 12 && (in_step(aside_mm, width_mm, ahead_mm) || in_step(ahead_mm, depth_mm, aside_mm)))
    return kInLine;
  return length(step_mm) < 3 * std::max(width_mm, depth_mm) ? kNear : 0;
}

}  // namespace vedette
