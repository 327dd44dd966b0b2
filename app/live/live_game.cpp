#include "app/live/live_game.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "app/terminal/console.h"
#include "battle/view/what_to_draw.h"
#include "calibration/calibration_file.h"
#include "files/json_build.h"
#include "files/poses_json.h"
#include "files/request_json.h"
#include "model/error.h"
#include "model/words.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "rules/measuring/pair_reasons.h"
#include "server/game/frame_route.h"
#include "store/entries.h"
#include "store/play_times.h"
#include "store/wall_clock.h"
#include "tracker/sightings.h"
#include "wire/reply_json.h"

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
      files_(scenario, options_.ground),
      battle_(open_battle(scenario)),
      unread_(battle_.scenario().game()) {
  follow_clock();
  for (const Request& request : options_.opening_requests()) submit(request, umpire_seat());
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

Battle LiveGame::open_battle(const Scenario& scenario) {
  // All this comes first, so that a mistake in it leaves no empty recording behind.
  Battle battle(scenario, {.archive = &files_});
  for (const Request& request : options_.opening_requests()) {
    const Reply trial = Battle(scenario, {.archive = &files_}).submit(request, umpire_seat());
    if (!trial.refusal.empty()) throw InputError(trial.refusal);
  }
  const Table& table = scenario.game().table;
  if (!options_.tuio.empty()) tuio_.emplace(options_.tuio, Vec2{table.width_mm, table.depth_mm});
  if (!options_.commands.empty()) listener_.emplace(options_.commands);
  if (options_.record.empty()) return battle;

  battle = files_.record_to(options_.record, {options_.is_demo, options_.is_its_own_recording});
  for (const std::string& remark : files_.recorder()->remarks()) tell(remark);
  if (const GameStage stage = battle.view({}).stage; stage != GameStage::kPlaying)
    tell(fmt::format("The game is still {}; no move is recorded until it goes on.", stage_name(stage)));
  return battle;
}

void LiveGame::watch(std::vector<Feed> feeds) {
  CameraLoop cameras(std::move(feeds), battle_.scenario().game(), options_.paced);
  cameras_ = &cameras;
  const std::unique_ptr<CameraLoop*, void (*)(CameraLoop**)> forget(&cameras_,
                                                                    [](CameraLoop** at) { *at = nullptr; });
  const std::shared_ptr<void> offering = pages_ ? pages_->offer(cameras) : nullptr;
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
    for (const CameraReport& report : reports) {
      take(report);
      // Screens get every frame of a file, however slow the computer; of a camera they want the newest.
      if (!cameras.is_live() && &report != &reports.back()) serve();
    }
    // A file that never shows the table says why at its end.
    if (may_publish_ && (cameras.is_live() || found_table_)) {
      if (const std::string line = narrator_.line_for(status_.problem, now_s()); !line.empty()) tell(line);
    }
    serve();
    if (options_.after_each_turn) options_.after_each_turn();
  }
  if (!found_table_ && !interrupted() && !stopped_) {
    throw InputError(status_.problem.empty() ? "The source gave no picture; check that it plays elsewhere."
                                             : status_.problem);
  }
}

void LiveGame::hold(const std::function<bool()>& done) {
  while (!interrupted() && !stopped_ && !done()) {
    serve();
    std::this_thread::sleep_for(std::chrono::duration<double>(kTickS));
  }
  if (status_.look) take({});
}

void LiveGame::serve_photographers(Site& site, bool can_end, const std::optional<Lens>& lens) {
  const auto frames = std::make_shared<FrameRoute>(
      battle_.scenario().game(), lens,
      [clock_s = options_.clock_s, zero_s = opened_s_] { return clock_s() - zero_s; });
  status_.look.emplace();
  resume_looks(frames->camera());
  may_publish_ = true;
  pages_.emplace(site, *this, can_end, frames);
}

/// Units may have moved since the last picture before a restart. After a longer break they have been laid out
/// again.
void LiveGame::resume_looks(HandHeldCamera& camera) {
  constexpr double kLongestBreakS = 3 * 3600;
  battle_.hold_stands();
  if (files_.recorder() == nullptr) return;
  const std::vector<Entry> entries = files_.recorder()->entries();
  const Entry* last = last_entry(entries, EntryKind::kCalibration);
  if (last == nullptr || clocks_.utc_s - read_utc_s(last->written_at) > kLongestBreakS) return;
  camera.resume(battle_.stands(), read_calibration(parse_entry(*last)));
  battle_.count_moves_from_here();
}

void LiveGame::take_look(const CameraReport& report) {
  status_.look->pictures = static_cast<int>(report.taken_from_mm.size());
  if (report.frame->problem.empty()) photographed_s_ = report.frame->poses.time_s;
  take(report);
  attempt("saving the game", [&] { save(); });
  status_.look->turn = battle_.state().turn;
  attempt("counting the stands", [&] { review_unread(); });
  attempt("drawing the game", [&] { publish(); });
}

std::string LiveGame::loss() const {
  return status_.warning.empty() ? "" : "The end of the game could not be saved. " + status_.warning;
}

void LiveGame::note_silence() {
  status_.problem = cameras_->silence();
  may_publish_ = true;
  battle_.hold_stands();
}

void LiveGame::take(const CameraReport& report) {
  follow_clock();
  for (const std::string& warning : report.source_warnings) publisher_.show(warning, now_s());
  if (pages_ && !report.pictures.empty()) pages_->show(report.pictures);
  if (pages_ && !report.cameras.empty()) pages_->show(report.cameras);
  if (pages_ && !report.cameras.empty()) pages_->keep_moment(report);
  attempt("following the table", [&] { report.frame ? take_frame(report) : take_last_report(); });
  if (GameRecorder* recorder = files_.recorder(); recorder != nullptr && !report.calibration.empty())
    recorder->note_calibration(report.calibration, battle_.time_s());
  if (report.frame) return;
  attempt("saving the game", [&] { save(); });
  attempt("saving the ground", [&] {
    if (files_.save_ground()) tell("The ground's file now has what the stands showed of its unsure parts.");
  });
}

void LiveGame::take_frame(const CameraReport& report) {
  const Tracked& tracked = *report.frame;
  may_publish_ = true;
  frame_ = tracked.poses.frame;
  status_.problem = tracked.problem;
  unread_.see(report);
  if (options_.json) print_line_or_drop(track_line(tracked.poses));
  if (!tracked.warnings.empty()) tell_open_warnings(tracked.warnings);
  if (!tracked.problem.empty()) {
    battle_.observe_nothing(tracked.poses);
    return record_and_announce();
  }

  if (!std::exchange(found_table_, true)) take_first_sight(tracked.poses);
  battle_.set_surveyed_markers(surveyed_outlines(battle_.scenario().game().table, report.table_markers));
  battle_.observe(tracked.poses);
  // Stands that are being put away lie on boxes and trays.
  if (battle_.stages().stage() != GameStage::kPackingUp) files_.note_ground(tracked.ground_points);
  if (!tracked.knock.empty()) battle_.note({.kind = "knock", .text = tracked.knock});
  const StageWatch& stages = battle_.stages();
  if (files_.photographer() != nullptr && (stages.is_in_play() || stages.stage() == GameStage::kDeploying))
    files_.photographer()->see(report);
  // The recording keeps the position that is being laid out, in case the program is stopped half-way.
  record_and_announce(battle_.is_laying_out() ? nullptr : &tracked.poses);
}

void LiveGame::take_first_sight(const PoseFrame& poses) {
  const KnownUnits open = battle_.view({}).known;
  const auto on_table = [&](const std::vector<StandPose>& stands) {
    return std::ranges::count_if(known_stands(battle_.scenario().game(), open, stands),
                                 [](const StandPose& stand) { return stand.state != StandState::kLost; });
  };
  tell(fmt::format("Found the table, with {} on it.", counted(on_table(poses.stands), "stand")));
  if (battle_.start_s() == 0 || battle_.is_laying_out()) return;
  // Figures hide half the markers from a photograph.
  if ((poses.is_photograph ? 8 : 2) * on_table(poses.stands) >=
      on_table(last_position(files_.recorder()->entries())))
    return;
  tell("Most stands are off the table, so the overlay shows where they stood.");
  submit({LayOut{.file = recording()}}, umpire_seat());
}

void LiveGame::take_last_report() {
  battle_.finish_observing();
  record_and_announce();
  Photographer* photographer = files_.photographer();
  if (photographer == nullptr) return;
  files_.recorder()->finish();
  if (battle_.stages().stage() != GameStage::kPackingUp)
    photographer->end_turn(photographer->turn(), battle_.time_s() - battle_.start_s(), false);
  photographer->serve(battle_.time_s(), true);
}

void LiveGame::tell_open_warnings(std::span<const Warning> warnings) {
  const std::set<int> secret = unknown_markers(battle_.scenario().game(), battle_.view({}).known);
  for (const std::string& sentence : warnings_.news(warnings, secret)) {
    warn(sentence);
    publisher_.show(sentence, now_s());
  }
}

/// Entries are dated by this reading alone, so none has a new time before the event that tells of it.
void LiveGame::follow_clock() {
  const ClockReading before = std::exchange(clocks_, read_clocks());
  if (files_.recorder() != nullptr) files_.recorder()->set_clock(clocks_.utc_s);
  for (Event& event : clock_events(before, clocks_)) battle_.note(std::move(event));
  record_and_announce();
}

Reply LiveGame::submit(const Request& request, const Seat& from) {
  files_.set_time(battle_.time_s());
  Reply reply = battle_.submit(request, from);
  record_and_announce();
  return reply;
}

std::string LiveGame::answer(const std::string& message) {
  const Game& game = battle_.scenario().game();
  std::string id;
  try {
    const JsonNode node = JsonNode::parse(message, "The command");
    id = node.text_or("id", "");
    if (node.text_or("format", "") != kSightingsFormat)
      return json_line(reply_json(game, id, submit(read_request(node), umpire_seat())));
    if (cameras_ == nullptr) throw InputError("The game is no longer watching the table; start it again.");
    Json reply = reply_json(game, id, {});
    reply.update(cameras_->hear(node));
    return json_line(reply);
  } catch (const std::exception& error) {
    return json_line(reply_json(game, id, {.refusal = failure_sentence(error, "that command")}));
  }
}

void LiveGame::record_and_announce(const PoseFrame* frame) {
  const std::vector<Action> actions = battle_.take_actions();
  if (files_.recorder() != nullptr) {
    files_.recorder()->note_actions(actions, frame, battle_.time_s());
    files_.photographer()->follow(actions, battle_);
  }
  if (!actions.empty()) save();
  for (const Action& action : actions) {
    for (const Event& event : action.events) {
      if (publisher_.announce(event, now_s()))
        (options_.json ? tell : print_line_or_drop)(clock_text(event.time_s) + "  " + event.text);
    }
  }
  for (const std::string& remark : battle_.take_remarks()) publisher_.show(remark, now_s());
}

void LiveGame::save() {
  if (files_.recorder() == nullptr) return;
  const std::filesystem::path before = recording();
  const std::string& problem = files_.recorder()->flush();
  if (recording() != before) {
    const std::string news =
        fmt::format("Another file has taken the name of {}, so the game is now saved as {}.",
                    before.filename().string(), recording().filename().string());
    warn(news);
    publisher_.show(news, now_s());
  }
  if (!problem.empty() && status_.warning.empty()) warn(problem);
  if (problem.empty() && !status_.warning.empty())
    tell("The game is being saved again, and nothing was lost.");
  status_.warning = problem;
}

void LiveGame::review_unread() {
  if (!status_.problem.empty()) unread_.lose_sight();
  const bool is_in_flux = battle_.is_laying_out() || battle_.stages().stage() == GameStage::kPackingUp;
  if (const std::string news = unread_.review(battle_.state(), is_in_flux); !news.empty()) {
    tell(news);
    publisher_.show(news, now_s());
  }
  status_.unread = unread_.unread();
  if (!status_.look) return;
  // No frame comes to say that time is passing.
  const double time_s = now_s() - opened_s_;
  battle_.set_time(battle_.start_s() + time_s);
  status_.look->age_min = status_.look->pictures > 0 ? static_cast<int>((time_s - photographed_s_) / 60) : 0;
  status_.look->unread = unread_.unread_units(time_s);
}

void LiveGame::serve() {
  attempt("reading the clock", [&] { follow_clock(); });
  if (listener_) {
    attempt("taking commands",
            [&] { listener_->serve([this](const std::string& message) { return answer(message); }); });
  }
  attempt("taking photographs", [&] {
    if (files_.photographer() != nullptr) files_.photographer()->serve(battle_.time_s(), false);
  });
  attempt("saving the game", [&] { save(); });
  attempt("counting the stands", [&] { review_unread(); });
  attempt("drawing the game", [&] { publish(); });
  if (pages_) attempt("serving the pages", [&] { pages_->serve(); });
}

void LiveGame::publish() {
  const std::uint64_t revision = publisher_.revision();
  if (pages_) publisher_.invite(pages_->invitation());
  const bool is_published = may_publish_ && publisher_.publish(battle_, status_, frame_, now_s());
  if (preview_)
    update_preview(!is_published ? std::optional<Drawing>()
                   : pages_      ? pages_->with_key(drawing())
                                 : drawing());
  if (!is_published) return;
  if (pages_ && publisher_.revision() != revision) pages_->show(drawing());
  if (tuio_) attempt("sending TUIO", [&] { tuio_->send(publisher_.measured()->view().stands, now_s()); });
  const Field& field = publisher_.measured()->measurer().field();
  if (field.has_rough_scale() && !std::exchange(told_of_scale_, true))
    tell(fmt::format("Ranges say \"about\": {}.", why_approximate(field)));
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
    publisher_.show(
        fmt::format("Vedette failed at {}, and goes on; its terminal or its log says more.", doing), now_s());
  }
}

}  // namespace vedette
