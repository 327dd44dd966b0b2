#include "tracker/checkup.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "calibration/planning/expected_error.h"
#include "calibration/table/marker_map.h"
#include "model/error.h"
#include "model/stand_list.h"
#include "tracker/tracker.h"
#include "tracker/unread.h"
#include "vision/detect.h"
#include "vision/dictionary_family.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

/// Where a figure starts to matter. At `problem` the tracker misses stands in the graded scenes of
/// `planning_benchmark doctor`. The figure may get worse either by rising or by falling.
struct Thresholds {
  double warning = 0;
  double problem = 0;

  Severity operator()(double figure) const {
    const auto is_past = [&](double threshold) { return (figure - threshold) * (problem - warning) > 0; };
    return is_past(problem) ? Severity::kProblem : is_past(warning) ? Severity::kWarning : Severity::kGood;
  }
};

constexpr Thresholds kBlurCells{0.5, 0.6};
constexpr Thresholds kPaper{0.35, 0.08};  // The warning leaves room for the players' shadows.
constexpr Thresholds kBurnt{0.3, 0.48};
constexpr Thresholds kInk{0.3, 0.42};
constexpr Thresholds kNoise{0.12, 0.2};

Diagnosis diagnose_focus(double blur_px, double cell_px) {
  constexpr double kSharpPx = 0.9;  // If this is too much, the markers are too small.
  const Severity severity = blur_px > kSharpPx ? kBlurCells(blur_px / cell_px) : Severity::kGood;
  if (severity == Severity::kGood)
    return {"focus", severity, fmt::format("Sharp enough, with edges blurred by {:.1f} pixels.", blur_px)};
  return {
      "focus", severity,
      fmt::format(
          "Edges are blurred by {:.2f} pixels, and these markers need under {:.2f}: focus the camera on the "
          "cloth, wipe its lens, and steady its mount.",
          blur_px, std::max(kSharpPx, kBlurCells.warning * cell_px))};
}

/// Blur may have wiped out the stands' markers, and left only the table's to judge by.
Diagnosis diagnose_focus_with_no_game(const PictureQuality& quality, int cells, int width_px) {
  constexpr double kSoftPx = 1.35;    // At 1080p: too much for 16 mm markers on a 6x4 ft table.
  constexpr double kCloseUpPx = 100;  // The fit samples a larger marker too coarsely to show its blur.
  const double enlargement = std::max(1.0, width_px / 1920.0);
  Diagnosis focus = diagnose_focus(quality.blur_px, quality.marker_px / cells);
  if (focus.severity != Severity::kGood || quality.blur_px < kSoftPx * enlargement ||
      quality.marker_px > kCloseUpPx * enlargement)
    return focus;
  return {
      "focus", Severity::kWarning,
      fmt::format(
          "Edges are blurred by {:.1f} pixels, which would hide markers under {:.0f} pixels wide: focus the "
          "camera on the cloth, wipe its lens, and steady its mount.",
          quality.blur_px, quality.blur_px / kBlurCells.problem * cells)};
}

void diagnose_light(const PictureQuality& quality, std::vector<Diagnosis>& diagnoses) {
  const std::size_t before = diagnoses.size();
  const auto add = [&](const char* topic, Severity severity, const std::string& text) {
    if (severity != Severity::kGood) diagnoses.push_back({topic, severity, text});
  };
  add("exposure", kPaper(quality.paper),
      fmt::format("The light is dim, and the darkest markers' paper is only {:.0f}% of full white: put more "
                  "lights on, spread evenly over the table.",
                  100 * quality.paper));
  add("exposure", kBurnt(quality.burnt),
      "The markers' white is burnt out, and eats into their black: dim the lights, use a paler cloth, or "
      "turn "
      "down the camera's exposure.");
  add("glare", kInk(quality.ink),
      fmt::format("Some markers shine, and their black is {:.0f}% as bright as their white: move the lamp to "
                  "one side, or give them a coat of matt varnish.",
                  100 * quality.ink));
  add("noise", kNoise(quality.noise),
      "The picture is grainy, so facings will waver: put more lights on, and turn down the camera's gain and "
      "sharpening.");
  if (diagnoses.size() == before)
    diagnoses.push_back(
        {"exposure", Severity::kGood, "The markers are well lit, with little glare or grain."});
}

Diagnosis diagnose_no_markers(const cv::Mat& grey) {
  if (const std::string light = light_problem(grey); !light.empty())
    return {"exposure", Severity::kProblem, light};
  return {"markers", Severity::kProblem,
          "No marker can be read, so focus and light cannot be judged: lay some in view, and if they are "
          "there, focus the camera or bring it closer."};
}

Severity severity_of_size(double marker_px, int cells) {
  if (marker_px < kFewestMarkerPx * cells / 6) return Severity::kProblem;
  return std::round(marker_px) < kAmpleMarkerPx * cells / 6 ? Severity::kWarning : Severity::kGood;
}

Diagnosis diagnose_size_as_seen(const PictureQuality& quality, int cells) {
  const Severity severity = severity_of_size(quality.marker_px, cells);
  const std::string seen = fmt::format("The smaller of the {} markers in view are {:.0f} pixels wide",
                                       quality.markers, quality.marker_px);
  if (severity == Severity::kGood) return {"marker size", severity, seen + "."};
  return {"marker size", severity,
          fmt::format(
              "{}, and {:.0f} are wanted: lower the camera, use one with more pixels, or print them larger.",
              seen, std::ceil(kAmpleMarkerPx * cells / 6))};
}

Diagnosis diagnose_size_at_worst(const Coverage& coverage, int cells) {
  if (!coverage.size_advice.empty())
    return {"marker size", severity_of_size(coverage.marker_px, cells), coverage.size_advice};
  return {"marker size", Severity::kGood,
          fmt::format("The smallest marker, of {:g} mm, is {:.0f} pixels wide {}.", coverage.marker_mm,
                      coverage.marker_px, coverage.place)};
}

Diagnosis diagnose_table_markers(const Table& table, const TableCalibration& calibration) {
  std::vector<int> missing;
  for (const TableMarker& marker : table.markers) {
    if (find_marker(calibration.table_markers, marker.id) == nullptr) missing.push_back(marker.id);
  }
  if (missing.empty())
    return {"table", Severity::kGood, fmt::format("All {} table markers are in view.", table.markers.size())};
  return {"table", Severity::kWarning,
          fmt::format("The camera sees {} of the {} table markers (missing: {}): uncover them, or aim it at "
                      "the whole table.",
                      table.markers.size() - missing.size(), table.markers.size(), fmt::join(missing, ", "))};
}

/// The stands of a unit that should be in view at the start. Of its models, that is whichever one is.
std::vector<Stand> stands_to_see(const Unit& unit, const PoseFrame& poses) {
  if (unit.hidden || unit.reserve || unit.arrives_turn > 1 || unit.figures == 0) return {};
  const auto shown = std::ranges::find_if(unit.stands, [&](const Stand& stand) {
    return stand.model >= 0 && find_stand(poses.stands, stand.marker) != nullptr;
  });
  const int model = shown == unit.stands.end() ? 0 : shown->model;
  std::vector<Stand> stands = unit.stands;
  std::erase_if(stands, [&](const Stand& stand) { return !stand.goes_with(model); });
  return stands;
}

Diagnosis diagnose_stands(const Game& game, const PoseFrame& poses, const CameraPicture& picture) {
  constexpr std::size_t kMostNamed = 12;
  std::vector<UnreadStand> unread;
  std::vector<std::string> markers;
  std::size_t expected = 0;
  for (std::size_t unit = 0; unit < game.units.size(); ++unit) {
    for (const Stand& stand : stands_to_see(game.units[unit], poses)) {
      ++expected;
      if (find_stand(poses.stands, stand.marker) != nullptr) continue;
      unread.push_back({unit, stand});
      if (markers.size() < kMostNamed) markers.push_back(std::to_string(stand.marker));
    }
  }
  if (unread.empty()) return {"stands", Severity::kGood, fmt::format("All {} stands are in view.", expected)};
  if (unread.size() > kMostNamed) markers.emplace_back("and more");
  const UnreadCause cause = likeliest_cause(unread, game, {&picture, 1});
  // Stands may be in their boxes yet, but a picture that loses most of them will not do for a game.
  const bool is_hopeless = cause != UnreadCause::kAbsent && 2 * unread.size() > expected;
  return {"stands", is_hopeless ? Severity::kProblem : Severity::kWarning,
          fmt::format("{} (Missing: {}.)", unread_sentence(unread, expected, game, cause),
                      fmt::join(markers, ", "))};
}

/// Table markers that are surveyed have only their printed size to give the scale.
void diagnose_scale(const Table& table, std::vector<Diagnosis>& diagnoses) {
  if (!has_unmeasured_scale(table)) return;
  diagnoses.push_back(
      {"scale", Severity::kWarning,
       "Every range rests on the printer, which often shrinks a page by 3 to 6%: tape the distance "
       "between two table markers, or the ruler printed with them, and enter it in the guide (in "
       "the game file, as the table's \"known_length\" or \"ruler_mm\")."});
}

/// What `calibrate table` would say, but for the size of the markers.
void diagnose_accuracy(const ErrorMap& error, const Coverage& coverage, std::vector<Diagnosis>& diagnoses) {
  if (!coverage.view_advice.empty()) diagnoses.push_back({"table", Severity::kWarning, coverage.view_advice});
  diagnoses.push_back({"accuracy", Severity::kNote, error.verdict});
  for (const std::string& advice : error.advice) {
    if (advice != coverage.view_advice && advice != coverage.size_advice)
      diagnoses.push_back({"accuracy", Severity::kNote, advice});
  }
}

cv::Mat in_a_mirror(const cv::Mat& grey) {
  cv::Mat flipped;
  cv::flip(grey, flipped, 1);
  return flipped;
}

/// Needs no camera, and so serves when the table cannot be found.
Checkup check_markers_in_view(const cv::Mat& grey, const Dictionary& dictionary) {
  const std::optional<PictureQuality> quality = measure_quality(grey, dictionary);
  if (!quality) return {.diagnoses = {diagnose_no_markers(grey)}};
  const int cells = dictionary.side + 2;
  Checkup checkup{
      quality,
      {diagnose_size_as_seen(*quality, cells), diagnose_focus_with_no_game(*quality, cells, grey.cols)}};
  diagnose_light(*quality, checkup.diagnoses);
  return checkup;
}

}  // namespace

Checkup check_picture(const cv::Mat& grey) {
  for (const cv::Mat& picture : {grey, in_a_mirror(grey)}) {
    if (const std::optional<std::string> name = dictionary_in_view(picture, {grey.cols / 190.0}))
      return check_markers_in_view(picture, load_dictionary(largest_of_family(*name)));
  }
  return {.diagnoses = {diagnose_no_markers(grey)}};
}

Checkup check_picture(const cv::Mat& grey, const Game& game, const std::optional<Lens>& lens) {
  const Dictionary dictionary = load_dictionary(game.dictionary);
  Tracker tracker(game, {.lens = lens});
  Tracked tracked;
  try {
    tracked = tracker.update({.grey = grey, .is_photograph = true});
  } catch (const InputError& error) {
    tracked.problem = error.what();
  }
  const std::optional<TableCalibration>& calibration = tracker.calibration();
  if (!calibration) {
    Checkup checkup = check_markers_in_view(grey, dictionary);
    if (checkup.diagnoses.front().text != tracked.problem)
      checkup.diagnoses.insert(checkup.diagnoses.begin(), {"table", Severity::kProblem, tracked.problem});
    return checkup;
  }

  Checkup checkup{measure_quality(calibration->mirrored ? in_a_mirror(grey) : grey, dictionary)};
  std::vector<Diagnosis>& diagnoses = checkup.diagnoses;
  diagnoses.push_back(diagnose_table_markers(game.table, *calibration));
  diagnose_scale(game.table, diagnoses);
  diagnoses.push_back(diagnose_stands(game, tracked.poses,
                                      {{.grey = grey}, std::make_shared<TableCalibration>(*calibration)}));
  for (const std::string& warning : sentences_of(tracked.warnings))
    diagnoses.push_back({"markers", Severity::kWarning, warning});
  const Coverage coverage = coverage_of(game, {&*calibration, 1});
  const int cells = dictionary.side + 2;
  if (coverage.seen_share > 0) diagnoses.push_back(diagnose_size_at_worst(coverage, cells));
  if (checkup.quality && coverage.seen_share > 0) {
    diagnoses.push_back(diagnose_focus(checkup.quality->blur_px, coverage.marker_px / cells));
    diagnose_light(*checkup.quality, diagnoses);
  }
  diagnose_accuracy(expected_error(game, {&*calibration, 1}), coverage, diagnoses);
  return checkup;
}

}  // namespace vedette
