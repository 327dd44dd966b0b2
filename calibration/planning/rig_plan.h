#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/camera.h"
#include "model/error_map.h"
#include "model/game.h"

namespace vedette {

/// What a club has, or thinks of buying.
struct RigIdea {
  Vec2 table_mm{Table().width_mm, Table().depth_mm};
  std::optional<double> headroom_mm;  ///< From the cloth up to the ceiling.
  double figure_mm = 30;
  std::optional<double> marker_mm;  ///< If empty, one is chosen.

  Vec2 camera_px{1920, 1080};
  double field_of_view_deg = 78;           ///< From corner to corner, as webcams are sold.
  std::optional<double> camera_height_mm;  ///< Above the cloth. If empty, the lowest that will do.
  bool at_the_side = false;                ///< On a tripod beside the table, and not overhead.

  std::optional<double> throw_ratio;  ///< Empty if there is no projector.
  Vec2 projector_px{1920, 1080};
};

struct ProjectorPlan {
  int count = 0;
  double share_lit_by_one = 0;
  double height_mm = 0;  ///< Of each lens, above the cloth.
  Vec2 picture_mm;
  double pixel_mm = 0;
  double line_mm = 0;    ///< The thinnest that does not break up.
  double shadow_mm = 0;  ///< The longest that a figure casts.
};

struct RigPlan {
  std::vector<Camera> cameras;
  double share_seen_by_one = 0;
  double marker_mm = 0;
  double marker_px = 0;  ///< Where they look smallest.
  double hidden_mm = 0;  ///< The most that a figure hides behind it.
  Table table;           ///< With the table markers that the error assumes.
  ErrorMap error;
  std::optional<ProjectorPlan> projectors;
  std::vector<std::string> advice;
};

/// The fewest cameras and projectors that cover the table, where they go, and how well they would do. Throws
/// InputError if no sensible number would.
RigPlan plan_rig(const RigIdea& idea);

}  // namespace vedette
