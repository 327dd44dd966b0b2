#include <algorithm>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "app/accuracy_report.h"
#include "app/console.h"
#include "app/output.h"
#include "app/tracking_arguments.h"
#include "app/tracking_commands.h"
#include "calibration/calibration_file.h"
#include "calibration/gluing.h"
#include "calibration/table/calibrate_cameras.h"
#include "model/error.h"
#include "model/files.h"
#include "model/game_file.h"
#include "model/gluing_file.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

/// For a hand to move, or a camera's exposure to settle.
constexpr double kPatienceS = 10;

std::string camera_name(std::size_t camera, std::size_t cameras) {
  return cameras == 1 ? "The camera" : fmt::format("Camera {}", camera + 1);
}

std::string of_camera(std::size_t camera, std::size_t cameras, const std::string& sentence) {
  return cameras == 1 ? sentence : fmt::format("{}: {}", camera_name(camera, cameras), sentence);
}

/// Tries once a second until every camera is calibrated.
std::vector<TableSummary> calibrate_feeds(const std::vector<Feed>& feeds, const Game& game) {
  const Dictionary dictionary = load_dictionary(game.dictionary);
  std::string problem;
  for (double next_try_s = 0;;) {
    std::vector<cv::Mat> greys;
    std::vector<TableOptions> options;
    std::optional<Frame> frame;
    for (const Feed& feed : feeds) {
      frame = feed.source->next();
      if (!frame || (frame->time_s > kPatienceS && !frame->is_photograph)) throw InputError(problem);
      greys.push_back(frame->grey);
      options.push_back({feed.options.lens, feed.options.camera_height_mm});
    }
    if (frame->time_s < next_try_s && !frame->is_photograph) continue;
    next_try_s = frame->time_s + 1;
    std::vector<TableSummary> summaries = calibrate_cameras(greys, game, dictionary, options);
    const auto failed = std::find_if(summaries.begin(), summaries.end(),
                                     [](const TableSummary& summary) { return !summary.problem.empty(); });
    if (failed == summaries.end()) return summaries;
    problem = of_camera(failed - summaries.begin(), feeds.size(), failed->problem);
  }
}

void print_survey(const Table& table, std::span<const TableCalibration> calibrations) {
  Table surveyed = table;
  for (const TableCalibration& calibration : calibrations)
    surveyed = with_surveyed(surveyed, calibration.table_markers);
  for (std::size_t i = 0; i < table.markers.size(); ++i) {
    const TableMarker& marker = surveyed.markers[i];
    if (table.markers[i].placed || !marker.placed) continue;
    print_line(fmt::format("Table marker {} is at ({:.1f}, {:.1f}), facing {:.1f}.", marker.id,
                           marker.pose.position_mm.x, marker.pose.position_mm.y, marker.pose.heading_deg));
  }
}

void calibrate(const TrackingArguments& arguments, const fs::path& output) {
  const Game game = load_game(arguments.game);
  check_output(output, arguments.game);
  const std::vector<TableSummary> summaries = calibrate_feeds(arguments.open_own_feeds(), game);
  std::vector<TableCalibration> calibrations;
  calibrations.reserve(summaries.size());
  for (const TableSummary& summary : summaries) calibrations.push_back(*summary.calibration);
  write_file(output, calibration_text(calibrations));

  print_survey(game.table, calibrations);
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    for (const std::string& warning : summaries[i].warnings) warn(of_camera(i, summaries.size(), warning));
    const Vec3 eye_mm = calibrations[i].camera.position_mm();
    print_line(fmt::format("{} is {:.0f} mm above ({:.0f}, {:.0f}), going by {} table markers and {} stands.",
                           camera_name(i, summaries.size()), eye_mm.z, eye_mm.x, eye_mm.y,
                           summaries[i].table_markers_used, summaries[i].stands_used));
  }
  print_line(fmt::format("Wrote {}.", output.string()));
  report_accuracy(game, calibrations, output);
}

/// The surest finding for each marker: in every photograph, or after two seconds of a film.
std::map<int, Gluing> watch_rows(const TrackingArguments& arguments, const Game& game) {
  constexpr double kAveragingS = 2;
  std::map<int, Gluing> found;
  const auto learn = [&](const PoseFrame& poses) {
    for (const Gluing& gluing : learn_gluing(game, poses.stands)) {
      Gluing& best = found.try_emplace(gluing.stand.marker, gluing).first->second;
      if (gluing.sigma_deg < best.sigma_deg) best = gluing;
    }
  };
  Watcher watcher(arguments.open_own_feeds(), game, false);
  Tracked last;
  std::optional<double> placed_s;
  while (!watcher.finished()) {
    for (CameraReport& report : watcher.take(1)) {
      if (!report.frame) continue;
      last = std::move(*report.frame);
      for (const std::string& warning : last.warnings) warn(warning);
      if (!placed_s && last.problem.empty()) placed_s = last.poses.time_s;
      if (last.poses.is_photograph) {
        learn(last.poses);
      } else if (last.poses.time_s > placed_s.value_or(kPatienceS) + kAveragingS) {
        watcher.stop();
      }
    }
  }
  if (!placed_s) throw InputError(last.problem);
  learn(last.poses);
  return found;
}

void print_gluing(const Game& game, const std::map<int, Gluing>& found) {
  std::vector<int> others;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) {
      if (!found.contains(stand.marker)) {
        others.push_back(stand.marker);
        continue;
      }
      const Gluing& gluing = found.at(stand.marker);
      const Vec2 shift_mm = gluing.stand.marker_offset_mm - stand.marker_offset_mm;
      print_line(fmt::format(
          "marker {:3}  turned {:+5.1f}° (±{:.1f}°)  {:+4.1f} mm right, {:+4.1f} mm forward  {}",
          stand.marker, gluing.stand.marker_turn_deg, gluing.sigma_deg, shift_mm.x, shift_mm.y, unit.name));
    }
  }
  if (!others.empty())
    print_line(fmt::format("In no row, and left as they were: {}.", fmt::join(others, ", ")));
}

void keep_gluing(const fs::path& path, std::span<const Stand> stands) {
  const std::string before = read_file(path, "game or army file");
  const std::string after = with_gluing(before, path.string(), stands);
  if (after == before) return;
  fs::path copy = path.string() + ".before";
  for (int number = 2; fs::exists(copy); ++number) copy = fmt::format("{}.before-{}", path.string(), number);
  write_file(copy, before);
  write_file(path, after);
  print_line(fmt::format("Wrote {}; {} is the file as it was.", path.string(), copy.string()));
}

void calibrate_markers(const TrackingArguments& arguments, bool dry_run) {
  const Game game = load_game(arguments.game);
  const std::map<int, Gluing> found = watch_rows(arguments, game);
  if (found.empty()) {
    throw InputError(
        "No straight row of stands is in view: set five or more side by side, with their fronts against a "
        "ruler.");
  }
  print_gluing(game, found);
  if (dry_run) return;
  std::vector<Stand> stands;
  stands.reserve(found.size());
  for (const auto& [marker, gluing] : found) stands.push_back(gluing.stand);
  keep_gluing(arguments.game, stands);
  for (const fs::path& army : game.army_files) keep_gluing(army, stands);
}

}  // namespace

void add_calibrate_commands(CommandLine program) {
  struct Arguments {
    TrackingArguments tracking;
    fs::path output;
    bool dry_run = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  CommandLine calibrating = program.command("calibrate", "Measure the lens, or where the camera is");

  CommandLine table = calibrating.command("table", "Work out where the camera is, from the table markers");
  arguments->tracking.add_camera_to(table);
  table.required("-o,--output", &arguments->output, "The calibration file to write").on_run([arguments] {
    calibrate(arguments->tracking, arguments->output);
  });

  CommandLine markers = calibrating.command(
      "markers", "Learn how crooked each marker is glued, from stands set against a straight edge");
  arguments->tracking.add_to(markers);
  markers.flag("--dry-run", &arguments->dry_run, "Only print what is found, and change no file")
      .on_run([arguments] { calibrate_markers(arguments->tracking, arguments->dry_run); });
}

}  // namespace vedette
