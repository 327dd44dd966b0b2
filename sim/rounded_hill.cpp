#include "sim/rounded_hill.h"

#include <algorithm>

namespace vedette {
namespace {

constexpr double kMesaTop = 0.35;
constexpr double kConeBend = 0.2;  ///< The share of the radius over which each end of a cone's side is eased.

/// From 1 at the summit, where `out` is 0, to 0 at the foot, where it is 1.
double share_of_height(HillProfile profile, double out) {
  switch (profile) {
    case HillProfile::kDome:
      return (1 - out * out) * std::sqrt(1 - out * out);
    case HillProfile::kCone: {
      const double top = std::min(out, kConeBend);
      const double foot = std::max(out - (1 - kConeBend), 0.0);
      return 1 - (out - top + (top * top - foot * foot) / (2 * kConeBend)) / (1 - kConeBend);
    }
    case HillProfile::kMesa:
      out = std::max(out - kMesaTop, 0.0) / (1 - kMesaTop);
      break;
    case HillProfile::kCosine:
      break;
  }
  return (1 + std::cos(kPi * out)) / 2;
}

double steepest_fall(HillProfile profile) {
  if (profile == HillProfile::kCone) return 1 / (1 - kConeBend);
  return kPi / 2 / (profile == HillProfile::kMesa ? 1 - kMesaTop : 1);
}

}  // namespace

HillSurface::HillSurface(const RoundedHill& hill)
    : hill_(hill),
      per_right_(right_of(direction(hill.pose.heading_deg)) / hill.radii_mm.x),
      per_forward_(direction(hill.pose.heading_deg) / hill.radii_mm.y),
      steepest_(hill.height_mm * steepest_fall(hill.profile) * (1 + 2 * length(hill.lopsided)) /
                std::min(hill.radii_mm.x, hill.radii_mm.y)) {}

double HillSurface::height_mm(Vec2 point_mm) const {
  const Vec2 offset_mm = point_mm - hill_.pose.position_mm;
  const Vec2 out{dot(offset_mm, per_right_), dot(offset_mm, per_forward_)};
  const double inside = 1 - dot(out, out);
  if (inside <= 0) return 0;
  return hill_.height_mm *
         share_of_height(hill_.profile, std::min(1.0, length(out - hill_.lopsided * inside)));
}

Vec2 HillSurface::slope(Vec2 point_mm) const {
  const auto rise = [&](Vec2 half_step) {
    return height_mm(point_mm + half_step) - height_mm(point_mm - half_step);
  };
  return {rise({0.5, 0}), rise({0, 0.5})};
}

}  // namespace vedette
