#include "calibration/table/calibrate_table.h"

#include <algorithm>

#include <fmt/format.h>

#include "calibration/table/landmarks.h"
#include "calibration/table/sketch.h"
#include "calibration/table/table_checks.h"
#include "model/error.h"
#include "model/statistics.h"

namespace vedette {
namespace {

constexpr const char* kNoCameraFits =
    "No camera could see the table markers where the game file puts them: check each one's id and position.";
constexpr const char* kNoSurveyFits =
    "No camera could see the table markers as they look: lay them all flat, and check their \"size_mm\".";

/// Table markers that miss their places were laid loosely, or else the table is not flat or the lens not its
/// model. There is no telling which, so the stands are doubted as much.
double roughness_mm(const Bundle& bundle, std::span<const Landmark> landmarks) {
  constexpr double kMissOfAPerfectTableMm = 0.15;
  constexpr double kSigmaPerMedian = 0.85;  // For a miss in two dimensions.
  std::vector<double> misses;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    if (landmarks[i].kind == Landmark::Kind::kTableMarker) misses.push_back(bundle.miss_mm[i]);
  }
  return kSigmaPerMedian *
         std::sqrt(std::max(0.0, std::pow(median_of(misses), 2) - std::pow(kMissOfAPerfectTableMm, 2)));
}

/// A survey's errors are smooth, so to one camera they are a shift that it cannot see.
void add_survey_doubts(const Table& table, TableCalibration& calibration) {
  constexpr double kShareOfTable = 0.00025;
  for (const int axis : {0, 1})
    calibration.doubts.emplace_back()[kCameraShift + axis] =
        kShareOfTable * std::max(table.width_mm, table.depth_mm);
}

/// Solves once for each guess at how well the table markers were laid, and keeps the likeliest in `options`:
/// markers laid to a hair fix the lens, while those laid by eye would only bend it.
Bundle with_likeliest_laying(const Camera& start, std::span<const Landmark> landmarks,
                             BundleOptions& options) {
  // A few measured markers among loose ones cannot show how well they were laid.
  if (any_is_loose(landmarks)) return adjust_bundle(start, landmarks, options);
  Bundle best;
  BundleOptions tried = options;
  for (const double laying_sigma_mm : {0.01, 0.04, 0.15, 0.6, 2.5}) {
    tried.laying_sigma_mm = laying_sigma_mm;
    Bundle bundle = adjust_bundle(start, landmarks, tried);
    if (!bundle.converged) continue;
    if (best.converged && bundle.log_evidence < best.log_evidence) break;
    best = std::move(bundle);
    options = tried;
  }
  return best;
}

/// Stands on flat-topped hills tell the camera's height, but only as well as the hills' were typed. Those are
/// believed unless the rest of the picture is against them, and the doubt of every height never rests on
/// them.
Bundle likeliest_bundle(const Camera& start, std::span<const Landmark> landmarks, BundleOptions options) {
  constexpr double kRaisedMm = 15;
  constexpr double kLogOddsOfMeasured = 1;
  constexpr double kGuessedSigma = 0.35;
  Bundle measured = with_likeliest_laying(start, landmarks, options);
  const auto is_raised = [](const Landmark& landmark) { return landmark.z_mm > kRaisedMm; };
  if (!measured.converged || std::ranges::none_of(landmarks, is_raised)) return measured;
  options.hill_sigma = kGuessedSigma;
  Bundle guessed = adjust_bundle(start, landmarks, options);
  if (!guessed.converged) return measured;
  measured.calibration.height_sigma = CalibrationError(guessed.calibration).height_sigma();
  return guessed.log_evidence > measured.log_evidence + kLogOddsOfMeasured ? guessed : measured;
}

/// With its table markers at the size that the printed ruler says.
Game as_printed(Game game) {
  for (TableMarker& marker : game.table.markers) marker.size_mm *= printed_scale(game.table);
  return game;
}

TableSummary solve_table(const cv::Mat& grey, const Game& game, const Dictionary& dictionary,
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
  solving = sketch->with_likelier_aspect(sketch->with_likelier_focal(solving, options.focal));
  Bundle bundle = adjust_bundle(sketch->camera, landmarks, solving);
  if (!bundle.converged) return {.problem = no_camera_fits};
  const std::vector<StandFit> fits = fit_stands(pyramid, game, reader, bundle.calibration.camera);
  TableSummary summary{.warnings = look.warnings,
                       .table_markers_used = static_cast<int>(landmarks.size()),
                       .table_markers = landmarks};
  // Which stands are level is judged through the camera, and that is better once they have helped to solve
  // it.
  StandPlacer placer(game);
  // Where they are on a measured ground is judged through it too.
  constexpr double kScannedHillSigma = 0.025;
  if (game.ground) solving.hill_sigma = kScannedHillSigma;
  const int more_rounds = game.ground ? 2 : 1;
  for (int rounds_left = look.options.lens || fits.empty() ? 0 : more_rounds; rounds_left >= 0;
       --rounds_left) {
    placer = StandPlacer(game);
    placer.start_again(printed_scale(game.table) * bundle.table_marker_scale);
    const std::vector<Landmark> stands =
        level_stands(fits, bundle.calibration.camera, reader.side() + 2, placer);
    summary.stands_used = static_cast<int>(stands.size());
    landmarks.resize(summary.table_markers_used);
    landmarks.insert(landmarks.end(), stands.begin(), stands.end());
    bundle = rounds_left > 0 ? adjust_bundle(sketch->camera, landmarks, solving)
             : game.ground   ? with_likeliest_laying(sketch->camera, landmarks, solving)
                             : likeliest_bundle(sketch->camera, landmarks, solving);
    if (!bundle.converged) return {.problem = no_camera_fits};
  }

  check_table(game.table, bundle, landmarks, summary);
  if (!summary.problem.empty()) return {.problem = summary.problem};
  TableCalibration& calibration = summary.calibration.emplace(bundle.calibration);
  calibration.print_scale = printed_scale(game.table) * bundle.table_marker_scale;
  calibration.scale_sigma = std::max(scale_sigma_of(game.table, bundle), options.surveyed.value_or(0));
  summary.size_warnings = placer.size_warnings();
  for (int i = 0; i < summary.table_markers_used; ++i)
    calibration.table_markers.push_back({.id = landmarks[i].id, .pose = bundle.poses[i]});
  calibration.roughness_mm = roughness_mm(bundle, landmarks);
  if (options.surveyed) add_survey_doubts(game.table, calibration);
  calibration.mirrored = look.mirrored;
  return summary;
}

}  // namespace

void require_same_size(const Lens& lens, const cv::Mat& picture, std::string_view what) {
  if (lens.width == picture.cols && lens.height == picture.rows) return;
  throw InputError(fmt::format(
      "The {} is for pictures of {}x{}, but these are {}x{}: make it again at this size, or leave it out.",
      what, lens.width, lens.height, picture.cols, picture.rows));
}

TableSummary calibrate_table(const cv::Mat& grey, const Game& typed, const Dictionary& dictionary,
                             const TableOptions& options) {
  constexpr double kSigmas = 3;
  constexpr double kSlack = 0.08;
  const Game game = as_printed(typed);
  if (!options.camera_height_mm || options.lens) return solve_table(grey, game, dictionary, options);

  // A height may have been measured from the floor, or given in another unit.
  TableSummary blind = solve_table(grey, game, dictionary, {.surveyed = options.surveyed});
  if (!blind.calibration) return solve_table(grey, game, dictionary, options);
  const double seen_mm = blind.calibration->camera.position_mm().z;
  const double ratio = *options.camera_height_mm / seen_mm;
  Lens implied = blind.calibration->camera.lens;
  implied.fx *= ratio;
  if (is_a_real_lens(implied) &&
      std::abs(std::log(ratio)) < kSigmas * CalibrationError(*blind.calibration).height_sigma() + kSlack)
    return solve_table(grey, game, dictionary, options);
  blind.warnings.push_back(
      {fmt::format("The camera cannot be {:.0f} mm up, for the picture puts it at about {:.0f}, so that "
                   "height is not used: "
                   "measure from the cloth to the lens, not from the floor, and mind the unit.",
                   *options.camera_height_mm, 50 * std::round(seen_mm / 50))});
  return blind;
}

MarkerSurvey survey_markers(const cv::Mat& grey, const Game& typed, const Dictionary& dictionary,
                            const TableOptions& options) {
  const Game game = as_printed(typed);
  const FirstLook look = look_for_table(grey, game, dictionary, options);
  if (!look.problem.empty()) return {.problem = look.problem};
  FramePyramid pyramid;
  pyramid.build(look.grey);
  const std::optional<Sketch> sketch = survey(look, pyramid, game.table, CodeReader(dictionary));
  return sketch ? MarkerSurvey{sketch->map()} : MarkerSurvey{.problem = kNoSurveyFits};
}

}  // namespace vedette
