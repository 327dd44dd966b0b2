#include "calibration/lens/lens_calibration.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"
#include "model/statistics.h"
#include "vision/opencv_modules.h"

namespace vedette {
namespace {

constexpr std::size_t kFewestViews = 3;
constexpr std::size_t kMostViews = 60;  // More add little, and the solver's time grows with their cube.
constexpr int kPoseTerms = 6;
constexpr int kLensTerms = 9;          // fx, fy, cx, cy and the distortion.
constexpr double kLooseShare = 0.005;  // Sigmas of the focal length, as a share of it.
constexpr double kUselessShare = 0.08;

constexpr std::string_view kTiltMore =
    "tilt the board by about 30 degrees, a different way in each photograph";

struct Solution {
  cv::Mat1d matrix;
  cv::Mat1d distortion;
  std::vector<cv::Mat> rotations;
  std::vector<cv::Mat> translations;
  double rms_px = 0;
};

Solution solve(const std::vector<BoardView>& views, cv::Size picture) {
  if (views.size() < kFewestViews) {
    throw InputError(
        fmt::format("Too few photographs show the board well ({}, and at least {} are needed): take ten or "
                    "more, from different angles.",
                    views.size(), kFewestViews));
  }
  std::vector<std::vector<cv::Point3f>> on_board;
  std::vector<std::vector<cv::Point2f>> pixels;
  for (const BoardView& view : views) {
    on_board.push_back(view.on_board);
    pixels.push_back(view.pixels);
  }
  cv::Mat matrix, distortion;
  Solution solution;
  try {
    solution.rms_px = cv::calibrateCamera(on_board, pixels, picture, matrix, distortion, solution.rotations,
                                          solution.translations, cv::CALIB_USE_LU,
                                          {cv::TermCriteria::COUNT + cv::TermCriteria::EPS, 100, 1e-10});
  } catch (const cv::Exception&) {
    solution.rms_px = NAN;
  }
  if (!std::isfinite(solution.rms_px))
    throw InputError(fmt::format("These views cannot fix the lens: {}.", kTiltMore));
  solution.matrix = matrix;
  solution.distortion = distortion;
  return solution;
}

/// How far each corner is from where the solution puts it.
std::vector<double> errors_px(const BoardView& view, const Solution& solution, std::size_t index) {
  std::vector<cv::Point2f> projected;
  cv::projectPoints(view.on_board, solution.rotations[index], solution.translations[index], solution.matrix,
                    solution.distortion, projected);
  std::vector<double> errors(projected.size());
  std::ranges::transform(projected, view.pixels, errors.begin(),
                         [](cv::Point2f first, cv::Point2f second) { return cv::norm(first - second); });
  return errors;
}

/// The views without the corners that fit far worse than the rest. A view that loses many goes altogether.
std::vector<BoardView> without_outliers(const std::vector<BoardView>& views, const Solution& solution,
                                        std::vector<std::string>& warnings) {
  std::vector<std::vector<double>> errors;
  std::vector<double> medians;
  medians.reserve(views.size());
  for (std::size_t index = 0; index < views.size(); ++index) {
    medians.push_back(median_of(errors.emplace_back(errors_px(views[index], solution, index))));
  }
  const double limit_px = std::max(1.0, 5 * median_of(medians));
  std::vector<BoardView> kept;
  for (std::size_t index = 0; index < views.size(); ++index) {
    BoardView view{views[index].name};
    for (std::size_t corner = 0; corner < errors[index].size(); ++corner) {
      if (errors[index][corner] > limit_px) continue;
      view.on_board.push_back(views[index].on_board[corner]);
      view.pixels.push_back(views[index].pixels[corner]);
    }
    if (view.pixels.size() >= 0.75 * errors[index].size()) {
      kept.push_back(std::move(view));
    } else {
      warnings.push_back(fmt::format(
          "{} does not fit the others, and is left out: was the board bent or moving?", view.name));
    }
  }
  return kept;
}

/// Where a board was held: how it was turned, and its middle in the camera's frame.
struct Placing {
  cv::Matx33d camera_from_board;
  cv::Vec3d middle;
};

std::vector<Placing> placings_of(const std::vector<BoardView>& views, const Solution& solution) {
  std::vector<Placing> placings;
  for (std::size_t index = 0; index < views.size(); ++index) {
    cv::Matx33d rotation;
    cv::Rodrigues(solution.rotations[index], rotation);
    const cv::Scalar middle = cv::mean(views[index].on_board);
    placings.push_back(
        {rotation, rotation * cv::Vec3d(middle.val) + cv::Vec3d(solution.translations[index])});
  }
  return placings;
}

double turn_between_deg(const Placing& first, const Placing& second) {
  return degrees(
      std::acos(std::clamp((first.camera_from_board.dot(second.camera_from_board) - 1) / 2, -1.0, 1.0)));
}

/// How many of the views say something that the others do not. Throws if they are too few.
std::size_t count_different(const std::vector<Placing>& placings) {
  constexpr double kSameTurnDeg = 5;
  constexpr double kSamePlaceShare = 0.08;  // Of the distance to the board.
  std::vector<Placing> different;
  for (const Placing& placing : placings) {
    const bool is_new = std::ranges::none_of(different, [&](const Placing& other) {
      return turn_between_deg(placing, other) < kSameTurnDeg &&
             cv::norm(placing.middle - other.middle) < kSamePlaceShare * cv::norm(other.middle);
    });
    if (is_new) different.push_back(placing);
  }
  if (different.size() < kFewestViews) {
    throw InputError(
        fmt::format("The {} views of the board are nearly the same, which cannot fix the lens: {}.",
                    placings.size(), kTiltMore));
  }
  return different.size();
}

/// The covariance of the lens's terms, with each view's pose eliminated. OpenCV's own differs between
/// versions.
cv::Mat1d covariance_of(const std::vector<BoardView>& views, const Solution& solution) {
  cv::Mat1d information(kLensTerms, kLensTerms, 0.0);
  double corners = 0;
  for (std::size_t index = 0; index < views.size(); ++index) {
    std::vector<cv::Point2f> projected;
    cv::Mat jacobian;
    cv::projectPoints(views[index].on_board, solution.rotations[index], solution.translations[index],
                      solution.matrix, solution.distortion, projected, jacobian);
    const cv::Mat by_pose = jacobian.colRange(0, kPoseTerms);
    const cv::Mat by_lens = jacobian.colRange(kPoseTerms, kPoseTerms + kLensTerms);
    cv::Mat taken_up;  // What a change of pose can mimic of each term.
    cv::solve(by_pose, by_lens, taken_up, cv::DECOMP_QR);
    const cv::Mat remainder = by_lens - by_pose * taken_up;
    information += remainder.t() * remainder;
    corners += projected.size();
  }
  cv::Mat1d covariance;
  if (cv::invert(information, covariance, cv::DECOMP_CHOLESKY) == 0) covariance = INFINITY;
  const double freedom = 2 * corners - kLensTerms - kPoseTerms * views.size();
  return cv::Mat1d(covariance * (solution.rms_px * solution.rms_px * corners / freedom));
}

Lens lens_of(const Solution& solution, cv::Size picture) {
  const cv::Mat1d& matrix = solution.matrix;
  Lens lens{picture.width, picture.height, matrix(0, 0), matrix(1, 1),
            matrix(0, 2),  matrix(1, 2),   {},           solution.rms_px};
  std::copy_n(solution.distortion.begin(), lens.distortion.size(), lens.distortion.begin());
  return lens;
}

void check_focal_length(LensCalibration& calibration) {
  const Lens& lens = calibration.lens;
  const double share =
      std::max(calibration.focal_sigma_px.x / lens.fx, calibration.focal_sigma_px.y / lens.fy);
  const bool is_centre_in_picture =
      lens.cx > 0 && lens.cx < lens.width && lens.cy > 0 && lens.cy < lens.height;
  if (!(share > 0 && share < kUselessShare) || !is_centre_in_picture) {
    throw InputError(fmt::format("These views are too much alike to fix the focal length: {}.", kTiltMore));
  }
  if (share > kLooseShare) {
    calibration.warnings.push_back(
        fmt::format("These views fix the focal length only to {:.1f}% (one sigma): take ten or more, and {}.",
                    100 * share, kTiltMore));
  }
}

/// Beyond the board's reach the distortion is only extrapolated.
void check_reach(const std::vector<BoardView>& views, LensCalibration& calibration) {
  constexpr double kLeastReach = 0.65;
  const Lens& lens = calibration.lens;
  const Vec2 middle = Vec2{lens.width - 1.0, lens.height - 1.0} / 2;
  double reach = 0;
  for (const BoardView& view : views) {
    for (const cv::Point2f pixel : view.pixels)
      reach = std::max(reach, distance({pixel.x, pixel.y}, middle) / length(middle));
  }
  const bool folds =
      std::ranges::any_of(std::array<Vec2, 4>{{{0, 0}, {2 * middle.x, 0}, {0, 2 * middle.y}, middle * 2}},
                          [&](Vec2 corner) { return !lens.to_ideal(corner); });
  if (reach < kLeastReach || folds) {
    calibration.warnings.push_back(
        fmt::format("The lens is measured only {:.0f}% of the way to the picture's corners: keep the table "
                    "within that, or add photographs with the board in each corner.",
                    100 * reach));
  }
}

}  // namespace

LensCalibration calibrate_lens(const BoardViews& found) {
  LensCalibration calibration{.warnings = found.warnings};
  std::vector<BoardView> views(std::min(found.views.size(), kMostViews));
  for (std::size_t index = 0; index < views.size(); ++index)
    views[index] = found.views[index * found.views.size() / views.size()];

  views = without_outliers(views, solve(views, found.picture), calibration.warnings);
  const Solution solution = solve(views, found.picture);
  const std::size_t different = count_different(placings_of(views, solution));
  const double most_rms_px = std::max(1.5, std::max(found.picture.width, found.picture.height) / 1000.0);
  if (solution.rms_px > most_rms_px) {
    throw InputError(
        fmt::format("No lens explains the board's corners to better than {:.1f} pixels: keep the board flat "
                    "and still, and the zoom and focus fixed.",
                    solution.rms_px));
  }

  // Views that repeat each other repeat each other's errors too.
  cv::Mat1d sigmas;
  cv::sqrt(covariance_of(views, solution).diag() * (static_cast<double>(views.size()) / different), sigmas);
  calibration.lens = lens_of(solution, found.picture);
  calibration.focal_sigma_px = {sigmas(0), sigmas(1)};
  calibration.centre_sigma_px = {sigmas(2), sigmas(3)};
  calibration.views = static_cast<int>(views.size());
  check_focal_length(calibration);
  check_reach(views, calibration);
  return calibration;
}

}  // namespace vedette
