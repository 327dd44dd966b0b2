#pragma once

#include <array>
#include <vector>

#include "model/camera.h"
#include "model/game.h"

namespace vedette {

/// Small changes to a camera: a turn about its own x, y and z in radians; a shift along the table's x, y and
/// z in millimetres; the logarithms of the focal length and of fy / fx; the principal point in picture
/// widths; and the five distortion terms.
using CameraChange = std::array<double, 15>;

/// Where each group of a CameraChange begins.
enum CameraTerm {
  kCameraTurn = 0,
  kCameraShift = 3,
  kFocal = 6,
  kAspect,
  kPrincipal,
  kDistortion = kPrincipal + 2
};

Camera changed(const Camera& camera, const CameraChange& change);

/// Where the camera is over the table, and how well that is known.
struct TableCalibration {
  Camera camera;
  /// The picture is a mirror image, and `camera` describes it once flipped left to right.
  bool mirrored = false;
  /// How large the stands' markers seem, over the size in the game file.
  double print_scale = 1;
  /// Those that were in view, where this camera sees them.
  std::vector<TableMarker> table_markers;
  /// The standard deviation, per axis, of the errors that no change to the camera would mend.
  double roughness_mm = 0;
  /// Independent ways in which the camera may be wrong, each of one standard deviation.
  std::vector<CameraChange> doubts;
};

/// Turns a calibration's doubts into the errors that they cause on the table.
class CalibrationError {
 public:
  struct Sigmas {
    double mm = 0;  ///< Per axis.
    double deg = 0;
  };

  explicit CalibrationError(const TableCalibration& calibration);

  Sigmas at(Vec3 point_mm) const;

 private:
  Camera camera_;
  double roughness_mm_;
  std::vector<Camera> others_;
};

}  // namespace vedette
