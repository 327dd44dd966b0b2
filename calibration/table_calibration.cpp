#include "calibration/table_calibration.h"

#include "vision/fit/warp.h"

namespace vedette {
namespace {

// Doubts are applied a little at a time, where their effect is still linear.
constexpr double kShareOfDoubt = 0.01;

/// Rodrigues' formula.
Vec3 turned(Vec3 v, Vec3 turn_rad) {
  const double angle = length(turn_rad);
  if (angle < 1e-12) return v + cross(turn_rad, v);
  const Vec3 axis = turn_rad * (1 / angle);
  return v * std::cos(angle) + cross(axis, v) * std::sin(angle) +
         axis * (dot(axis, v) * (1 - std::cos(angle)));
}

}  // namespace

Camera changed(const Camera& camera, const CameraChange& change) {
  const auto three = [&](int first) { return Vec3{change[first], change[first + 1], change[first + 2]}; };
  Camera result = camera;
  Rigid3& pose = result.camera_from_table;
  const Vec3 turn_rad = camera.camera_from_table.unrotate(three(kCameraTurn));
  for (Vec3& axis : pose.rotation) axis = turned(axis, turn_rad);
  pose.translation_mm = pose.rotate(camera.position_mm() + three(kCameraShift)) * -1;

  Lens& lens = result.lens;
  lens.fx *= std::exp(change[kFocal]);
  lens.fy *= std::exp(change[kFocal] + change[kAspect]);
  lens.cx += change[kPrincipal] * lens.width;
  lens.cy += change[kPrincipal + 1] * lens.width;
  for (std::size_t i = 0; i < lens.distortion.size(); ++i) lens.distortion[i] += change[kDistortion + i];
  return result;
}

CalibrationError::CalibrationError(const TableCalibration& calibration) { follow(calibration); }

void CalibrationError::follow(const TableCalibration& calibration) {
  camera_ = calibration.camera;
  roughness_mm_ = calibration.roughness_mm;
  height_sigma_ = 0;
  others_.clear();
  for (CameraChange doubt : calibration.doubts) {
    height_sigma_ = std::hypot(height_sigma_, doubt[kCameraShift + 2] / camera_.position_mm().z);
    for (double& term : doubt) term *= kShareOfDoubt;
    others_.push_back(changed(camera_, doubt));
  }
  height_sigma_ = std::max(height_sigma_, calibration.height_sigma);
}

CalibrationError::Sigmas CalibrationError::at(Vec3 point_mm) const {
  constexpr double kLeverMm = 10;
  constexpr double kRoughnessSpanMm = 200;  // Over which such errors come and go.
  const Warp millimetres = warp_of(camera_, {in_plan(point_mm), 90}, point_mm.z, 1);
  const Vec3 aside_mm = point_mm + Vec3{kLeverMm, 0, 0};
  const Vec2 aside_px = camera_.project(aside_mm);
  double shifts = 0;
  double turns = 0;
  double stretches = 0;
  for (const Camera& other : others_) {
    const Vec2 shift_mm = millimetres.to_cells(other.project(point_mm) - millimetres.centre_px);
    const Vec2 aside_shift_mm = millimetres.to_cells(other.project(aside_mm) - aside_px);
    shifts += dot(shift_mm, shift_mm) / 2;
    turns += std::pow((aside_shift_mm.y - shift_mm.y) / kLeverMm, 2);
    stretches += std::pow((aside_shift_mm.x - shift_mm.x) / kLeverMm, 2);
  }
  return {std::hypot(std::sqrt(shifts) / kShareOfDoubt, roughness_mm_),
          degrees(std::hypot(std::sqrt(turns) / kShareOfDoubt, roughness_mm_ / kRoughnessSpanMm)),
          std::sqrt(stretches) / kShareOfDoubt};
}

}  // namespace vedette
