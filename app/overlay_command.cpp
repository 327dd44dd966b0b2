#include <cstdlib>
#include <memory>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/console.h"
#include "app/interrupt.h"
#include "app/output.h"
#include "app/screen.h"
#include "model/error.h"
#include "model/files.h"
#include "model/text.h"
#include "wire/broadcast.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

struct OverlayArguments {
  std::string endpoint{kDefaultStateEndpoint};
  fs::path output;
  fs::path corners;
  std::string size = "1920x1080";
  int display = 0;
  bool window = false;
  double wait_s = 30;
  PictureOptions picture;
};

Vec2 picture_size(const std::string& text) {
  std::istringstream words(lower_case(text));
  int width = 0;
  int height = 0;
  char by = 0;
  words >> width >> by >> height;
  if (!words || !words.eof() || by != 'x' || std::min(width, height) < 64 || std::max(width, height) > 8192) {
    throw InputError(
        fmt::format("\"{}\" is not a picture size; write it like 1920x1080, from 64 to 8192.", text));
  }
  return {1.0 * width, 1.0 * height};
}

/// One for each display, since each has its own projector.
fs::path usual_corners_file(int display) {
  const auto folder = [](const char* variable) {
    const char* value = std::getenv(variable);
    return fs::path(value != nullptr ? value : "");
  };
  const fs::path settings =
      folder("XDG_CONFIG_HOME").empty() ? folder("HOME") / ".config" : folder("XDG_CONFIG_HOME");
  return settings / "vedette" / fmt::format("corners-display-{}.json", display);
}

/// The first state that has no problem.
Drawing first_complete_drawing(const OverlayArguments& arguments) {
  StateSubscriber subscriber(arguments.endpoint);
  std::string problem = fmt::format(
      "No game is being published on {}; start `vedette run`, or check --connect.", arguments.endpoint);
  const double until_s = steady_now_s() + arguments.wait_s;
  while (steady_now_s() < until_s) {
    const std::optional<std::string> state = subscriber.newest(until_s - steady_now_s());
    if (!state) continue;
    Drawing drawing = read_state_drawing(*state);
    if (drawing.problem.empty()) return drawing;
    problem = drawing.problem;
  }
  throw InputError(problem);
}

void write_picture(const OverlayArguments& arguments) {
  const Vec2 size = picture_size(arguments.size);
  check_output(arguments.output, arguments.corners);
  const std::optional<Corners> corners = load_corners(arguments.corners);
  if (!corners && !arguments.corners.empty()) {
    throw InputError(fmt::format("There is no corners file {}; check its name.", arguments.corners.string()));
  }
  const Drawing drawing = first_complete_drawing(arguments);
  if (!arguments.picture.unit.empty() && drawing.find_unit(arguments.picture.unit) == nullptr) {
    std::vector<std::string> ids;
    for (const DrawnUnit& unit : drawing.units) ids.push_back(unit.id);
    throw InputError(fmt::format("No unit \"{}\" is on the table; {}.", arguments.picture.unit,
                                 suggest(arguments.picture.unit, ids)));
  }
  Canvas canvas = Canvas::image(static_cast<int>(size.x), static_cast<int>(size.y));
  const Corners used = corners.value_or(fitted_corners(drawing.table_mm, size));
  draw_picture(canvas, projection_through(used, drawing.table_mm, size), drawing, arguments.picture);
  write_file(arguments.output, canvas.file_bytes());
}

void show_picture(const OverlayArguments& arguments) {
  catch_interrupts();
  StateSubscriber subscriber(arguments.endpoint);
  // A window or a television's map is not on the table, so the projector's corners are not for it.
  const bool projected = !arguments.window && !arguments.picture.map;
  const fs::path corners =
      arguments.corners.empty() && projected ? usual_corners_file(arguments.display) : arguments.corners;
  Screen screen({.title = "Vedette overlay", .full_screen = !arguments.window, .display = arguments.display},
                {arguments.picture, corners});
  tell(fmt::format("Following {}. Keys: Tab next unit, A all units, M map, {}Q quit.", arguments.endpoint,
                   corners.empty() ? "" : "L line up, "));
  std::optional<Drawing> drawing;
  while (!interrupted() && screen.update(std::exchange(drawing, {}))) {
    const std::optional<std::string> state = subscriber.newest(0.015);
    try {
      if (state) drawing = read_state_drawing(*state);
    } catch (const InputError& error) {
      drawing = Drawing{.problem = error.what()};
    }
  }
}

}  // namespace

void add_overlay_command(CommandLine program) {
  const auto arguments = std::make_shared<OverlayArguments>();
  program.command("overlay", "Draw a running game's arcs and ranges, on the projector or to a PNG")
      .optional("--connect", &arguments->endpoint,
                "Where the game is published (" + arguments->endpoint + ")")
      .optional("--display", &arguments->display, "Which screen to fill, counted from 0")
      .flag("--window", &arguments->window, "Use a window, not the whole screen")
      .flag("--map", &arguments->picture.map, "Draw the terrain and the stands too, for a television")
      .flag("--all", &arguments->picture.all, "Draw every unit's arc, bands and charge reach")
      .optional("--unit", &arguments->picture.unit, "The id of the unit to show in full at first")
      .optional("--corners", &arguments->corners, "The file that remembers how the picture was lined up")
      .optional("-o,--output", &arguments->output, "Write the first complete picture to this PNG, and exit")
      .optional("--size", &arguments->size, "The size of that PNG (1920x1080)")
      .optional("--wait", &arguments->wait_s, "How many seconds to wait for that picture (30)")
      .on_run([arguments] { (arguments->output.empty() ? show_picture : write_picture)(*arguments); });
}

}  // namespace vedette
