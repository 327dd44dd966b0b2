#include "calibration/first_camera.h"

#include <limits>

#include <opencv2/calib3d.hpp>

#include "vision/opencv_modules.h"

namespace vedette {
namespace {

constexpr std::array<Vec2, 4> kCorners{{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}};  // In cells.

Vec3 corner_mm(const Landmark& landmark, Vec2 corner) {
  return at_height(landmark.pose.to_table(Vec2{corner.x, -corner.y} * landmark.cell_mm), landmark.z_mm);
}

Vec2 corner_px(const Landmark& landmark, Vec2 corner) {
  return landmark.seen.centre_px + landmark.seen.across_px * corner.x + landmark.seen.down_px * corner.y;
}

/// The pose for a known lens, from all landmarks but the one at `left_out`.
std::optional<Camera> pose_for(const Lens& lens, std::span<const Landmark> landmarks, std::size_t left_out) {
  std::vector<cv::Point3d> points_mm;
  std::vector<cv::Point2d> ideals;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    if (i == left_out) continue;
    for (const Vec2 corner : kCorners) {
      const std::optional<Vec2> ideal = lens.to_ideal(corner_px(landmarks[i], corner));
      if (!ideal) return std::nullopt;
      const Vec3 point_mm = corner_mm(landmarks[i], corner);
      points_mm.emplace_back(point_mm.x, point_mm.y, point_mm.z);
      ideals.emplace_back(ideal->x, ideal->y);
    }
  }
  cv::Vec3d turn;
  cv::Vec3d shift_mm;
  cv::Matx33d rotation;
  try {
    if (!cv::solvePnP(points_mm, ideals, cv::Matx33d::eye(), cv::noArray(), turn, shift_mm, false,
                      cv::SOLVEPNP_SQPNP)) {
      return std::nullopt;
    }
  } catch (const cv::Exception&) {  // Its way of saying that the points are too close together.
    return std::nullopt;
  }
  cv::Rodrigues(turn, rotation);
  Camera camera{lens, {}};
  for (int row = 0; row < 3; ++row)
    camera.camera_from_table.rotation[row] = {rotation(row, 0), rotation(row, 1), rotation(row, 2)};
  camera.camera_from_table.translation_mm = {shift_mm[0], shift_mm[1], shift_mm[2]};
  if (!(camera.position_mm().z > 50)) return std::nullopt;
  return camera;
}

/// Grows ever more slowly with a landmark's miss, so that one in the wrong place does not decide.
double misfit(const Camera& camera, std::span<const Landmark> landmarks) {
  double sum = 0;
  for (const Landmark& landmark : landmarks) {
    const Vec2 miss_px =
        camera.project(at_height(landmark.pose.position_mm, landmark.z_mm)) - landmark.seen.centre_px;
    sum += std::log1p(dot(miss_px, miss_px) / std::pow(0.002 * camera.lens.width, 2));
  }
  return sum;
}

}  // namespace

std::optional<Camera> first_camera(std::span<const Landmark> landmarks, const std::optional<Lens>& lens,
                                   int width_px, int height_px) {
  constexpr double kUsualFocal = 0.7;  // In picture widths: a view of 71 degrees.
  std::optional<Camera> best;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](const Lens& tried, double unlikeliness, std::size_t left_out) {
    const std::optional<Camera> camera = pose_for(tried, landmarks, left_out);
    const double cost = camera ? misfit(*camera, landmarks) + unlikeliness : least;
    if (cost >= least) return;
    least = cost;
    best = camera;
  };

  const std::size_t none = landmarks.size();
  if (lens) consider(*lens, 0, none);
  for (int step = -3; !lens && step <= 4; ++step) {
    const double focal_px = kUsualFocal * std::pow(1.25, step) * std::max(width_px, height_px);
    for (const double bend : {0.0, -0.1, -0.2, -0.35}) {
      const Lens tried{
          width_px,           height_px, focal_px, focal_px, (width_px - 1) / 2.0, (height_px - 1) / 2.0,
          {bend, bend * bend}};
      consider(tried, 0.2 * step * step - bend, none);
    }
  }
  if (!best || landmarks.size() <= 4) return best;
  const Lens chosen = best->lens;
  for (std::size_t left_out = 0; left_out < landmarks.size(); ++left_out)
    consider(chosen, least - misfit(*best, landmarks), left_out);
  return best;
}

}  // namespace vedette
