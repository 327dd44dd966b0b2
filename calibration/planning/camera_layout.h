#pragma once

#include <optional>
#include <vector>

#include "calibration/planning/rig_plan.h"

namespace vedette {

/// Like cameras that each watch one part of the table.
struct CameraLayout {
  int columns = 1;
  int rows = 1;
  std::vector<Camera> cameras;  ///< Row by row, from the near left.
  double px_per_mm = 0;         ///< The least that a camera has in its own part.
};

/// The fewest cameras, no higher than `highest_mm`, that see the whole table with at least `px_per_mm`. They
/// are as low as they can be, unless the idea fixes their height.
std::optional<CameraLayout> fewest_cameras(const RigIdea& idea, double highest_mm, double px_per_mm,
                                           int most_cameras);

/// The share of the table that one camera sees from this height.
double share_seen_by_one(const RigIdea& idea, double height_mm);

}  // namespace vedette
