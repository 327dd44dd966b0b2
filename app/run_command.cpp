#include <memory>

#include "app/commands.h"
#include "app/console.h"
#include "app/interrupt.h"
#include "app/live_game.h"
#include "app/tracking_arguments.h"
#include "model/game_file.h"

namespace vedette {
namespace {

struct RunArguments {
  TrackingArguments tracking;
  LiveOptions live;
  bool hold = false;
};

void run(const RunArguments& arguments) {
  const Scenario scenario = Scenario::load(load_game(arguments.tracking.game));
  for (const std::string& warning : scenario.warnings()) warn(warning);
  catch_interrupts();
  // The source is opened first, so that a missing camera leaves no empty recording behind.
  std::vector<Feed> feeds = arguments.tracking.open_feeds({interrupted, warn});
  LiveGame game(scenario, arguments.live);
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
  command.flag("--hold", &arguments->hold, "When a file ends, go on with its last position until Ctrl-C")
      .on_run([arguments] { run(*arguments); });
}

}  // namespace vedette
