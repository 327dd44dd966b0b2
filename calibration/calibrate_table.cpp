#include "calibration/calibrate_table.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "calibration/first_camera.h"
#include "calibration/landmarks.h"
#include "model/error.h"
#include "vision/detect.h"

namespace vedette {
namespace {

constexpr const char* kNoCameraFits =
    "No camera could see the table markers where the game file puts them: check each one's id and position.";

std::size_t fewest_markers(const TableOptions& options) { return options.lens ? 3 : 4; }

bool in_a_line(std::span<const Landmark> landmarks) {
  std::vector<Vec2> points_mm;
  points_mm.reserve(landmarks.size());
  for (const Landmark& landmark : landmarks) points_mm.push_back(landmark.pose.position_mm);
  return vedette::in_a_line(points_mm);
}

std::string too_few_problem(const cv::Mat& grey, const Game& game, std::span<const Landmark> found,
                            std::size_t fewest) {
  // The smaller dictionaries of a family are the starts of the larger.
  const auto family = [](const std::string& name) {
    return name.substr(0, name[1] == 'X' ? 3 : name.size());
  };
  const std::optional<std::string> other =
      found.size() <= 1 ? dictionary_in_view(grey, {grey.cols / 100.0}) : std::nullopt;
  if (other && family(*other) != family(game.dictionary)) {
    return fmt::format(
        "The markers in view are from dictionary {}, not {}: change \"dictionary\" in the game file, or "
        "print them again.",
        *other, game.dictionary);
  }
  std::vector<int> missing;
  for (const TableMarker& marker : game.table.markers) {
    if (std::none_of(found.begin(), found.end(), [&](const Landmark& seen) { return seen.id == marker.id; }))
      missing.push_back(marker.id);
  }
  return fmt::format(
      "The camera sees {} of the {} table markers and needs {} (missing: {}): uncover them, or aim the "
      "camera at the whole table.",
      found.size(), game.table.markers.size(), fewest, fmt::join(missing, ", "));
}

/// A wide lens's model may not reach the very corners of its picture. A marker out there is no use.
std::vector<Landmark> usable_table_markers(const cv::Mat& grey, const Game& game,
                                           const Dictionary& dictionary, const TableOptions& options) {
  std::vector<Landmark> landmarks = detect_table_markers(grey, game.table, dictionary);
  if (!options.lens) return landmarks;
  const Lens& lens = *options.lens;
  std::erase_if(landmarks, [&](const Landmark& landmark) {
    const Vec2 out_px = landmark.seen.centre_px - Vec2{lens.cx, lens.cy};
    const double reach_px = (dictionary.side + 2) * landmark.seen.cell_px();
    return !lens.to_ideal(landmark.seen.centre_px + out_px * (reach_px / (length(out_px) + 1)));
  });
  return landmarks;
}

/// Table markers that miss their places were laid loosely, or else the table is not flat or the lens not its
/// model. There is no telling which, so the stands are doubted as much.
double roughness_mm(std::span<const double> table_marker_miss_mm) {
  constexpr double kMissOfAPerfectTableMm = 0.15;
  constexpr double kSigmaPerMedian = 0.85;  // For a miss in two dimensions.
  std::vector<double> misses(table_marker_miss_mm.begin(), table_marker_miss_mm.end());
  std::sort(misses.begin(), misses.end());
  return kSigmaPerMedian * std::sqrt(std::max(0.0, std::pow(misses[misses.size() / 2], 2) -
                                                       std::pow(kMissOfAPerfectTableMm, 2)));
}

Lens mirror_image(Lens lens) {
  lens.cx = lens.width - 1 - lens.cx;
  lens.distortion[3] = -lens.distortion[3];
  return lens;
}

/// Solves once for each guess at how well the table markers were laid, and keeps the likeliest: markers laid
/// to a hair fix the lens, while those laid by eye would only bend it.
Bundle likeliest_bundle(const Camera& start, std::span<const Landmark> landmarks, BundleOptions options) {
  Bundle best;
  for (const double laying_sigma_mm : {0.03, 0.15, 0.6, 2.5}) {
    options.laying_sigma_mm = laying_sigma_mm;
    Bundle bundle = adjust_bundle(start, landmarks, options);
    if (!bundle.converged) continue;
    if (best.converged && bundle.log_evidence < best.log_evidence) break;
    best = std::move(bundle);
  }
  return best;
}

void check_table_markers(const Bundle& bundle, std::span<const Landmark> landmarks, TableSummary& summary) {
  constexpr double kMisplacedMm = 6;
  constexpr double kCrookedDeg = 15;
  std::vector<int> misplaced;
  for (int i = 0; i < summary.table_markers_used; ++i) {
    const Pose& seen = bundle.poses[i];
    if (bundle.miss_mm[i] > kMisplacedMm) {
      misplaced.push_back(landmarks[i].id);
      summary.warnings.push_back(
          fmt::format("Table marker {} is {:.0f} mm from where the game file says, at ({:.0f}, {:.0f}): move "
                      "it, or correct the file.",
                      landmarks[i].id, bundle.miss_mm[i], seen.position_mm.x, seen.position_mm.y));
    } else if (std::abs(turn_deg(seen.heading_deg, landmarks[i].pose.heading_deg)) > kCrookedDeg) {
      summary.warnings.push_back(
          fmt::format("Table marker {} faces {:.0f} degrees, not {:.0f}: turn it, or correct the game file.",
                      landmarks[i].id, seen.heading_deg, landmarks[i].pose.heading_deg));
    }
  }
  if (3 * misplaced.size() > static_cast<std::size_t>(summary.table_markers_used)) {
    summary.problem = fmt::format(
        "Table markers {} are not where the game file says: check each one's id and position, and the lens "
        "file if there is one.",
        fmt::join(misplaced, ", "));
  }
}

void check_print_scale(double scale, std::string_view which, TableSummary& summary) {
  if (std::abs(scale - 1) < 0.025) return;
  summary.warnings.push_back(
      fmt::format("The {} seem {:.0f}% of the size in the game file: print them at actual size, not \"fit to "
                  "page\", or check the table's measurements.",
                  which, 100 * scale));
}

/// From markers found by general detection to the finished calibration.
TableSummary solve(const cv::Mat& grey, const Game& game, const Dictionary& dictionary,
                   const TableOptions& options, std::span<const Landmark> detected) {
  std::optional<Camera> start = first_camera(detected, options.lens, grey.cols, grey.rows);
  if (!start) return {.problem = kNoCameraFits};
  BundleOptions solving{.sigmas = options.lens ? pose_only() : pose_and_any_lens(), .laying_sigma_mm = 2};
  if (!options.lens) solving.camera_height_mm = options.camera_height_mm;
  Bundle bundle = adjust_bundle(*start, detected, solving);
  if (!bundle.converged) return {.problem = kNoCameraFits};

  FramePyramid pyramid;
  pyramid.build(grey);
  const CodeReader reader(dictionary);
  std::vector<Landmark> landmarks =
      fit_table_markers(pyramid, game.table, reader, bundle.calibration.camera, detected);
  TableSummary summary{.table_markers_used = static_cast<int>(landmarks.size())};
  solving.laying_sigma_mm = 0.5;
  bundle = adjust_bundle(*start, landmarks, solving);
  if (!bundle.converged) return {.problem = kNoCameraFits};
  bundle.calibration.print_scale = bundle.table_marker_scale;
  const std::vector<Landmark> stands = fit_stands(pyramid, game, reader, bundle.calibration);
  summary.stands_used = static_cast<int>(stands.size());
  landmarks.insert(landmarks.end(), stands.begin(), stands.end());
  bundle = likeliest_bundle(*start, landmarks, solving);
  if (!bundle.converged) return {.problem = kNoCameraFits};

  check_table_markers(bundle, landmarks, summary);
  if (!summary.problem.empty()) return {.problem = summary.problem};
  check_print_scale(bundle.table_marker_scale, "table markers", summary);
  if (stands.empty()) {
    bundle.calibration.print_scale = bundle.table_marker_scale;
  } else {
    check_print_scale(bundle.calibration.print_scale, "stands' markers", summary);
  }
  for (int i = 0; i < summary.table_markers_used; ++i) {
    bundle.calibration.table_markers.push_back({.id = landmarks[i].id, .pose = bundle.poses[i]});
  }
  bundle.calibration.roughness_mm = roughness_mm(std::span(bundle.miss_mm).first(summary.table_markers_used));
  summary.calibration = bundle.calibration;
  return summary;
}

}  // namespace

void require_same_size(const Lens& lens, const cv::Mat& picture, std::string_view what) {
  if (lens.width == picture.cols && lens.height == picture.rows) return;
  throw InputError(fmt::format(
      "The {} is for pictures of {}x{}, but these are {}x{}: make it again at this size, or leave it out.",
      what, lens.width, lens.height, picture.cols, picture.rows));
}

TableSummary calibrate_table(const cv::Mat& grey, const Game& game, const Dictionary& dictionary,
                             const TableOptions& options) {
  const std::size_t fewest = fewest_markers(options);
  if (game.table.markers.size() < fewest) {
    throw InputError(
        fmt::format("The game file lists {} table markers and calibration needs {}: add one near each corner "
                    "of the table.",
                    game.table.markers.size(), fewest));
  }
  if (options.lens) require_same_size(*options.lens, grey, "lens file");
  if (std::min(grey.cols, grey.rows) < FramePyramid::kSmallestSidePx) {
    return {.problem = fmt::format(
                "A picture of {}x{} pixels is too small to show markers: use the camera's full size.",
                grey.cols, grey.rows)};
  }

  const std::vector<Landmark> detected = usable_table_markers(grey, game, dictionary, options);
  if (detected.size() < fewest) {
    cv::Mat flipped;
    cv::flip(grey, flipped, 1);
    TableOptions mirrored = options;
    if (options.lens) mirrored.lens = mirror_image(*options.lens);
    const std::vector<Landmark> in_mirror = usable_table_markers(flipped, game, dictionary, mirrored);
    if (in_mirror.size() < fewest || in_a_line(in_mirror))
      return {.problem = too_few_problem(grey, game, detected, fewest)};
    TableSummary summary = solve(flipped, game, dictionary, mirrored, in_mirror);
    if (summary.calibration) summary.calibration->mirrored = true;
    return summary;
  }
  if (in_a_line(detected)) {
    return {.problem =
                "The table markers in view are all in a line: put one near each corner of the table, where "
                "the camera sees it."};
  }
  return solve(grey, game, dictionary, options, detected);
}

}  // namespace vedette
