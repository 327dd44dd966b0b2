#include <algorithm>
#include <memory>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/commands/tracking_arguments.h"
#include "app/terminal/console.h"
#include "calibration/calibration_file.h"
#include "model/error.h"
#include "model/game_file.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "tracker/lookout.h"
#include "wire/command_socket.h"

namespace vedette {
namespace {

constexpr double kHeartbeatS = 0.25;

struct CameraArguments {
  TrackingArguments tracking;
  std::string endpoint{kDefaultCommandEndpoint};
  std::string name;
  bool hold = false;
};

/// Takes one camera's sightings to the game: when they change, and four times a second besides.
class Courier {
 public:
  explicit Courier(const std::string& endpoint) : endpoint_(endpoint), requester_(endpoint) {}

  /// `age_s` is the time since the frame was captured. Returns any table markers that the game has surveyed.
  MarkerMap carry(CameraSightings sightings, double age_s) {
    sightings.warnings.insert(sightings.warnings.begin(), untold_.begin(), untold_.end());
    const bool is_news = sightings.stands != told_.stands || sightings.lifted != told_.lifted ||
                         !sightings.knock.empty() || !sightings.warnings.empty();
    untold_ = sightings.warnings;
    if (steady_now_s() < next_s_ && !(is_news && answering_)) return {};

    const std::optional<std::string> answer =
        requester_.ask(sightings_json(sightings, sightings.captured_s + age_s), 1);
    next_s_ = steady_now_s() + (answer ? kHeartbeatS : 1);
    if (answer && !(answering_ && ever_answered_)) tell(fmt::format("Sending to the game on {}.", endpoint_));
    if (!answer && answering_) warn(silence());
    answering_ = answer.has_value();
    if (!answer) return {};
    ever_answered_ = true;
    untold_.clear();
    told_ = std::move(sightings);
    const JsonNode reply = JsonNode::parse(*answer, "The game's reply");
    if (!reply.at("ok").boolean()) throw InputError(reply.at("error").text());
    return read_marker_map(reply.items_of("table_markers"));
  }

  void finish() const {
    if (!ever_answered_) throw InputError(silence());
    if (!told_.problem.empty()) throw InputError(told_.problem);
  }

 private:
  std::string silence() const {
    return fmt::format("No game answers on {}; start `vedette run remote` with --commands.", endpoint_);
  }

  std::string endpoint_;
  Requester requester_;
  CameraSightings told_;
  std::vector<std::string> untold_;
  double next_s_ = 0;
  bool answering_ = true;
  bool ever_answered_ = false;
};

void send_sightings(const CameraArguments& arguments) {
  constexpr double kPhotographS = 1.5;
  if (!arguments.tracking.more_sources.empty())
    throw InputError("`vedette camera` takes one source; start it once for each camera.");
  const Game game = load_game(arguments.tracking.game);
  Courier courier(arguments.endpoint);
  catch_interrupts();
  const Feed feed =
      open_feed(arguments.tracking.source, {interrupted, warn}, arguments.tracking.tracker_options());
  Lookout lookout(game, feed.options, arguments.name, false);

  std::optional<double> started_s;
  std::string problem;
  CameraSightings sightings;
  Frame last;
  const auto look = [&] {
    const double captured_s = steady_now_s();
    sightings = lookout.look(last);
    for (const std::string& warning : sightings.warnings) warn(warning);
    if (sightings.problem != problem && !sightings.problem.empty()) tell("Waiting: " + sightings.problem);
    problem = sightings.problem;
    return steady_now_s() - captured_s;
  };
  // Until the next frame is due, the last one stands.
  const auto send_until = [&](double until_s, double age_s) {
    do {
      const MarkerMap markers = courier.carry(sightings, std::exchange(age_s, 0));
      sightings.warnings.clear();
      sightings.knock.clear();
      if (!markers.empty() && lookout.awaits_markers()) {
        lookout.place_markers(markers);
        age_s = look();
        until_s = std::max(until_s, steady_now_s() + kHeartbeatS);
      }
      std::this_thread::sleep_for(
          std::chrono::duration<double>(std::clamp(until_s - steady_now_s(), 0.0, 0.05)));
    } while (steady_now_s() < until_s && !interrupted());
  };

  while (std::optional<Frame> frame = feed.source->next()) {
    const bool is_film = !frame->is_photograph && !feed.source->is_live();
    if (started_s && is_film) send_until(*started_s + frame->time_s, 0);
    if (!started_s) started_s = steady_now_s() - frame->time_s;
    if (interrupted()) return;
    last = std::move(*frame);
    const double age_s = look();
    send_until(last.is_photograph ? steady_now_s() + kPhotographS : 0, age_s);
  }
  while (arguments.hold && !interrupted()) send_until(steady_now_s() + 1, 0);
  if (!interrupted()) courier.finish();
}

}  // namespace

void add_camera_command(CommandLine program) {
  const auto arguments = std::make_shared<CameraArguments>();
  CommandLine command = program.command("camera", "Watch part of a big table for a game that runs elsewhere");
  arguments->tracking.add_to(command);
  command.required("--name", &arguments->name, "What the game calls this camera, such as north")
      .optional("--to", &arguments->endpoint, "Where the game takes commands (" + arguments->endpoint + ")")
      .flag("--hold", &arguments->hold, "When a file ends, go on with its last position until Ctrl-C")
      .on_run([arguments] { send_sightings(*arguments); });
}

}  // namespace vedette
