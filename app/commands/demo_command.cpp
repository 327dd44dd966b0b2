#include <algorithm>
#include <fstream>
#include <memory>
#include <random>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "app/commands/commands.h"
#include "app/live/demo_camera.h"
#include "app/live/live_game.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "app/terminal/stopping.h"
#include "calibration/calibration_file.h"
#include "files/game_file.h"
#include "model/error.h"
#include "model/whole_file.h"
#include "overlay/paint/picture.h"
#include "platform/system.h"
#include "report/exports/html_report.h"
#include "report/photos/lit_table.h"
#include "sim/demo_battle.h"
#include "store/entries.h"
#include "vision/opencv_aruco.h"
#include "wire/drawing_json.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecordingName = "game.vedette";

/// Whether the file is there and holds anything but an earlier demo.
bool is_users_own(const fs::path& recording) {
  std::error_code ignored;
  if (!fs::exists(recording, ignored)) return false;
  try {
    const std::vector<Entry> entries = load_recording(recording);
    return std::any_of(entries.begin(), entries.end(), [](const Entry& entry) {
      return entry.kind == EntryKind::kSitting && !parse_entry(entry).boolean_or("demo", false);
    });
  } catch (const InputError&) {
    return true;
  }
}

bool can_write_in(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  const fs::path trial = folder / ".trial";
  const bool can = std::ofstream(trial).is_open();
  fs::remove(trial, ignored);
  return can;
}

/// Here if it can be. An installed program may well be started in a folder that is not the user's.
fs::path usual_folder() {
  const fs::path name = "vedette-demo";
  for (const fs::path& folder : {name, documents_folder() / name}) {
    if (can_write_in(folder)) return folder;
  }
  return fs::temp_directory_path() / fmt::format("{}-{:08x}", name.string(), std::random_device()());
}

/// The folder to use, with no recording in it.
fs::path prepare_folder(fs::path folder) {
  while (is_users_own(folder / kRecordingName)) {
    tell(fmt::format("{} is not the demo's, so it is left alone and the demo goes in {}.",
                     (folder / kRecordingName).string(), (folder / "demo").string()));
    folder /= "demo";
  }
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) fs::remove(folder / kRecordingName, error);
  if (error) {
    throw InputError(fmt::format("Cannot use the folder {} ({}); give --out a folder that you can write to.",
                                 folder.string(), error.message()));
  }
  return folder;
}

/// Players start their own game files from this one, so one that has been edited is kept.
fs::path write_game_file(const fs::path& folder) {
  fs::path path = folder / "game.json";
  for (int copy = 2; fs::exists(path) && read_file(path, "game file") != DemoBattle::game_file(); ++copy) {
    path = folder / fmt::format("game-{}.json", copy);
  }
  write_file(path, DemoBattle::game_file());
  return path;
}

std::optional<Drawing> fetch_drawing(LiveGame& game, StateSubscriber& subscriber) {
  std::optional<std::string> state;
  game.hold([&] { return (state = subscriber.newest(0)).has_value(); });
  return state ? std::optional(read_state_drawing(*state)) : std::nullopt;
}

/// The players take the best shot that the overlay shows, and let Vedette roll.
void fire_a_volley(LiveGame& game, const Drawing& drawing) {
  const auto shot = std::find_if(drawing.threats.begin(), drawing.threats.end(),
                                 [](const Threat& threat) { return threat.kind == Threat::Kind::kFire; });
  if (shot == drawing.threats.end()) return;
  game.submit({Command{.kind = CommandKind::kFire, .unit = shot->from, .target = shot->to, .seed = 1759},
               "demo-volley"},
              {Role::kPlayers});
}

/// The overlay as the projector gets it.
std::string overlay_png(const Drawing& drawing, cv::Size size_px) {
  Canvas canvas = Canvas::image(size_px.width, size_px.height);
  const Corners corners = fitted_corners(drawing.table_mm, canvas.size());
  draw_picture(canvas, projection_through(corners, drawing.table_mm, canvas.size()), drawing, {});
  return canvas.file_bytes();
}

void write_jpeg(const fs::path& path, const cv::Mat& picture) {
  std::vector<uchar> bytes;
  cv::imencode(".jpg", picture, bytes);
  write_file(path, std::string(bytes.begin(), bytes.end()));
}

void run_demo(const fs::path& wanted_folder, bool headless) {
  const fs::path folder = prepare_folder(wanted_folder.empty() ? usual_folder() : wanted_folder);
  const Scenario scenario = Scenario::load(load_game(write_game_file(folder)));
  const Dictionary dictionary = load_dictionary(scenario.game().dictionary);
  tell(fmt::format("Filming \"{}\" with a made-up camera, and playing it as a live game.",
                   scenario.game().name));
  std::vector<Feed> feeds(1);
  feeds[0].source = std::make_unique<DemoCamera>(dictionary, true);
  LiveGame game(scenario, {.publish = "tcp://127.0.0.1:*",
                           .record = folder / kRecordingName,
                           .is_demo = true,
                           .headless = headless,
                           .paced = !headless && has_desktop()});
  game.watch(std::move(feeds));
  // They are on the near side, so their labels read the right way up in the picture.
  game.submit({SelectUnit{"grenadiers"}}, {Role::kPlayers});
  // It subscribes as any overlay would, and stays to the end lest the game tell of a lost screen.
  StateSubscriber subscriber(game.endpoint());
  const std::optional<Drawing> drawing = fetch_drawing(game, subscriber);
  if (!drawing) throw Interrupted();
  fire_a_volley(game, *drawing);

  const std::vector<Entry> entries = load_recording(folder / kRecordingName);
  write_output(folder / "report.html", report_html(tell_story(entries)), "report");
  const TableCalibration calibration =
      read_calibration(parse_entry(*last_entry(entries, EntryKind::kCalibration)));
  const cv::Mat frame = DemoBattle(dictionary, true).frame(DemoBattle::kFrameCount - 1);
  write_file(folder / "overlay.png", overlay_png(*drawing, frame.size()));
  write_jpeg(folder / "frame.jpg", frame);
  write_jpeg(folder / "table.jpg", lit_table(frame, calibration.camera, *drawing));
  tell(
      fmt::format("Done. In {}:\n"
                  "  table.jpg     the table with the overlay on it\n"
                  "  overlay.png   what the projector is sent\n"
                  "  report.html   the after-action report\n"
                  "  game.vedette  the recording, for `vedette replay`\n"
                  "  game.json     the game file, to start your own from\n"
                  "  frame.jpg     the camera's last frame, for `vedette run`",
                  folder.string()));
}

}  // namespace

void add_demo_command(CommandLine program) {
  struct Arguments {
    fs::path folder;
    bool headless = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  program.command("demo", "Play a small battle with no camera and no projector")
      .optional("--out", &arguments->folder,
                "The folder for the results (vedette-demo, here or else in your home folder)")
      .flag("--headless", &arguments->headless, "Open no window")
      .on_run_until_stopped([arguments] { run_demo(arguments->folder, arguments->headless); });
}

}  // namespace vedette
