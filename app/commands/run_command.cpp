#include <memory>

#include "app/commands/commands.h"
#include "app/commands/tracking_arguments.h"
#include "app/live/live_game.h"
#include "app/site/game_routes.h"
#include "app/terminal/console.h"
#include "model/game_file.h"
#include "platform/interrupt.h"
#include "platform/system.h"

namespace vedette {
namespace {

struct RunArguments {
  TrackingArguments tracking;
  LiveOptions live;
  std::string http;
  bool hold = false;
};

void run(const RunArguments& arguments) {
  const Scenario scenario = Scenario::load(load_game(arguments.tracking.game));
  for (const std::string& warning : scenario.warnings()) warn(warning);
  catch_interrupts();
  // These are opened first, so that a port in use or a missing camera leaves no empty recording behind.
  std::optional<Site> site;
  if (!arguments.http.empty()) site.emplace(read_http_address(arguments.http));
  std::vector<Feed> feeds = arguments.tracking.open_feeds({interrupted, warn});
  LiveGame game(scenario, arguments.live);
  if (site) {
    serve_game(*site, game, {.recording = arguments.live.record});
    site->tell_links();
  }
  game.watch(std::move(feeds));
  if (arguments.hold && !interrupted()) {
    tell("The source has ended; its last position stays on show until Ctrl-C.");
    game.hold([] { return false; });
  }
}

}  // namespace

void add_run_command(CommandLine program) {
  const auto arguments = std::make_shared<RunArguments>();
  CommandLine command = program.command("run", "Play a live game: watch the table, publish it and record it");
  arguments->tracking.add_to(command);
  arguments->live.add_to(command);
  command
      .optional("--http", &arguments->http,
                "Serve the page: 127.0.0.1:8080 for this computer, 0.0.0.0:8080 for phones too")
      .flag("--hold", &arguments->hold, "When a file ends, go on with its last position until Ctrl-C")
      .on_run([arguments] { run(*arguments); });
}

}  // namespace vedette
