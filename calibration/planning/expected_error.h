#pragma once

#include <span>
#include <string>

#include "calibration/table_calibration.h"
#include "model/error_map.h"
#include "model/game.h"
#include "vision/fit/warp.h"

namespace vedette {

/// Across a marker of six cells. With the first it is read in poor light and with a corner hidden; with fewer
/// than the second it is often missed.
inline constexpr double kAmpleMarkerPx = 11;
inline constexpr double kFewestMarkerPx = 8;

/// The pixels to one of a warp's units, the way that it is most foreshortened.
double narrowest_px(const Warp& warp);

/// The pixels to a millimetre of level ground, the way that it is most foreshortened; 0 if it is out of view.
double px_per_mm_at(const Camera& camera, Vec3 point_mm);

/// The width of ground that a figure of this height hides behind it.
double hidden_behind_mm(const Camera& camera, Vec3 foot_mm, double figure_mm);

/// The smallest even size that is `kAmpleMarkerPx` wide.
double ample_marker_mm(double px_per_mm, int cells = 6);

/// What the fit of a marker misses by in one frame, 95% of the time.
struct FitError {
  double px = 0;
  double deg = 0;
};
FitError fit_error(double marker_px);

/// How much of the table some cameras see, and how large its smallest marker looks where it looks smallest.
struct Coverage {
  double seen_share = 0;
  double marker_mm = 0;
  double marker_px = 0;
  std::string place;  ///< "in the far left corner".
  /// Each is empty if all is well, and otherwise among the advice of `expected_error` too.
  std::string view_advice;
  std::string size_advice;
};
Coverage coverage_of(const Game& game, std::span<const TableCalibration> cameras);

/// How well these cameras will place this game's stands, and what would improve it.
ErrorMap expected_error(const Game& game, std::span<const TableCalibration> cameras, double figure_mm = 30);

}  // namespace vedette
