#include "app/play_commands.h"

#include <memory>
#include <random>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/console.h"
#include "app/interrupt.h"
#include "app/live_game.h"
#include "app/tracking_arguments.h"
#include "model/error.h"
#include "model/files.h"
#include "model/game_file.h"
#include "model/json_node.h"
#include "overlay/marker_sheet.h"
#include "record/recording.h"
#include "vision/opencv_aruco.h"
#include "wire/command_socket.h"
#include "wire/typed_command.h"

namespace vedette {
namespace {

void add_markers_command(CommandLine program) {
  struct Arguments {
    std::filesystem::path game;
    std::filesystem::path output;
    std::string paper = "a4";
  };
  const auto arguments = std::make_shared<Arguments>();
  program.command("markers", "Write the stands' and the table's markers as a PDF, at true size")
      .required("--game", &arguments->game, "The game file")
      .required("-o,--output", &arguments->output, "The PDF to write")
      .optional("--paper", &arguments->paper, "a4 (the default) or letter")
      .on_run([arguments] {
        const Vec2 page_mm = paper_size_mm(arguments->paper);
        const Game game = load_game(arguments->game);
        check_output(arguments->output, arguments->game);
        const MarkerSheets sheets = draw_marker_sheets(game, load_dictionary(game.dictionary), page_mm);
        write_file(arguments->output, sheets.pdf);
        tell(fmt::format("Wrote {} markers to {}, on {} {}. Print it at 100%, and check the ruler.",
                         sheets.markers, arguments->output.string(), sheets.pages,
                         sheets.pages == 1 ? "page" : "pages"));
      });
}

struct RunArguments {
  TrackingArguments tracking;
  LiveOptions live;
  bool hold = false;
};

void run(const RunArguments& arguments) {
  const Scenario scenario = Scenario::load(load_game(arguments.tracking.game));
  for (const std::string& warning : scenario.warnings()) warn(warning);
  TrackerOptions tracking = arguments.tracking.tracker_options();
  catch_interrupts();
  // The source is opened first, so that a missing camera leaves no empty recording behind.
  const std::unique_ptr<Source> source = open_source(arguments.tracking.source, {interrupted, warn});
  LiveGame game(scenario, arguments.live);
  game.watch(*source, std::move(tracking));
  if (arguments.hold && !interrupted()) {
    tell("The source has ended; its last position stays on show until Ctrl-C.");
    game.hold([] { return false; });
  }
}

void add_run_command(CommandLine program) {
  const auto arguments = std::make_shared<RunArguments>();
  LiveOptions& live = arguments->live;
  CommandLine command = program.command("run", "Play a live game: watch the table, publish it and record it");
  arguments->tracking.add_to(command);
  command.optional("--record", &live.record, "Record to this file, or carry on the game that is in it")
      .optional("--publish", &live.publish, "Where to publish, for the overlay (" + live.publish + ")")
      .optional("--commands", &live.commands,
                "Take game commands here; `vedette send` expects " + std::string(kDefaultCommandEndpoint))
      .flag("--headless", &live.headless, "Open no preview window")
      .flag("--hold", &arguments->hold, "When a file ends, go on with its last position until Ctrl-C")
      .flag("--json", &live.json, "Print each frame's poses as `track` does")
      .on_run([arguments] { run(*arguments); });
}

struct SendArguments {
  std::vector<std::string> words;
  std::string endpoint{kDefaultCommandEndpoint};
  double wait_s = 5;
  bool json = false;
};

std::string fresh_id() {
  std::random_device random;
  return fmt::format("send-{:08x}{:04x}", random(), random() & 0xffffU);
}

void send(const SendArguments& arguments) {
  const std::string request = typed_command_json(arguments.words, fresh_id());
  const std::optional<std::string> answer = send_request(arguments.endpoint, request, arguments.wait_s);
  if (!answer) {
    throw InputError(
        fmt::format("No game answered on {0}; start `vedette run` with --commands {0}.", arguments.endpoint));
  }
  const JsonNode reply = JsonNode::parse(*answer, "The game's reply");
  if (!reply.at("ok").boolean()) throw InputError(reply.at("error").text());
  if (arguments.json) return print_line(*answer);
  if (reply.boolean_or("repeated", false)) tell("That id has been used already, so nothing was done.");
  for (const JsonNode& event : reply.items_of("events")) print_line(event.text_or("text", ""));
}

void add_send_command(CommandLine program) {
  const auto arguments = std::make_shared<SendArguments>();
  program.command("send", "Tell a running game something that the camera cannot see")
      .required(
          "WORDS", &arguments->words,
          "A game command and its details, such as: fire unit=44th target=bearn rolls=2,5,6; or its JSON")
      .optional("--to", &arguments->endpoint, "Where the game takes commands (" + arguments->endpoint + ")")
      .optional("--wait", &arguments->wait_s, "How many seconds to wait for the reply (5)")
      .flag("--json", &arguments->json, "Print the whole reply")
      .on_run([arguments] { send(*arguments); });
}

}  // namespace

void check_output(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code ignored;
  if (std::filesystem::equivalent(output, input, ignored) || is_recording(output)) {
    throw InputError(fmt::format(
        "Writing to {} would destroy a game file or a recording; choose another name.", output.string()));
  }
}

void add_play_commands(CommandLine program) {
  add_demo_command(program);
  add_markers_command(program);
  add_run_command(program);
  add_overlay_command(program);
  add_send_command(program);
  add_recording_commands(program);
}

}  // namespace vedette
