#pragma once

#include "calibration/table_calibration.h"
#include "tracker/change_map.h"
#include "vision/fit/code_reader.h"
#include "vision/fit/sighting.h"

namespace vedette {

/// One frame, and all that is needed to make sense of it.
struct TableView {
  const Game& game;
  const TableCalibration& calibration;
  const CalibrationError& error;
  const CodeReader& reader;
  const FramePyramid& pyramid;
  const ChangeMap& changes;
  double time_s = 0;  ///< By a FrameClock.
  bool is_photograph = false;

  /// Along a marker's black square.
  int cells() const { return reader.side() + 2; }
  std::optional<Sighting> sight(const MarkerFit& fit) const {
    return sighting_of(calibration.camera, fit, cells());
  }
};

}  // namespace vedette
