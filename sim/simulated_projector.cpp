#include "sim/simulated_projector.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "sim/models.h"
#include "sim/pixel_rays.h"
#include "sim/renderer.h"

namespace vedette {
namespace {

Vec2 through(const cv::Matx33d& homography, Vec2 point) {
  const cv::Vec3d result = homography * cv::Vec3d(point.x, point.y, 1);
  return Vec2{result[0], result[1]} / result[2];
}

cv::Matx33d panel_from_share(const Beam& beam) {
  const double width = beam.optics.lens.width;
  const double height = beam.optics.lens.height;
  const cv::Matx33d about_bottom_centre(beam.mirrored ? -1 : 1, 0, beam.mirrored ? 0.5 : -0.5, 0, 1, -1, 0, 0,
                                        1);
  const cv::Matx33d narrowing(1, 0, 0, 0, 1, 0, 0, -beam.keystone, 1);
  return cv::Matx33d(width, 0, width / 2 - 0.5, 0, height, height - 0.5, 0, 0, 1) * narrowing *
         about_bottom_centre;
}

/// The first point that each pixel's ray meets, row by row.
std::vector<Vec3> first_points_mm(const Camera& camera, const Table& table, const Models& models) {
  constexpr double kFloorMm = -750;
  const cv::Rect whole(0, 0, camera.lens.width, camera.lens.height);
  const PixelRays rays(camera);
  std::vector<Hit> hits(whole.area());
  for (const Solid& shape : models.shapes) {
    const cv::Rect box = rays.box_around(hull_mm(shape)) & whole;
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x)
        intersect(shape, rays.at({x, y}).centre, hits[y * whole.width + x]);
    }
  }
  std::vector<Vec3> points;
  points.reserve(hits.size());
  for (int index = 0; index < whole.area(); ++index) {
    const LightRay ray = rays.at({index % whole.width, index / whole.width}).centre;
    const Vec3 level = ray.at(-ray.origin_mm.z / ray.step.z);
    const bool on_table =
        level.x >= 0 && level.y >= 0 && level.x <= table.width_mm && level.y <= table.depth_mm;
    points.push_back(
        ray.at(std::min(hits[index].steps, ((on_table ? 0 : kFloorMm) - ray.origin_mm.z) / ray.step.z)));
  }
  return points;
}

cv::Mat1f linear(const cv::Mat& picture, double gamma) {
  cv::Mat1f levels(1, 256);
  for (int level = 0; level < 256; ++level) levels(level) = std::pow(level / 255.0, gamma);
  cv::Mat1f light;
  cv::LUT(picture, levels, light);
  return light;
}

}  // namespace

Camera projector_optics(int width_px, Vec2 centre_mm, double width_mm, double height_mm, double tilt_deg) {
  Lens lens{.width = width_px, .height = width_px * 9 / 16, .distortion = {-0.004}};
  lens.fx = lens.fy = width_px * height_mm / width_mm;
  lens.cx = width_px / 2.0;
  lens.cy = lens.height * 1.05;
  const double slant = radians(tilt_deg) + std::atan((lens.cy - lens.height / 2.0) / lens.fy);
  const Vec3 position_mm = at_height(centre_mm - Vec2{0, height_mm * std::tan(slant)}, height_mm);
  return camera_looking_at(lens, position_mm, position_mm + Vec3{0, std::tan(radians(tilt_deg)), -1});
}

SimulatedProjector::SimulatedProjector(const Scene& scene, const Dictionary& dictionary, const Beam& beam)
    : game_(scene.game), beam_(beam), sensor_(scene.sensor), panel_from_share_(panel_from_share(beam)) {
  constexpr double kShadowedMm = 8;
  Scene clean = scene;
  clean.sensor = {.blur_px = 0, .noise = 0};
  surfaces_ = linear(shoot(clean, dictionary).picture, clean.sensor.gamma);

  const Models models = build_models(scene, dictionary);
  const std::vector<Vec3> seen = first_points_mm(scene.camera, scene.game.table, models);
  const std::vector<Vec3> lit = first_points_mm(beam.optics, scene.game.table, models);
  const cv::Rect panel(0, 0, beam.optics.lens.width, beam.optics.lens.height);
  const cv::Matx33d share_from_panel = panel_from_share_.inv();
  sources_ = cv::Mat2f(surfaces_.size(), cv::Vec2f(-10, -10));
  for (int index = 0; index < std::ssize(seen); ++index) {
    const Vec2 pixel = beam.optics.project(seen[index]);
    const cv::Point nearest(cvRound(pixel.x), cvRound(pixel.y));
    if (!panel.contains(nearest) || lit[nearest.y * panel.width + nearest.x].z > seen[index].z + kShadowedMm)
      continue;
    const Vec2 share = through(share_from_panel, pixel);
    sources_(index / sources_.cols, index % sources_.cols) =
        cv::Vec2d(share.x * panel.width - 0.5, share.y * panel.height - 0.5);
  }
}

cv::Mat SimulatedProjector::film(const cv::Mat& picture) {
  constexpr double kBlackShare = 0.01;
  cv::Mat1f thrown = linear(picture, beam_.gamma) + kBlackShare;
  cv::GaussianBlur(thrown, thrown, {5, 5}, 0.8);
  cv::Mat1f light;
  cv::remap(thrown, light, sources_, cv::noArray(), cv::INTER_LINEAR);
  ++frames_;
  for (int y = 0; y < light.rows; ++y) {
    const double down = 1.0 * y / light.rows;
    const double gain = std::fmod(2.3 * down + 0.17 * frames_, 1) < beam_.bands ? 0 : beam_.brightness;
    const double room =
        beam_.room_light * (1 + beam_.flicker * std::sin(2 * kPi * (3.3 * down + 0.29 * frames_)));
    for (int x = 0; x < light.cols; ++x) light(y, x) = surfaces_(y, x) * (room + gain * light(y, x));
  }
  return develop(light, sensor_, frames_);
}

Vec2 SimulatedProjector::landing_mm(Vec2 share, double z_mm) const {
  return beam_.optics.on_plane(through(panel_from_share_, share), z_mm).value();
}

LandingError SimulatedProjector::error_of(const Projector& projector) const {
  constexpr int kStepMm = 20;
  LandingError error;
  for (int y = kStepMm / 2; y < game_.table.depth_mm; y += kStepMm) {
    for (int x = kStepMm / 2; x < game_.table.width_mm; x += kStepMm) {
      const Vec2 point{1.0 * x, 1.0 * y};
      const Vec3 ground = at_height(point, ground_height_mm(game_.terrain, point));
      if (!projector.lights(ground)) continue;
      double& worst = ground.z > 0 ? error.hills_mm : error.cloth_mm;
      worst = std::max(worst, distance(landing_mm(projector.share_at(ground), ground.z), point));
    }
  }
  return error;
}

}  // namespace vedette
