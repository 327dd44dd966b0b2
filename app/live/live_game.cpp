#include "app/live/live_game.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "app/live/recording_aide.h"
#include "app/terminal/console.h"
#include "files/poses_json.h"
#include "model/error.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "overlay/content/what_to_draw.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "rules/measuring/pair_reasons.h"
#include "store/entries.h"
#include "store/play/game_stage.h"
#include "store/play/gesture_reader.h"
#include "store/play/table_commands.h"
#include "store/play_times.h"
#include "wire/tuio.h"

namespace vedette {
namespace {

/// The longest that a command or a key press waits when no frame comes.
constexpr double kTickS = 0.02;
/// A turn of the loop that took longer was spent asleep or stopped, which is no fault of the camera.
constexpr double kLongestTurnS = 0.5;

}  // namespace

LiveGame::LiveGame(const Scenario& scenario, LiveOptions options)
    : options_(std::move(options)),
      publisher_(options_.publish, tell),
      gestures_(std::make_unique<GestureReader>(scenario.game())),
      unread_(scenario.game()) {
  // They are tried first, so that a mistake in one leaves no empty recording behind.
  for (const JsonObject& command : options_.opening_commands()) {
    GameInPlay trial(scenario);
    obey_table_command(trial, JsonNode::parse(command.dump(), "A flag"), {.umpire = true});
  }
  const Table& table = scenario.game().table;
  if (!options_.tuio.empty())
    tuio_ = std::make_unique<TuioSender>(options_.tuio, Vec2{table.width_mm, table.depth_mm});
  if (!options_.commands.empty()) listener_.emplace(options_.commands);
  if (options_.record.empty()) {
    game_.emplace(scenario);
  } else {
    recorder_.emplace(options_.record, scenario, options_.sitting);
    game_.emplace(recorder_->take_game());
    start_s_ = outlook_.time_s = recorder_->start_s();
    for (const std::string& remark : recorder_->remarks()) tell(remark);
  }
  game_->attention().asked = false;
  enlist(make_recording_aide(*this));
  for (const JsonObject& command : options_.opening_commands()) order(command, "flag");
  tell("Publishing on " + publisher_.endpoint());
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
  CameraLoop cameras(std::move(feeds), game_->scenario().game(), options_.paced);
  cameras_ = &cameras;
  const std::unique_ptr<CameraLoop*, void (*)(CameraLoop**)> forget(&cameras_,
                                                                    [](CameraLoop** at) { *at = nullptr; });
  for (const Unit& unit : game_->scenario().game().units) {
    if (start_s_ > 0) share_strays(unit.id);
  }
  // A file can wait for whatever reads the output, and then no line is lost.
  const std::shared_ptr<void> spooling = cameras.is_live() ? spool_console() : nullptr;
  double silent_s = 0;
  for (double turn_s = now_s(); !cameras.finished();) {
    // Its last report closes the moves that are still open.
    if (stopped_) cameras.stop();
    std::vector<CameraReport> reports = cameras.take(kTickS);
    const double last_turn_s = std::exchange(turn_s, now_s());
    silent_s = reports.empty() ? silent_s + std::min(turn_s - last_turn_s, kLongestTurnS) : 0;
    if (cameras.is_live() && silent_s > kSilentCameraS) note_silence();
    for (CameraReport& report : reports) {
      take(report);
      // Screens get every frame of a file, however slow the computer; of a camera they want the newest.
      if (!cameras.is_live() && &report != &reports.back()) serve();
    }
    // A file that never shows the table says why at its end.
    if (may_publish_ && (cameras.is_live() || found_table_)) {
      if (const std::string line = narrator_.line_for(outlook_.problem, now_s()); !line.empty()) tell(line);
    }
    serve();
  }
  if (!found_table_ && !interrupted() && !stopped_) {
    throw InputError(outlook_.problem.empty() ? "The source gave no picture; check that it plays elsewhere."
                                              : outlook_.problem);
  }
}

void LiveGame::note_silence() {
  outlook_.problem = cameras_->has_own_cameras()
                         ? kNoPicture
                         : "No camera is sending; start `vedette camera` for each, or check the network.";
  may_publish_ = true;
  hold_stands();
}

void LiveGame::hold_stands() {
  std::vector<StandPose> stands = game_->stands();
  hold_seen_stands(stands);
  place(std::move(stands));
}

void LiveGame::place(std::vector<StandPose> stands) {
  if (stands == game_->stands()) return;
  game_->place(std::move(stands));
  publisher_.game_changed();
}

std::string LiveGame::loss() const {
  return outlook_.warning.empty() ? "" : "The end of the game could not be saved. " + outlook_.warning;
}

void LiveGame::hold(const std::function<bool()>& done) {
  while (!interrupted() && !stopped_ && !done()) {
    serve();
    std::this_thread::sleep_for(std::chrono::duration<double>(kTickS));
  }
}

void LiveGame::take(CameraReport& report) {
  last_sight_ = {.frame = report.frame, .pictures = report.pictures};
  for (const std::string& warning : report.source_warnings) show_warning(warning);
  show_to_aides(report);
  if (report.frame) unread_.see(report);
  if (report.frame) attempt("following the table", [&] { take_frame(*report.frame); });
  if (recorder_ && !report.calibration.empty())
    recorder_->note_calibration(report.calibration, outlook_.time_s);
  for (const Move& move : report.moves) take_move(move);
  attempt("reading the tokens", [&] { read_the_table(report); });
  if (recorder_ && !report.frame) attempt("saving the game", [&] { recorder_->finish(); });
}

void LiveGame::show_to_aides(CameraReport& report) {
  // An aide may strike a move out, but it is over all the same.
  for (const Move& move : report.moves) gestures_->settle(move);
  for (const auto& aide : aides_) attempt("following the table", [&] { aide->see(*this, report); });
}

/// A unit of which only some stands have moved is waited for. But when it fights, or the game goes on, its
/// move is over, and must count first.
void LiveGame::close_moves_before(const Command& command) {
  const bool goes_on = command.kind == CommandKind::kNextTurn || command.kind == CommandKind::kNextPhase;
  const bool fights = command.kind == CommandKind::kFire || command.kind == CommandKind::kMelee;
  if (cameras_ == nullptr || !last_sight_.frame || !last_sight_.frame->problem.empty() ||
      !(goes_on || fights))
    return;
  CameraReport report = last_sight_;
  report.moves = cameras_->close_moves(fights ? command.unit : "");
  if (report.moves.empty()) return;
  show_to_aides(report);
  for (const Move& move : report.moves) take_move(move);
}

void LiveGame::take_frame(const Tracked& tracked) {
  may_publish_ = true;
  outlook_.time_s = std::max(outlook_.time_s, start_s_ + tracked.poses.time_s);
  outlook_.frame = tracked.poses.frame;
  outlook_.problem = tracked.problem;
  if (options_.json) print_line_or_drop(track_line(tracked.poses));
  for (const std::string& warning : tracked.warnings) {
    warn(warning);
    show_warning(warning);
  }
  if (!tracked.problem.empty()) return hold_stands();

  if (!std::exchange(found_table_, true)) {
    tell(fmt::format("Found the table, with {} stands on it.", tracked.poses.stands.size()));
    lay_out_if_packed_away(tracked.poses);
  }
  take_poses(tracked.poses);
  if (!told_of_scale_ && std::ranges::any_of(game_->stands(), is_rough_scale, &StandPose::sigma_scale)) {
    const Field& field = game_->measurer().field();
    told_of_scale_ = field.has_rough_scale();
    if (told_of_scale_) tell(fmt::format("Ranges say \"about\": {}.", why_approximate(field)));
  }
  const std::string knock = tracked.knocked ? knocks_.line_for(tracked.knock, outlook_.time_s) : "";
  if (!knock.empty())
    record_and_announce(
        {{.time_s = outlook_.time_s, .kind = "knock", .text = knock, .turn = game_->state().turn}});
}

void LiveGame::take_poses(const PoseFrame& poses) {
  place(steadied(game_->stands(), poses.stands));
  // The recording keeps the position that is being laid out, in case the program is stopped half-way.
  if (laying_out()) return;
  if (recorder_) recorder_->note_poses(poses.stands, outlook_.time_s);
  for (Command& notice : game_->notices()) {
    notice.time_s = outlook_.time_s;
    carry_out_as_tracker(std::move(notice));
  }
}

void LiveGame::lay_out_if_packed_away(const PoseFrame& poses) {
  if (!recorder_ || start_s_ == 0 || laying_out()) return;
  const auto on_table = [](const std::vector<StandPose>& stands) {
    return std::count_if(stands.begin(), stands.end(),
                         [](const StandPose& stand) { return stand.state != StandState::kLost; });
  };
  if (2 * on_table(poses.stands) >= on_table(last_position(recorder_->entries()))) return;
  tell("Most stands are off the table, so the overlay shows where they stood.");
  order(JsonObject().text("command", "lay_out").text("file", options_.record.string()), "layout");
}

void LiveGame::read_the_table(const CameraReport& report) {
  const Attention before = game_->attention();
  if (!report.frame) {
    game_->attention().in_hand.clear();
  } else if (report.frame->problem.empty()) {
    game_->attention().surveyed_mm = surveyed_outlines(game_->scenario().game().table, report.table_markers);
    for (const JsonObject& command :
         gestures_->see(*game_, report.frame->poses, publisher_.stage().empty())) {
      const std::string refusal = order(command, "token");
      if (!refusal.empty()) publisher_.show(refusal, now_s());
    }
  }
  if (game_->attention() != before) publisher_.game_changed();
}

void LiveGame::take_move(Move move) {
  move.start_s += start_s_;
  move.end_s += start_s_;
  carry_out_as_tracker(move_command(move, ""));
}

void LiveGame::carry_out_as_tracker(Command command) {
  command.id = fmt::format("tracker-{}", game_->commands_so_far() + 1);
  attempt("counting a move", [&] { carry_out(command); });
}

Referee::Receipt LiveGame::carry_out(const Command& command) {
  Referee::Receipt receipt = game_->submit(command);
  if (receipt.repeated) return receipt;
  if (recorder_) recorder_->note_command(receipt.logged, outlook_.time_s);
  record_and_announce(receipt.events);
  // A player's move may say which stands are the unit, and an undo may take that back.
  const std::vector<Command>& log = game_->log();
  const auto action = command.kind == CommandKind::kUndo
                          ? std::ranges::find(log, receipt.logged.of, &Command::id)
                          : std::prev(log.end());
  if (action->kind == CommandKind::kMove && action->move_kind) share_strays(action->unit);
  publisher_.game_changed();
  return receipt;
}

void LiveGame::share_strays(const std::string& unit_id) {
  if (cameras_ != nullptr)
    cameras_->take_strays(unit_id, game_->state().units[game_->scenario().unit_index(unit_id)].strays);
}

void LiveGame::record_and_announce(const std::vector<Event>& events) {
  for (const Event& event : events) {
    game_->keep_event(event_line(event));
    if (recorder_) recorder_->note_event(game_->event_lines().back(), outlook_.time_s);
  }
  save();
  for (const Event& event : events) {
    const std::string text = publisher_.announce(event_line(event), now_s());
    if (!text.empty()) (options_.json ? tell : print_line_or_drop)(clock_text(event.time_s) + "  " + text);
  }
}

void LiveGame::review_unread() {
  if (!outlook_.problem.empty()) unread_.lose_sight();
  const bool is_in_flux = laying_out() || publisher_.stage() == stage_title(GameStage::kPackingUp);
  if (const std::string news = unread_.review(game_->state(), is_in_flux); !news.empty()) {
    tell(news);
    publisher_.show(news, now_s());
  }
  publisher_.set_unread(unread_.json());
}

void LiveGame::show_warning(const std::string& warning) {
  if (!game_->clearance().is_betrayed_by(warning)) publisher_.show(warning, now_s());
}

void LiveGame::save() {
  if (!recorder_) return;
  const std::string& problem = recorder_->flush();
  if (!problem.empty() && outlook_.warning.empty()) warn(problem);
  if (problem.empty() && !outlook_.warning.empty())
    tell("The game is being saved again, and nothing was lost.");
  outlook_.warning = problem;
}

void LiveGame::serve() {
  if (listener_) {
    attempt("taking commands",
            [&] { listener_->serve([this](const std::string& request) { return answer(request); }); });
  }
  attempt("saving the game", [&] { save(); });
  attempt("counting the stands", [&] { review_unread(); });
  std::optional<Drawing> drawing;
  if (may_publish_)
    attempt("drawing the game", [&] { drawing = publisher_.publish(*game_, outlook_, now_s()); });
  if (drawing && tuio_)
    attempt("sending TUIO", [&] { tuio_->send(game_->clearance().seen_among(game_->stands()), now_s()); });
  for (const auto& aide : aides_) attempt("serving the pages and the recording", [&] { aide->serve(*this); });
  if (preview_) update_preview(std::move(drawing));
}

void LiveGame::update_preview(std::optional<Drawing> drawing) {
  bool is_open = false;
  attempt("drawing its window", [&] { is_open = preview_->update(std::move(drawing)); });
  if (is_open) return;
  preview_.reset();
  tell("The game goes on without its window; press Ctrl-C here to end it.");
}

void LiveGame::attempt(const char* doing, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& refusal) {
    if (failures_.is_news(refusal.what(), now_s())) warn(refusal.what());
  } catch (const std::exception& error) {
    if (!failures_.is_news(doing, now_s())) return;
    warn(failure_sentence(error, doing));
    publisher_.show(fmt::format("Vedette failed at {}, and goes on; its terminal says more.", doing),
                    now_s());
  }
}

}  // namespace vedette
