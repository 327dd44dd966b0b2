#pragma once

#include <optional>
#include <span>

#include "model/camera.h"

namespace vedette {

/// A point of the table that stays where it is, and the pixel that shows it now.
struct FixedPoint {
  Vec3 point_mm;
  Vec2 seen_px;
  double sigma_px = 0;
  double px_per_mm = 0;
};

/// The camera after it has sagged, swayed or changed its focus a little. Empty if most of the ties are where
/// they should be already, or no such change would put nearly all of them there. It allocates nothing.
std::optional<Camera> crept_camera(const Camera& camera, std::span<FixedPoint> ties);

}  // namespace vedette
