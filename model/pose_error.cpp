#include "model/pose_error.h"

#include <algorithm>

namespace vedette {

double own_sigma_mm(const StandPose& at) {
  if (at.sigma_shared_mm == 0) return at.sigma_mm;
  return std::sqrt(std::max(0.0, at.sigma_mm * at.sigma_mm - at.sigma_shared_mm * at.sigma_shared_mm));
}

double own_corner_sigma_mm(const Stand& stand, const StandPose& at) {
  return length(Vec2{own_sigma_mm(at), radians(at.sigma_deg) * std::max(stand.width_mm, stand.depth_mm) / 2});
}

bool are_as_sure(const StandPose& one, const StandPose& other, double share) {
  // A sigma that is far below its `usual` size decides nothing, and is not worth following.
  const auto agree = [&](double a, double b, double usual) {
    return std::abs(a - b) <= share * std::max({a, b, usual});
  };
  return agree(own_sigma_mm(one), own_sigma_mm(other), 0.5) &&
         agree(one.sigma_shared_mm, other.sigma_shared_mm, 0.5) &&
         agree(one.sigma_deg, other.sigma_deg, 0.5) && agree(one.sigma_z_mm, other.sigma_z_mm, 2) &&
         agree(one.sigma_scale, other.sigma_scale, 0.001) &&
         is_rough_scale(one.sigma_scale) == is_rough_scale(other.sigma_scale);
}

}  // namespace vedette
