#include "app/live_game.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "app/archivist.h"
#include "app/console.h"
#include "app/interrupt.h"
#include "model/error.h"
#include "model/poses_json.h"
#include "record/entries.h"
#include "wire/json_text.h"

namespace vedette {
namespace {

/// The longest that a command or a key press waits when no frame comes.
constexpr double kTickS = 0.02;
constexpr double kSilentCameraS = 3;

}  // namespace

void LiveOptions::add_to(CommandLine& command) {
  command.optional("--record", &record, "Record to this file, or carry on the game that is in it")
      .optional("--publish", &publish, "Where to publish, for the overlay (" + publish + ")")
      .optional("--commands", &commands,
                "Take game commands here; `vedette send` expects " + std::string(kDefaultCommandEndpoint))
      .flag("--headless", &headless, "Open no preview window")
      .flag("--json", &json, "Print each frame's poses as `track` does");
}

LiveGame::LiveGame(const Scenario& scenario, LiveOptions options)
    : options_(std::move(options)), herald_(options_.publish) {
  if (!options_.commands.empty()) listener_.emplace(options_.commands);
  if (options_.record.empty()) {
    game_.emplace(scenario);
  } else {
    scribe_.emplace(options_.record, scenario, options_.sitting);
    game_.emplace(scribe_->take_game());
    start_s_ = outlook_.time_s = scribe_->start_s();
    for (const std::string& remark : scribe_->remarks()) tell(remark);
  }
  enlist(make_archivist(*this));
  tell("Publishing on " + herald_.endpoint());
  if (listener_) tell("Taking commands on " + listener_->endpoint());
  if (options_.headless || !has_desktop()) return;
  try {
    preview_.emplace(WindowOptions{.title = "Vedette: " + scenario.game().name},
                     ViewerOptions{.picture = {.map = true}});
  } catch (const std::runtime_error&) {
    warn("The preview window cannot be opened, so the game goes on without it.");
  }
}

LiveGame::~LiveGame() = default;

void LiveGame::watch(std::vector<Feed> feeds) {
  Watcher watcher(std::move(feeds), game_->scenario().game(), options_.paced);
  watcher_ = &watcher;
  const std::unique_ptr<Watcher*, void (*)(Watcher**)> forget(&watcher_, [](Watcher** at) { *at = nullptr; });
  double heard_s = steady_now_s();
  while (!watcher.finished() && !stopped_) {
    for (CameraReport& report : watcher.take(kTickS)) {
      take(report);
      heard_s = steady_now_s();
    }
    if (watcher.is_live()) {
      if (steady_now_s() - heard_s > kSilentCameraS) {
        outlook_.problem = "No picture is coming from the camera; check its cable.";
        has_news_ = true;
      }
      tell_problem();
    }
    serve();
  }
  if (stopped_ && scribe_) scribe_->finish();
  if (!found_table_ && !interrupted() && !stopped_) {
    throw InputError(outlook_.problem.empty() ? "The source gave no picture; check that it plays elsewhere."
                                              : outlook_.problem);
  }
  if (!outlook_.warning.empty()) warn("The end of the game could not be saved.");
}

void LiveGame::hold(const std::function<bool()>& done) {
  while (!interrupted() && !stopped_ && !done()) {
    serve();
    std::this_thread::sleep_for(std::chrono::duration<double>(kTickS));
  }
}

std::string LiveGame::answer(const std::string& request, const Viewpoint& sender) {
  JsonObject reply;
  reply.text("format", "vedette-reply/1");
  try {
    const JsonNode node = JsonNode::parse(request, "The command");
    reply.text("id", node.text_or("id", ""));
    const std::string members = obey(node, sender);
    return reply.boolean("ok", true).members_of(members).dump();
  } catch (const InputError& error) {
    return reply.boolean("ok", false).text("error", error.what()).dump();
  }
}

std::string LiveGame::obey(const JsonNode& request, const Viewpoint& sender) {
  for (const char* key : {"unit", "target"}) {
    const std::string id = request.text_or(key, "");
    if (!id.empty()) game_->clearance(sender).unit_index(id);
  }
  for (const auto& aide : aides_) {
    if (std::optional<std::string> members = aide->answer(*this, request)) return *members;
  }
  Command command = read_command(request);
  command.time_s = outlook_.time_s;
  const Referee::Receipt receipt = carry_out(command);
  std::vector<std::string> events;
  std::transform(receipt.events.begin(), receipt.events.end(), std::back_inserter(events), event_line);
  std::erase_if(events, [&](const std::string& line) { return !game_->may_hear(sender, line); });
  return JsonObject().boolean("repeated", receipt.repeated).json("events", json_list(events)).dump();
}

void LiveGame::take(CameraReport& report) {
  for (const auto& aide : aides_) aide->see(*this, report);
  if (report.frame) take_frame(*report.frame);
  if (scribe_ && !report.calibration.empty()) scribe_->note_calibration(report.calibration, outlook_.time_s);
  for (const Move& move : report.moves) take_move(move);
  if (scribe_ && !report.frame) scribe_->finish();
}

void LiveGame::take_frame(const Tracked& tracked) {
  has_news_ = true;
  outlook_.time_s = std::max(outlook_.time_s, start_s_ + tracked.poses.time_s);
  outlook_.frame = tracked.poses.frame;
  outlook_.problem = tracked.problem;
  if (options_.json) print_line(track_line(tracked.poses));
  for (const std::string& warning : tracked.warnings) {
    warn(warning);
    herald_.show(warning, steady_now_s());
  }
  if (!tracked.problem.empty()) return;

  if (!found_table_) tell(fmt::format("Found the table, with {} stands on it.", tracked.poses.stands.size()));
  found_table_ = true;
  if (tracked.poses.stands != game_->stands()) {
    game_->place(tracked.poses.stands);
    herald_.game_changed();
  }
  if (scribe_) scribe_->note_poses(tracked.poses.stands, outlook_.time_s);
  if (tracked.knocked) {
    record_and_announce({{.time_s = outlook_.time_s,
                          .kind = "knock",
                          .text = "The camera or the table was knocked, and the table was found again.",
                          .turn = game_->state().turn}});
  }
}

void LiveGame::take_move(Move move) {
  move.start_s += start_s_;
  move.end_s += start_s_;
  try {
    carry_out(move_command(move, fmt::format("tracker-{}", game_->commands_so_far() + 1)));
  } catch (const InputError& error) {
    warn(error.what());
  }
}

Referee::Receipt LiveGame::carry_out(const Command& command) {
  Referee::Receipt receipt = game_->submit(command);
  if (receipt.repeated) return receipt;
  if (scribe_) scribe_->note_command(receipt.logged, outlook_.time_s);
  record_and_announce(receipt.events);
  herald_.game_changed();
  return receipt;
}

void LiveGame::record_and_announce(const std::vector<Event>& events) {
  for (const Event& event : events) {
    game_->keep_event(event_line(event));
    if (scribe_) scribe_->note_event(game_->event_lines().back(), outlook_.time_s);
  }
  save();
  for (const Event& event : events) {
    const std::string text = herald_.announce(event_line(event), steady_now_s());
    if (!text.empty()) (options_.json ? tell : print_line)(clock_text(event.time_s) + "  " + text);
  }
}

void LiveGame::tell_problem() {
  // Its wording can change from frame to frame, as markers come and go.
  constexpr double kQuietS = 5;
  if (outlook_.problem == told_problem_ || steady_now_s() < next_telling_s_) return;
  told_problem_ = outlook_.problem;
  next_telling_s_ = steady_now_s() + kQuietS;
  if (!told_problem_.empty()) tell("Waiting: " + told_problem_);
}

void LiveGame::save() {
  if (!scribe_) return;
  const std::string& problem = scribe_->flush();
  if (!problem.empty() && outlook_.warning.empty()) warn(problem);
  if (problem.empty() && !outlook_.warning.empty())
    tell("The game is being saved again, and nothing was lost.");
  outlook_.warning = problem;
}

void LiveGame::serve() {
  if (listener_) listener_->serve([this](const std::string& request) { return answer(request); });
  save();
  std::optional<Drawing> drawing;
  if (has_news_) drawing = herald_.publish(*game_, outlook_, steady_now_s());
  for (const auto& aide : aides_) aide->serve(*this);
  if (preview_ && !preview_->update(std::move(drawing))) {
    preview_.reset();
    tell("The game goes on without its window; press Ctrl-C here to end it.");
  }
}

}  // namespace vedette
