#include "calibration/table/calibrate_table.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "calibration/table/first_camera.h"
#include "calibration/table/landmarks.h"
#include "calibration/table/table_checks.h"
#include "model/error.h"
#include "vision/detect.h"

namespace vedette {
namespace {

constexpr const char* kNoCameraFits =
    "No camera could see the table markers where the game file puts them: check each one's id and position.";
constexpr const char* kNoSurveyFits =
    "No camera could see the table markers as they look: lay them all flat, and check their \"size_mm\".";
constexpr const char* kInALine =
    "The table markers in view are all in a line: put one near each corner of the table, where the camera "
    "sees it.";

bool is_loose(const Landmark& landmark) { return landmark.kind == Landmark::Kind::kLooseMarker; }

std::size_t fewest_markers(const TableOptions& options) { return options.lens ? 3 : 4; }

bool in_a_line(std::span<const Landmark> landmarks) {
  const bool by_pixels = std::any_of(landmarks.begin(), landmarks.end(), is_loose);
  std::vector<Vec2> points;
  points.reserve(landmarks.size());
  for (const Landmark& landmark : landmarks)
    points.push_back(by_pixels ? landmark.seen.centre_px : landmark.pose.position_mm);
  return vedette::in_a_line(points);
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
double roughness_mm(const Bundle& bundle, std::span<const Landmark> landmarks) {
  constexpr double kMissOfAPerfectTableMm = 0.15;
  constexpr double kSigmaPerMedian = 0.85;  // For a miss in two dimensions.
  std::vector<double> misses;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    if (landmarks[i].kind == Landmark::Kind::kTableMarker) misses.push_back(bundle.miss_mm[i]);
  }
  if (misses.empty()) return 0;
  std::sort(misses.begin(), misses.end());
  return kSigmaPerMedian * std::sqrt(std::max(0.0, std::pow(misses[misses.size() / 2], 2) -
                                                       std::pow(kMissOfAPerfectTableMm, 2)));
}

/// A survey's errors are smooth, so to one camera they are a shift that it cannot see.
void add_survey_doubts(const Table& table, TableCalibration& calibration) {
  constexpr double kShareOfTable = 0.00025;
  for (const int axis : {0, 1})
    calibration.doubts.emplace_back()[kCameraShift + axis] =
        kShareOfTable * std::max(table.width_mm, table.depth_mm);
}

Lens mirror_image(Lens lens) {
  lens.cx = lens.width - 1 - lens.cx;
  lens.distortion[3] = -lens.distortion[3];
  return lens;
}

/// Solves once for each guess at how well the table markers were laid, and keeps the likeliest: markers laid
/// to a hair fix the lens, while those laid by eye would only bend it.
Bundle likeliest_bundle(const Camera& start, std::span<const Landmark> landmarks, BundleOptions options) {
  // A few measured markers among loose ones cannot show how well they were laid.
  if (std::any_of(landmarks.begin(), landmarks.end(), is_loose))
    return adjust_bundle(start, landmarks, options);
  Bundle best;
  for (const double laying_sigma_mm : {0.01, 0.04, 0.15, 0.6, 2.5}) {
    options.laying_sigma_mm = laying_sigma_mm;
    Bundle bundle = adjust_bundle(start, landmarks, options);
    if (!bundle.converged) continue;
    if (best.converged && bundle.log_evidence < best.log_evidence) break;
    best = std::move(bundle);
  }
  return best;
}

/// A picture the right way round, and the table markers that general detection found in it.
struct FirstLook {
  cv::Mat grey;
  bool mirrored = false;
  TableOptions options;
  std::vector<Landmark> detected;
  std::string problem;  ///< If they are not enough.
};

FirstLook look_for_table(const cv::Mat& grey, const Game& game, const Dictionary& dictionary,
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

  const FirstLook look{grey, false, options, usable_table_markers(grey, game, dictionary, options)};
  if (look.detected.size() >= fewest) return in_a_line(look.detected) ? FirstLook{.problem = kInALine} : look;
  FirstLook mirror{.mirrored = true, .options = options};
  cv::flip(grey, mirror.grey, 1);
  if (options.lens) mirror.options.lens = mirror_image(*options.lens);
  mirror.detected = usable_table_markers(mirror.grey, game, dictionary, mirror.options);
  if (mirror.detected.size() >= fewest && !in_a_line(mirror.detected)) return mirror;
  return {.problem = too_few_problem(grey, game, look.detected, fewest)};
}

BundleOptions bundle_options(const TableOptions& options) {
  if (options.lens) return {.sigmas = pose_only()};
  return {.sigmas = pose_and_any_lens(), .camera_height_mm = options.camera_height_mm};
}

/// A camera and the table markers that it sees, in one frame.
struct Sketch {
  Camera camera;
  std::vector<Landmark> landmarks;

  MarkerMap map() const {
    MarkerMap markers;
    for (const Landmark& landmark : landmarks) markers.push_back({.id = landmark.id, .pose = landmark.pose});
    return markers;
  }
  /// Nearly every camera's pixels are square to a hair, and that helps to find its lens. A few stretch the
  /// picture by some hundredths, which is allowed for when the markers show it.
  BundleOptions with_likelier_aspect(const BundleOptions& square) const {
    constexpr double kStretchSigma = 0.03;
    constexpr double kLogOddsOfSquare = 4;
    if (square.sigmas[kAspect] == 0) return square;
    BundleOptions stretched = square;
    stretched.sigmas[kAspect] = kStretchSigma;
    if (std::abs(camera.lens.fy / camera.lens.fx - 1) > 10 * square.sigmas[kAspect]) return stretched;
    const double log_odds = adjust_bundle(camera, landmarks, stretched).log_evidence -
                            adjust_bundle(camera, landmarks, square).log_evidence;
    return log_odds > kLogOddsOfSquare ? stretched : square;
  }
  bool adjust(const BundleOptions& options) {
    const Bundle bundle = adjust_bundle(camera, landmarks, with_likelier_aspect(options));
    for (std::size_t i = 0; i < landmarks.size(); ++i) landmarks[i].pose = bundle.poses[i];
    camera = bundle.calibration.camera;
    return bundle.converged;
  }
};

/// Works out where the markers lie from their shapes and sizes, whatever the game file says of their places.
std::optional<Sketch> survey(const FirstLook& look, const FramePyramid& pyramid, Table table,
                             const CodeReader& reader) {
  const std::optional<Camera> start =
      first_camera_by_shapes(look.detected, look.options.lens, look.grey.cols, look.grey.rows);
  if (!start) return std::nullopt;
  Sketch sketch{*start, look.detected};
  for (Landmark& landmark : sketch.landmarks) {
    landmark.kind = Landmark::Kind::kLooseMarker;
    landmark.pose = square_of(*start, landmark.seen, landmark.z_mm).value().pose;
  }
  for (TableMarker& marker : table.markers) marker.placed = false;
  sketch.landmarks = fit_table_markers(pyramid, table, reader, sketch.camera, sketch.landmarks);
  if (!sketch.adjust(bundle_options(look.options))) return std::nullopt;
  return sketch;
}

/// Moves a survey into the table's frame. Markers that have positions take them, if there are enough to say
/// where the table is.
void lay_on_table(Sketch& sketch, const Table& table) {
  const Similarity table_from_sketch = table_from_map(sketch.map(), table);
  sketch.camera = table_from_sketch * sketch.camera;
  const auto is_placed = [&](const Landmark& landmark) {
    return find_marker(table.markers, landmark.id)->placed;
  };
  const bool pinned = std::count_if(sketch.landmarks.begin(), sketch.landmarks.end(), is_placed) >= 2;
  for (Landmark& landmark : sketch.landmarks) {
    landmark.pose = table_from_sketch * landmark.pose;
    if (!pinned || !is_placed(landmark)) continue;
    landmark.kind = Landmark::Kind::kTableMarker;
    landmark.pose = find_marker(table.markers, landmark.id)->pose;
  }
}

/// Where to start from, with the table markers' patterns fitted.
std::optional<Sketch> sketch_table(const FirstLook& look, const FramePyramid& pyramid, const Table& table,
                                   const CodeReader& reader) {
  if (std::any_of(look.detected.begin(), look.detected.end(), is_loose)) {
    std::optional<Sketch> sketch = survey(look, pyramid, table, reader);
    if (sketch) lay_on_table(*sketch, table);
    return sketch;
  }
  const std::optional<Camera> start =
      first_camera(look.detected, look.options.lens, look.grey.cols, look.grey.rows);
  if (!start) return std::nullopt;
  BundleOptions solving = bundle_options(look.options);
  solving.laying_sigma_mm = 2;
  const Bundle bundle = adjust_bundle(*start, look.detected, solving);
  if (!bundle.converged) return std::nullopt;
  return Sketch{*start, fit_table_markers(pyramid, table, reader, bundle.calibration.camera, look.detected)};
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
  const FirstLook look = look_for_table(grey, game, dictionary, options);
  if (!look.problem.empty()) return {.problem = look.problem};
  FramePyramid pyramid;
  pyramid.build(look.grey);
  const CodeReader reader(dictionary);
  const char* no_camera_fits = needs_survey(game.table) ? kNoSurveyFits : kNoCameraFits;
  std::optional<Sketch> sketch = sketch_table(look, pyramid, game.table, reader);
  if (!sketch) return {.problem = no_camera_fits};

  std::vector<Landmark>& landmarks = sketch->landmarks;
  BundleOptions solving = bundle_options(look.options);
  solving.known_length = game.table.known_length;
  solving = sketch->with_likelier_aspect(solving);
  Bundle bundle = adjust_bundle(sketch->camera, landmarks, solving);
  if (!bundle.converged) return {.problem = no_camera_fits};
  bundle.calibration.print_scale = bundle.table_marker_scale;
  const std::vector<Landmark> stands = fit_stands(pyramid, game, reader, bundle.calibration);
  TableSummary summary{.table_markers_used = static_cast<int>(landmarks.size()),
                       .stands_used = static_cast<int>(stands.size())};
  landmarks.insert(landmarks.end(), stands.begin(), stands.end());
  bundle = likeliest_bundle(sketch->camera, landmarks, solving);
  if (!bundle.converged) return {.problem = no_camera_fits};

  check_table(game.table, bundle, landmarks, summary);
  if (!summary.problem.empty()) return {.problem = summary.problem};
  TableCalibration& calibration = summary.calibration.emplace(bundle.calibration);
  if (stands.empty()) calibration.print_scale = bundle.table_marker_scale;
  for (int i = 0; i < summary.table_markers_used; ++i)
    calibration.table_markers.push_back({.id = landmarks[i].id, .pose = bundle.poses[i]});
  calibration.roughness_mm = roughness_mm(bundle, landmarks);
  if (options.surveyed) add_survey_doubts(game.table, calibration);
  calibration.mirrored = look.mirrored;
  return summary;
}

MarkerSurvey survey_markers(const cv::Mat& grey, const Game& game, const Dictionary& dictionary,
                            const TableOptions& options) {
  const FirstLook look = look_for_table(grey, game, dictionary, options);
  if (!look.problem.empty()) return {.problem = look.problem};
  FramePyramid pyramid;
  pyramid.build(look.grey);
  const std::optional<Sketch> sketch = survey(look, pyramid, game.table, CodeReader(dictionary));
  return sketch ? MarkerSurvey{sketch->map()} : MarkerSurvey{.problem = kNoSurveyFits};
}

}  // namespace vedette
