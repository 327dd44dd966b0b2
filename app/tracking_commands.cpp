#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/console.h"
#include "app/tracking_arguments.h"
#include "calibration/calibrate_table.h"
#include "calibration/calibration_file.h"
#include "model/error.h"
#include "model/files.h"
#include "model/game_file.h"
#include "model/poses_json.h"
#include "vision/opencv_aruco.h"
#include "vision/source.h"

namespace vedette {
namespace {

std::unique_ptr<Source> open_with_warnings(const std::string& name) {
  return open_source(name,
                     {.on_warning = [](const std::string& warning) { warn(warning); }, .patience_s = 5});
}

void calibrate(const TrackingArguments& arguments, const std::filesystem::path& output) {
  constexpr double kPatienceS = 10;  // For a hand to move, or a camera's exposure to settle.
  const Game game = load_game(arguments.game);
  const TrackerOptions options = arguments.tracker_options();
  const Dictionary dictionary = load_dictionary(game.dictionary);
  const std::unique_ptr<Source> source = open_with_warnings(arguments.source);

  TableSummary summary;
  double next_try_s = 0;
  while (!summary.calibration) {
    const std::optional<Frame> frame = source->next();
    if (!frame || (frame->time_s > kPatienceS && !frame->is_photograph)) throw InputError(summary.problem);
    if (frame->time_s < next_try_s && !frame->is_photograph) continue;
    next_try_s = frame->time_s + 1;
    summary = calibrate_table(frame->grey, game, dictionary, {options.lens, options.camera_height_mm});
  }
  for (const std::string& warning : summary.warnings) warn(warning);
  write_file(output, calibration_text(*summary.calibration));
  const Vec3 eye_mm = summary.calibration->camera.position_mm();
  print_line(fmt::format(
      "The camera is {:.0f} mm above ({:.0f}, {:.0f}), going by {} table markers and {} stands. Wrote {}.",
      eye_mm.z, eye_mm.x, eye_mm.y, summary.table_markers_used, summary.stands_used, output.string()));
}

void print_for_people(const PoseFrame& poses, const PoseFrame& before) {
  for (const StandPose& stand : poses.stands) {
    if (std::find(before.stands.begin(), before.stands.end(), stand) != before.stands.end()) continue;
    print_line(fmt::format(
        "{:7.1f} s  marker {:3}  {}  at {:7.1f}, {:7.1f} mm  facing {:5.1f}  (±{:.2f} mm, ±{:.2f}°)",
        poses.time_s, stand.marker, state_name(stand.state), stand.pose.position_mm.x,
        stand.pose.position_mm.y, stand.pose.heading_deg, stand.sigma_mm, stand.sigma_deg));
  }
}

void track(const TrackingArguments& arguments, bool as_json) {
  Tracker tracker(load_game(arguments.game), arguments.tracker_options());
  const std::unique_ptr<Source> source = open_with_warnings(arguments.source);
  std::string problem;
  bool ever_placed = false;
  std::vector<PoseFrame> waiting;  // A file that never calibrates prints nothing but the reason.
  PoseFrame before;
  while (const std::optional<Frame> frame = source->next()) {
    const Tracked& tracked = tracker.update(*frame);
    for (const std::string& warning : tracked.warnings) warn(warning);
    if (tracked.knocked)
      tell(fmt::format("The camera moved at {:.1f} s, and has been placed again.", frame->time_s));
    ever_placed = ever_placed || tracked.problem.empty();
    const bool printing = ever_placed || source->is_live();
    if (printing && tracked.problem != problem && !tracked.problem.empty()) warn(tracked.problem);
    problem = tracked.problem;
    waiting.push_back(tracked.poses);
    if (!printing) continue;
    for (const PoseFrame& poses : waiting) {
      if (as_json) {
        print_line(track_line(poses));
      } else {
        print_for_people(poses, before);
      }
    }
    before = std::move(waiting.back());
    waiting.clear();
  }
  if (!ever_placed) throw InputError(problem);
}

}  // namespace

void add_tracking_commands(CommandLine program) {
  struct Arguments {
    TrackingArguments tracking;
    std::filesystem::path output;
    bool json = false;
  };
  const auto arguments = std::make_shared<Arguments>();

  CommandLine table = program.command("calibrate", "Measure the lens, or where the camera is")
                          .command("table", "Work out where the camera is, from the table markers");
  arguments->tracking.add_camera_to(table);
  table.required("-o,--output", &arguments->output, "The calibration file to write").on_run([arguments] {
    calibrate(arguments->tracking, arguments->output);
  });

  CommandLine tracking = program.command("track", "Print where every stand is, frame by frame");
  arguments->tracking.add_to(tracking);
  tracking.flag("--json", &arguments->json, "One line of JSON a frame").on_run([arguments] {
    track(arguments->tracking, arguments->json);
  });
}

}  // namespace vedette
