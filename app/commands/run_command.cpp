#include <memory>
#include <stdexcept>

#include "app/commands/commands.h"
#include "app/commands/tracking_arguments.h"
#include "app/live/live_game.h"
#include "app/live/open_feed.h"
#include "app/terminal/console.h"
#include "model/error.h"
#include "platform/interrupt.h"

namespace vedette {
namespace {

struct RunArguments {
  TrackingArguments tracking;
  LiveOptions live;
  std::string http;
  std::string version;
  bool hold = false;
};

void check_hand_held(const RunArguments& arguments) {
  if (arguments.http.empty())
    throw InputError(
        "Photographs are sent from the game's page; add --http 0.0.0.0:8080, so that phones can open it.");
  if (!arguments.tracking.more_sources.empty() || !arguments.tracking.calibration.empty()) {
    throw InputError(
        "Each photograph is placed by itself; give \"phone\" with no other source, and with no "
        "--calibration.");
  }
}

void run(const RunArguments& arguments) {
  const Scenario scenario = Scenario::load(arguments.tracking.read_game());
  for (const std::string& warning : scenario.warnings()) warn(warning);
  // These are opened first, so that a port in use or a missing camera leaves no empty recording behind.
  std::optional<Site> site;
  const std::filesystem::path& subject =
      arguments.live.record.empty() ? arguments.tracking.game : arguments.live.record;
  if (!arguments.http.empty()) {
    const auto log = std::make_shared<RunLog>(arguments.version);
    log_console_to(log);
    site.emplace(read_http_address(arguments.http), warn, SiteOptions{open_lasting_feed, subject, log});
  }
  const bool is_hand_held = arguments.tracking.source == kPhotographsSource;
  if (is_hand_held) check_hand_held(arguments);
  const std::optional<Lens> lens = is_hand_held ? arguments.tracking.tracker_options().lens : std::nullopt;
  std::vector<Feed> feeds =
      is_hand_held ? std::vector<Feed>() : arguments.tracking.open_feeds(site ? &*site : nullptr);
  LiveOptions live = arguments.live;
  live.ground = arguments.tracking.ground;
  LiveGame game(scenario, std::move(live));
  if (site) {
    is_hand_held ? game.serve_photographers(*site, false, lens) : game.serve_pages(*site, false);
    tell(site->links_text());
    for (const Feed& feed : feeds) {
      if (is_live_phone(feed.label.source)) tell(site->camera_link_text(feed.label));
    }
  }
  if (!is_hand_held) game.watch(std::move(feeds));
  if (is_hand_held || (arguments.hold && !interrupted())) {
    tell(is_hand_held ? "Photograph the table from the page; Ctrl-C ends the game."
                      : "The source has ended; its last position stays on show until Ctrl-C.");
    game.hold([] { return false; });
  }
  if (!game.loss().empty()) throw std::runtime_error(game.loss());
}

void add_live_flags(CommandLine& command, LiveOptions& live) {
  command.optional("--record", &live.record, "Record to this file, or carry on the game that is in it")
      .optional("--publish", &live.publish, "Where to publish, for the overlay (" + live.publish + ")")
      .optional("--commands", &live.commands,
                "Take game commands here; `vedette send` expects " + std::string(kDefaultCommandEndpoint))
      .optional("--ranges", &live.ranges, "on, or off: no range is shown until a shot is declared")
      .optional("--units", &live.units, "Show lengths in inches or in centimetres, and not as the rules do")
      .optional("--lay-out", &live.lay_out,
                "Project this position, from a poses file or a recording, to set it up")
      .flag("--show-terrain", &live.show_terrain, "Project the outlines of the terrain")
      .optional("--tuio", &live.tuio, "Also send the stands as TUIO 1.1 objects, to HOST:PORT")
      .flag("--headless", &live.headless, "Open no preview window")
      .flag("--json", &live.json, "Print each frame's poses as `track` does");
}

}  // namespace

void add_run_command(CommandLine program) {
  const auto arguments = std::make_shared<RunArguments>();
  arguments->version = program.version();
  CommandLine command = program.command("run", "Play a live game: watch the table, publish it and record it");
  arguments->tracking.add_to(command);
  add_live_flags(command, arguments->live);
  command
      .optional("--http", &arguments->http,
                "Serve the page: 127.0.0.1:8080 for this computer, 0.0.0.0:8080 for phones too")
      .flag("--hold", &arguments->hold, "When a file ends, go on with its last position until Ctrl-C")
      .on_run_until_stopped([arguments] { run(*arguments); });
}

}  // namespace vedette
