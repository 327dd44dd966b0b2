#include "calibration/table/first_camera.h"

#include <limits>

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

/// Where a marker is in the camera's frame. However it slants, one direction across it is not foreshortened.
std::optional<cv::Vec3d> place_by_size(const Lens& lens, const Landmark& landmark) {
  const Warp& seen = landmark.seen;
  std::vector<cv::Vec3d> rays;
  for (const Vec2 step_px : {seen.across_px, seen.across_px * -1, seen.down_px, seen.down_px * -1, Vec2()}) {
    const std::optional<Vec2> ideal = lens.to_ideal(seen.centre_px + step_px);
    if (!ideal) return std::nullopt;
    rays.push_back(cv::normalize(cv::Vec3d(ideal->x, ideal->y, 1)));
  }
  const cv::Vec3d across = (rays[0] - rays[1]) / 2;
  const cv::Vec3d down = (rays[2] - rays[3]) / 2;
  const double mean = (across.dot(across) + down.dot(down)) / 2;
  const double cell_rad = std::sqrt(mean + std::hypot(across.dot(across) - mean, across.dot(down)));
  return rays[4] * (landmark.cell_mm / cell_rad);
}

/// The camera over the plane that fits the markers' places best.
std::optional<Camera> pose_by_sizes(const Lens& lens, std::span<const Landmark> landmarks) {
  cv::Mat_<double> places_mm;
  for (const Landmark& landmark : landmarks) {
    const std::optional<cv::Vec3d> place_mm = place_by_size(lens, landmark);
    if (!place_mm) return std::nullopt;
    places_mm.push_back(cv::Mat(place_mm->t()));
  }
  const cv::PCA plane(places_mm, cv::noArray(), cv::PCA::DATA_AS_ROW);
  const auto vector = [](const cv::Mat_<double>& row) { return Vec3{row(0), row(1), row(2)}; };
  const Vec3 origin_mm = vector(plane.mean);
  const Vec3 x = vector(plane.eigenvectors.row(0));
  Vec3 up = cross(x, vector(plane.eigenvectors.row(1)));
  if (dot(up, origin_mm) > 0) up = up * -1;
  const Vec3 y = cross(up, x);
  return Camera{lens, {{{{x.x, y.x, up.x}, {x.y, y.y, up.y}, {x.z, y.z, up.z}}}, origin_mm}};
}

/// As `misfit`, for how far the markers are from being squares of their size.
double misshapen(const Camera& camera, std::span<const Landmark> landmarks) {
  constexpr double kUsualMiss = 0.01;
  double sum = 0;
  for (const Landmark& landmark : landmarks) {
    const std::optional<LevelSquare> square = square_of(camera, landmark.seen, landmark.z_mm);
    if (!square) return std::numeric_limits<double>::infinity();
    const Warp expected = warp_of(camera, square->pose, landmark.z_mm, landmark.cell_mm);
    const Vec2 across = landmark.seen.to_cells(expected.across_px - landmark.seen.across_px);
    const Vec2 down = landmark.seen.to_cells(expected.down_px - landmark.seen.down_px);
    sum += std::log1p((dot(across, across) + dot(down, down)) / (kUsualMiss * kUsualMiss));
  }
  return sum;
}

struct LensGuess {
  Lens lens;
  double unlikeliness = 0;
};

std::vector<LensGuess> lenses_to_try(const std::optional<Lens>& known, int width_px, int height_px) {
  if (known) return {{*known}};
  std::vector<LensGuess> guesses;
  for (int step = -3; step <= 4; ++step) {
    const double focal_px = kUsualFocal * std::pow(1.25, step) * std::max(width_px, height_px);
    for (const double bend : {0.0, -0.1, -0.2, -0.35}) {
      Lens lens = plain_lens(width_px, height_px, focal_px);
      lens.distortion = {bend, bend * bend};
      guesses.push_back({lens, 0.2 * step * step - bend});
    }
  }
  return guesses;
}

}  // namespace

Lens plain_lens(int width_px, int height_px, double focal_px) {
  return {width_px, height_px, focal_px, focal_px, (width_px - 1) / 2.0, (height_px - 1) / 2.0};
}

std::optional<Camera> first_camera_by_shapes(std::span<const Landmark> landmarks,
                                             const std::optional<Lens>& lens, int width_px, int height_px) {
  std::optional<Camera> best;
  double least = std::numeric_limits<double>::infinity();
  for (const LensGuess& guess : lenses_to_try(lens, width_px, height_px)) {
    const std::optional<Camera> camera = pose_by_sizes(guess.lens, landmarks);
    const double cost = camera ? misshapen(*camera, landmarks) + guess.unlikeliness : least;
    if (!(cost < least)) continue;
    least = cost;
    best = camera;
  }
  return best;
}

std::optional<Camera> first_camera(std::span<const Landmark> landmarks, const std::optional<Lens>& lens,
                                   int width_px, int height_px) {
  std::optional<Camera> best;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](const Lens& tried, double unlikeliness, std::size_t left_out) {
    const std::optional<Camera> camera = pose_for(tried, landmarks, left_out);
    const double cost = camera ? misfit(*camera, landmarks) + unlikeliness : least;
    if (cost >= least) return;
    least = cost;
    best = camera;
  };

  for (const LensGuess& guess : lenses_to_try(lens, width_px, height_px))
    consider(guess.lens, guess.unlikeliness, landmarks.size());
  if (!best || landmarks.size() <= 4) return best;
  const Lens chosen = best->lens;
  for (std::size_t left_out = 0; left_out < landmarks.size(); ++left_out)
    consider(chosen, least - misfit(*best, landmarks), left_out);
  return best;
}

}  // namespace vedette
