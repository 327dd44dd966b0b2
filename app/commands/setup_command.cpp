#include <memory>
#include <utility>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/live/demo_camera.h"
#include "app/live/live_game.h"
#include "app/live/open_feed.h"
#include "app/terminal/console.h"
#include "files/game_file.h"
#include "model/error.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "server/guide/guide.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

constexpr int kUsualPort = 8080;

struct SetupArguments {
  std::filesystem::path folder = documents_folder() / "Vedette";
  std::string http;
  std::string version;
  bool no_browser = false;
  LiveOptions live{.headless = true};
};

struct StartedGame {
  std::unique_ptr<LiveGame> game;
  std::vector<Feed> feeds;
};

Feed open_camera_or_demo(const std::string& source, TrackerOptions options) {
  if (source != kDemoSource) return open_feed(source, std::move(options));
  const Game demo = read_game(JsonNode::parse(DemoBattle::game_file(), "The demo"));
  return {std::make_unique<DemoCamera>(load_dictionary(demo.dictionary), true), std::move(options)};
}

std::unique_ptr<Site> open_site(const SetupArguments& arguments) {
  const auto log = std::make_shared<RunLog>(arguments.version, settings_folder());
  log_console_to(log);
  const auto site_at = [&](const HttpAddress& address) {
    return std::make_unique<Site>(address, warn, SiteOptions{open_camera_or_demo, arguments.folder, log});
  };
  if (!arguments.http.empty()) return site_at(read_http_address(arguments.http));
  try {
    return site_at({.port = kUsualPort});
  } catch (const InputError&) {
    return site_at({});
  }
}

/// Returns why the game stopped, unless the players stopped it.
std::string play(StartedGame started) {
  try {
    if (!started.feeds.empty()) started.game->watch(std::move(started.feeds));
    started.game->hold([] { return false; });
    return started.game->loss();
  } catch (const std::exception& error) {
    return failure_sentence(error, "watching the table");
  }
}

void guide_and_play(const SetupArguments& arguments) {
  const std::unique_ptr<Site> site = open_site(arguments);
  StartedGame started;
  const auto start_game = [&](const Scenario& scenario, const std::filesystem::path& recording,
                              std::vector<Feed> feeds) {
    LiveOptions live = arguments.live;
    live.record = recording;
    live.is_its_own_recording = true;
    auto game = std::make_unique<LiveGame>(scenario, live);
    feeds.empty() ? game->serve_photographers(*site, true, {}) : game->serve_pages(*site, true);
    log_quietly(fmt::format("The game \"{}\" has started, in {}.", scenario.game().name, recording.string()));
    started = {std::move(game), std::move(feeds)};
  };
  const auto guide = std::make_shared<Guide>(
      *site, arguments.folder, GuideServices{std::string(DemoBattle::game_file()), start_game, warn});
  guide->open();
  tell(site->links_text());
  const bool opened = !arguments.no_browser && has_desktop() && open_in_browser(site->own_link());
  tell(std::string(opened ? "It should open in your browser now." : "Open it in a browser.") +
       " To stop Vedette, press Quit there. Leave this terminal open, if you started it in one; Ctrl-C "
       "stops it too.");
  while (guide->await_game()) {
    const std::string problem = play(std::exchange(started, {}));
    if (!problem.empty()) warn(problem);
    log_quietly("The game has stopped.");
    if (!interrupted()) guide->open(problem);
  }
}

}  // namespace

void add_setup_command(CommandLine program) {
  const auto arguments = std::make_shared<SetupArguments>();
  arguments->version = program.version();
  program.command("setup", "Start here: set a game up in the browser, and play it")
      .optional("FOLDER", &arguments->folder,
                "Where games and their recordings are kept (" + arguments->folder.string() + ")")
      .optional("--http", &arguments->http,
                "Where to serve the pages (127.0.0.1:8080, or any port that is free)")
      .optional("--publish", &arguments->live.publish,
                "Where to publish, for `vedette overlay` (" + arguments->live.publish + ")")
      .optional("--commands", &arguments->live.commands, "Take game commands here too, as `run` does")
      .flag("--no-browser", &arguments->no_browser, "Only print the page's address")
      .on_run_until_stopped([arguments] {
        guide_and_play(*arguments);
        log_quietly("Vedette has stopped, as it was asked to.");
      });
}

}  // namespace vedette
