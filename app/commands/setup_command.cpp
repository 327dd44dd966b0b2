#include <memory>

#include "app/commands/commands.h"
#include "app/guide/guide.h"
#include "app/terminal/console.h"
#include "model/error.h"
#include "platform/interrupt.h"
#include "platform/system.h"

namespace vedette {
namespace {

constexpr int kUsualPort = 8080;

struct SetupArguments {
  std::filesystem::path folder = home_folder() / "Vedette";
  std::string http;
  bool no_browser = false;
  LiveOptions live{.headless = true};
};

std::unique_ptr<Site> open_site(const std::string& http) {
  if (!http.empty()) return std::make_unique<Site>(read_http_address(http), warn);
  try {
    return std::make_unique<Site>(HttpAddress{.port = kUsualPort}, warn);
  } catch (const InputError&) {
    return std::make_unique<Site>(HttpAddress(), warn);
  }
}

/// Returns why the game stopped, unless the players stopped it.
std::string play(StartedGame started) {
  try {
    started.game->watch(std::move(started.feeds));
    started.game->hold([] { return false; });
    return started.game->loss();
  } catch (const std::exception& error) {
    return failure_sentence(error, "watching the table");
  }
}

void set_up(const SetupArguments& arguments) {
  const std::unique_ptr<Site> site = open_site(arguments.http);
  const auto guide = std::make_shared<Guide>(*site, arguments.folder, arguments.live);
  guide->open();
  tell(site->links_text());
  const bool opened = !arguments.no_browser && has_desktop() && open_in_browser(site->own_link());
  tell(std::string(opened ? "It should open in your browser now." : "Open it in a browser.") +
       " Leave this terminal open while you play; Ctrl-C ends Vedette.");
  while (std::optional<StartedGame> started = guide->await_game()) {
    const std::string problem = play(std::move(*started));
    if (!problem.empty()) warn(problem);
    if (!interrupted()) guide->open(problem);
  }
}

}  // namespace

void add_setup_command(CommandLine program) {
  const auto arguments = std::make_shared<SetupArguments>();
  program.command("setup", "Start here: set a game up in the browser, and play it")
      .optional("FOLDER", &arguments->folder, "Where games and their recordings are kept (~/Vedette)")
      .optional("--http", &arguments->http,
                "Where to serve the pages (127.0.0.1:8080, or any port that is free)")
      .optional("--publish", &arguments->live.publish,
                "Where to publish, for `vedette overlay` (" + arguments->live.publish + ")")
      .optional("--commands", &arguments->live.commands, "Take game commands here too, as `run` does")
      .flag("--no-browser", &arguments->no_browser, "Only print the page's address")
      .on_run_until_stopped([arguments] { set_up(*arguments); });
}

}  // namespace vedette
