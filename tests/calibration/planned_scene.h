#pragma once

#include <opencv2/core.hpp>

#include "calibration/planning/rig_plan.h"
#include "sim/random_scene.h"

namespace vedette::test {

/// A battle under the first camera of a plan. `game` is what the players typed: the table markers really lie
/// about half a millimetre from there, and the stands' were printed and glued at home.
struct PlannedScene {
  Scene scene;
  Game game;

  PlannedScene(const RigIdea& idea, const RigPlan& plan, int stands, unsigned seed)
      : scene(random_scene({.seed = seed,
                            .stands = stands,
                            .marker_mm = plan.marker_mm,
                            .table_width_mm = idea.table_mm.x,
                            .table_depth_mm = idea.table_mm.y,
                            .terrain = false,
                            .homemade = true})),
        game(scene.game) {
    scene.camera = plan.cameras.front();
    scene.look.figure_height_mm = idea.figure_mm;
    cv::RNG random(seed + 1);
    for (TableMarker& marker : scene.game.table.markers) {
      marker.pose.position_mm = marker.pose.position_mm + Vec2{random.gaussian(0.5), random.gaussian(0.5)};
      marker.pose.heading_deg += random.gaussian(0.75);
    }
  }
};

}  // namespace vedette::test
