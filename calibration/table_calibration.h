#pragma once

#include <array>
#include <optional>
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
  /// How large the table markers seem, over the size in the game file.
  double print_scale = 1;
  /// If only the size of the printed markers says how large the table is: the error that this may put in
  /// every length, as a share of it. It is not among the `doubts`, since a projector shares it. Empty if not
  /// known.
  std::optional<double> scale_sigma;
  /// The least doubt of a height, as a share of it: typed heights of hills may have narrowed the `doubts`.
  double height_sigma = 0;
  /// Those that were in view, where this camera sees them. `markers_as_found` adds their sizes and heights.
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
    double scale = 0;  ///< Of a length measured there, as a share of it.
  };

  explicit CalibrationError(const TableCalibration& calibration);

  /// Follows a camera that has moved a little, and is as doubtful as it was.
  void follow(const TableCalibration& calibration);

  Sigmas at(Vec3 point_mm) const;
  /// Of the camera's height and every other, as a share of it.
  double height_sigma() const { return height_sigma_; }

 private:
  Camera camera_;
  double roughness_mm_ = 0;
  double height_sigma_ = 0;
  std::vector<Camera> others_;
};

}  // namespace vedette
