#include "sim/camera_drift.h"

namespace vedette {

Camera drifted(const Camera& at_rest, const CameraDrift& drift, double time_s) {
  // The two axes are out of step, so the camera does not come back to rest with each swing.
  const double phase = 2 * kPi * time_s / drift.sway_period_s;
  const Vec2 swing{std::sin(phase * 0.71), std::sin(phase)};
  const Vec2 pan = direction(drift.sway_deg * swing.x);
  const Vec2 nod = direction(drift.sway_deg * swing.y + drift.sag_deg_per_s * time_s);

  const auto& [right, down, ahead] = at_rest.camera_from_table.rotation;
  const Vec3 panned = ahead * pan.x + right * pan.y;
  Rigid3 camera_from_table{
      {right * pan.x - ahead * pan.y, down * nod.x - panned * nod.y, panned * nod.x + down * nod.y}};
  const Vec3 position_mm = at_rest.position_mm() + (right * swing.x + down * swing.y) * drift.sway_mm -
                           Vec3{0, 0, drift.sag_mm_per_s * time_s};
  camera_from_table.translation_mm = camera_from_table.rotate(position_mm) * -1;
  return {at_rest.lens, camera_from_table};
}

}  // namespace vedette
