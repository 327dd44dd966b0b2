#include "battle/table/attention.h"

#include "model/pose_error.h"
#include "model/stand_list.h"

namespace vedette {

std::vector<StandPose> steadied(std::span<const StandPose> before, std::vector<StandPose> now) {
  constexpr double kLeastMm = 0.05;
  constexpr double kLeastDeg = 0.05;
  constexpr double kLeastShareOfSigma = 0.05;
  for (StandPose& stand : now) {
    const StandPose* old = find_stand(before, stand.marker);
    if (old != nullptr && old->state == stand.state &&
        distance(old->pose.position_mm, stand.pose.position_mm) < kLeastMm &&
        std::abs(turn_deg(old->pose.heading_deg, stand.pose.heading_deg)) < kLeastDeg &&
        are_as_sure(*old, stand, kLeastShareOfSigma)) {
      stand = *old;
    }
  }
  return now;
}

}  // namespace vedette
