#include <map>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/commands/commands.h"
#include "app/commands/tracking_arguments.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "app/terminal/stopping.h"
#include "calibration/gluing.h"
#include "files/game_file.h"
#include "files/gluing_file.h"
#include "model/error.h"
#include "model/whole_file.h"
#include "platform/system.h"
#include "tracker/live/camera_loop.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

/// The surest finding for each marker: in every photograph, or after two seconds of a film.
std::map<int, Gluing> watch_rows(const TrackingArguments& arguments, const Game& game) {
  constexpr double kAveragingS = 2;
  constexpr double kPatienceS = 10;  // For the table to be found.
  std::map<int, Gluing> found;
  const auto learn = [&](const PoseFrame& poses) {
    for (const Gluing& gluing : learn_gluing(game, poses.stands)) {
      Gluing& best = found.try_emplace(gluing.stand.marker, gluing).first->second;
      if (gluing.sigma_deg < best.sigma_deg) best = gluing;
    }
  };
  CameraLoop cameras(arguments.open_own_feeds(), game, false);
  Tracked last;
  WarningFilter warnings;
  std::optional<double> placed_s;
  while (!cameras.finished()) {
    for (CameraReport& report : cameras.take(1)) {
      if (!report.frame) continue;
      last = std::move(*report.frame);
      for (const std::string& warning : warnings.news(last.warnings)) warn(warning);
      if (!placed_s && last.problem.empty()) placed_s = last.poses.time_s;
      if (last.poses.is_photograph) {
        learn(last.poses);
      } else if (last.poses.time_s > placed_s.value_or(kPatienceS) + kAveragingS) {
        cameras.stop();
      }
    }
  }
  throw_if_interrupted();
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
  write_keeping_old(path, after);
  print_line(fmt::format("Wrote {}.", path.string()));
}

void calibrate_markers(const TrackingArguments& arguments, bool dry_run) {
  const Game game = load_game(arguments.game);
  catch_interrupts();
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

void add_calibrate_markers_command(CommandLine calibrating) {
  struct Arguments {
    TrackingArguments tracking;
    bool dry_run = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  CommandLine markers = calibrating.command(
      "markers", "Learn how crooked each marker is glued, from stands set against a straight edge");
  arguments->tracking.add_to(markers);
  markers.flag("--dry-run", &arguments->dry_run, "Only print what is found, and change no file")
      .on_run([arguments] { calibrate_markers(arguments->tracking, arguments->dry_run); });
}

}  // namespace vedette
