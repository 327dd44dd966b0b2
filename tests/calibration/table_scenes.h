#pragma once

#include "calibration/table/calibrate_table.h"
#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {

inline Scene table_seen(CameraMount view, unsigned seed) {
  return random_scene({.seed = seed,
                       .stands = 16,
                       .width_px = 1280,
                       .view = view,
                       .table_width_mm = 914,
                       .table_depth_mm = 610});
}

inline cv::Mat picture_of(const Scene& scene) {
  return shoot(scene, load_dictionary(scene.game.dictionary)).picture;
}

inline TableSummary calibrate(const cv::Mat& picture, const Game& game, const TableOptions& options) {
  return calibrate_table(picture, game, load_dictionary(game.dictionary), options);
}

}  // namespace vedette::test
