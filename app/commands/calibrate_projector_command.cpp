#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/commands/tracking_arguments.h"
#include "app/display/overlay_link.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "app/terminal/stopping.h"
#include "calibration/projector/calibrate_projector.h"
#include "files/ground_file.h"
#include "files/projector_file.h"
#include "files/typed_sizes.h"
#include "model/error.h"
#include "platform/system.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

struct ProjectorArguments {
  TrackingArguments tracking;
  fs::path output;
  std::string name;
  std::string publish{kDefaultStateEndpoint};
  std::string commands;
  std::string height;
  std::string throw_ratio;
  double wait_s = 30;
};

ProjectorHints hints_of(const ProjectorArguments& arguments) {
  ProjectorHints hints;
  if (!arguments.height.empty())
    hints.height_mm = typed_length_mm(arguments.height, "--projector-height", 200, 20000);
  if (!arguments.throw_ratio.empty()) hints.throw_ratio = typed_throw_ratio(arguments.throw_ratio);
  return hints;
}

Feed open_camera(const TrackingArguments& arguments) {
  std::error_code ignored;
  if (fs::is_regular_file(arguments.source, ignored) || fs::is_directory(arguments.source, ignored)) {
    throw InputError(
        fmt::format("{} cannot watch the projector's patterns as they are shown: give a camera or a stream.",
                    arguments.source));
  }
  std::vector<Feed> feeds = arguments.open_own_feeds();
  if (feeds.size() > 1)
    throw InputError("A projector is calibrated by one camera: give the one that sees most of its picture.");
  return std::move(feeds.front());
}

Frame next_frame(Source& source) {
  std::optional<Frame> frame = source.next();
  throw_if_interrupted();
  if (!frame)
    throw InputError("The camera stopped before the end: check its cable or network, and try again.");
  return std::move(*frame);
}

/// While every projector is dark. A saved calibration is watched for some frames, in case the camera has
/// moved.
TableCalibration place_camera(Feed& feed, const Game& game, OverlayLink& link) {
  constexpr int kSteadyFrames = 6;
  constexpr double kPatienceS = 10;
  Tracker tracker(game, feed.options);
  WarningFilter warnings;
  std::optional<double> started_s;
  for (int steady = 0; steady < kSteadyFrames;) {
    link.show({});
    const Frame frame = next_frame(*feed.source);
    started_s = started_s.value_or(frame.time_s);
    const Tracked& tracked = tracker.update(frame);
    for (const std::string& warning : warnings.news(tracked.warnings)) warn(warning);
    steady = tracked.problem.empty() && tracker.calibration() ? steady + 1 : 0;
    if (steady == 0 && frame.time_s > *started_s + kPatienceS) throw InputError(tracked.problem);
  }
  return *tracker.calibration();
}

/// What the overlay outlines afterwards, for the players to check by.
Drawing table_to_check(const Game& game, const TableCalibration& camera) {
  Drawing drawing{
      .table_mm = {game.table.width_mm, game.table.depth_mm}, .terrain = game.terrain, .ground = game.ground};
  for (const TableMarker& marker : markers_as_found(game.table, camera.table_markers)) {
    const std::array<Vec2, 4> corners =
        corners_mm({.width_mm = marker.size_mm, .depth_mm = marker.size_mm}, marker.pose);
    drawing.markers.emplace_back(corners.begin(), corners.end());
  }
  return drawing;
}

/// The calibration is worth having even if this fails.
void add_dots_to_ground(const TrackingArguments& tracking, const Game& game,
                        std::span<const GroundPoint> points) {
  const std::filesystem::path path = tracking.ground.empty() ? ground_path(game) : tracking.ground;
  try {
    if (!points.empty() && add_to_ground_file(path, *game.ground, points))
      print_line(fmt::format("{} now has what the dots showed of its unsure parts.", path.string()));
  } catch (const InputError& error) {
    warn(error.what());
  }
}

void calibrate_overlay(const ProjectorArguments& arguments) {
  const Game game = arguments.tracking.read_game();
  const ProjectorHints hints = hints_of(arguments);
  arguments.tracking.check_export_to(arguments.output);
  catch_interrupts();
  OverlayLink link(arguments.publish, arguments.commands, arguments.wait_s);
  Feed feed = open_camera(arguments.tracking);
  link.choose(arguments.name);
  tell("Showing dots for about ten seconds. Keep hands off the table.");

  const TableCalibration camera = place_camera(feed, game, link);
  const ProjectorSummary summary = calibrate_projector(
      game, camera, hints,
      {.show = [&](const DotPattern& pattern, double /*progress*/) { return link.show(pattern); },
       .next_frame = [&] { return next_frame(*feed.source); }});
  if (!summary.projector) throw InputError(summary.problem);

  for (const std::string& warning : summary.warnings) warn(warning);
  print_line(summary.verdict);
  const std::string problem = link.hand_over(*summary.projector, table_to_check(game, camera));
  add_dots_to_ground(arguments.tracking, game, summary.ground_points);
  if (!arguments.output.empty()) {
    write_output(arguments.output, projector_text(*summary.projector), "projector");
    print_line(fmt::format("Wrote {}.", arguments.output.string()));
  }
  if (problem.empty())
    return print_line("The overlay is using it, and will remember it. Start the game with `vedette run`.");
  const std::string unkept = "The overlay will not remember this calibration. " + problem;
  if (arguments.output.empty()) throw InputError(unkept);
  warn(fmt::format("{} Start it with --projector {}.", unkept, arguments.output.string()));
}

}  // namespace

void add_calibrate_projector_command(CommandLine calibrating) {
  const auto arguments = std::make_shared<ProjectorArguments>();
  CommandLine command =
      calibrating.command("projector", "Work out where the projector's pixels land, with `overlay` running");
  arguments->tracking.add_to(command);
  command.optional("-o,--output", &arguments->output, "A copy of the result; the overlay keeps its own")
      .optional("--name", &arguments->name, "Which overlay to calibrate, if there are several")
      .optional("--projector-height", &arguments->height,
                "From the cloth up to its lens, like 1.8m; helps on hills")
      .optional("--throw-ratio", &arguments->throw_ratio,
                "Its distance over its picture's width; helps on hills")
      .optional("--publish", &arguments->publish,
                "Where the overlay is following (" + arguments->publish + ")")
      .optional("--commands", &arguments->commands, "Where it answers; by default any free port")
      .optional("--wait", &arguments->wait_s, "How many seconds to wait for it (30)")
      .on_run([arguments] { calibrate_overlay(*arguments); });
}

}  // namespace vedette
