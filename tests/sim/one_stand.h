#pragma once

#include <utility>

#include <opencv2/core.hpp>

#include "sim/renderer.h"
#include "vision/opencv_aruco.h"

namespace vedette {

inline const Dictionary& dictionary() {
  static const Dictionary loaded = load_dictionary("4X4_100");
  return loaded;
}

/// One stand on a small table, seen from above in even light by a flawless, linear sensor.
inline Scene one_stand() {
  const Lens lens{320, 240, 400, 400, 161, 118, {-0.2, 0.05, 0.001, -0.001, 0}};
  return {.game = {.table = {400, 300}, .units = {{.stands = {{.marker = 7, .marker_offset_mm = {0, -9}}}}}},
          .camera = camera_looking_at(lens, {200, 150, 500}, {200, 150, 0}),
          .stands = {{7, {{200, 150}, 90}}},
          .light = {.unevenness = 0},
          .sensor = {.blur_px = 0, .noise = 0, .gamma = 1}};
}

inline Vec2 marker_px(const Scene& scene, Vec2 from_centre_mm, double z_mm = 3) {
  return scene.camera.project(at_height(scene.stands[0].pose.to_table(Vec2{0, -9} + from_centre_mm), z_mm));
}

inline double grey_at(const Scene& scene, Vec2 pixel) {
  return shoot(scene, dictionary()).picture.at<uchar>(cvRound(pixel.y), cvRound(pixel.x));
}

inline TrueStand truth_of(const Scene& scene) { return shoot(scene, dictionary()).truth.at(0); }

/// The area of a marker's inner cells in a picture, and their centre, from drawing them white and black.
inline std::pair<double, Vec2> drawn_inner_cells(const Scene& scene) {
  const auto picture = [&](Code code) { return shoot(scene, {"", 4, std::vector<Code>(8, code)}).picture; };
  const cv::Mat1b difference(picture(0xFFFF) - picture(0));
  double sum = 0;
  Vec2 moment;
  for (auto pixel = difference.begin(); pixel != difference.end(); ++pixel) {
    if (*pixel == 0) continue;
    sum += *pixel;
    moment = moment + Vec2{1.0 * pixel.pos().x, 1.0 * pixel.pos().y} * *pixel;
  }
  return {sum / (255 * (0.85 - 0.04)), moment / sum};
}

}  // namespace vedette
