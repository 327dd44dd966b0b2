#include "app/live/recording_aide.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "app/live/live_game.h"
#include "app/live/photographer.h"
#include "app/terminal/console.h"
#include "app/terminal/photograph_files.h"
#include "files/json_text.h"
#include "files/request_json.h"
#include "model/error.h"
#include "report/photos/photographs.h"
#include "store/amendments.h"
#include "store/entries.h"
#include "store/play/casualty_watch.h"
#include "store/play/clock_watch.h"
#include "store/play/stage_watch.h"
#include "store/play_times.h"
#include "store/wall_clock.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

class RecordingAide : public Aide {
 public:
  RecordingAide(LiveGame& game, const std::vector<Entry>& entries)
      : game_(game),
        start_s_(game.outlook().time_s),
        start_(start_of_sitting(game.in_play().scenario().game(), game.in_play().log(), entries)),
        stages_(game.in_play().scenario().game(), start_),
        casualties_(game.in_play().scenario().game()),
        unfinished_(unfinished_moves(entries, game.in_play().scenario().game())),
        commands_seen_(game.in_play().commands_so_far()),
        turn_(start_.has_begun ? game.in_play().state().turn : 0) {
    follow_clock();
    if (game.recorder() != nullptr)
      photographer_.emplace(game.in_play().scenario().game().table, *game.recorder());
    for (const Entry& entry : entries) {
      if (entry.json.find("\"request\":") != std::string::npos)
        requests_.insert(parse_entry(entry).text_or("request", ""));
    }
    if (stages_.stage() != GameStage::kPlaying && stages_.is_certain() && !start_.recorded.inferred) {
      tell(fmt::format("The game is still {}; no move is recorded until it goes on.",
                       stage_name(stages_.stage())));
    }
  }

  void see(LiveGame& /*game*/, CameraReport& report) override {
    follow_clock();
    recover_moves();
    follow_commands();
    if (!report.frame) return finish(report.moves);
    if (!report.frame->problem.empty()) return sift_unseen(report.moves);
    const PoseFrame& poses = report.frame->poses;
    now_s_ = poses.time_s;
    stages_.see(poses, report.moves);
    if (stages_.is_in_play()) casualties_.see(poses, state(), report.moves);
    record_stages("");
    const bool is_worth_a_look = stages_.is_in_play() || stages_.stage() == GameStage::kDeploying;
    if (photographer_ && is_worth_a_look) photographer_->see(report);
    if (stages_.take_missed_move())
      game_.publisher().show("The game is paused, so that move was not recorded.", game_.now_s());
  }

  void serve(LiveGame& /*game*/) override {
    follow_clock();
    follow_commands();
    game_.publisher().set_stage(stages_.is_certain() ? stage_title(stage()) : "");
    if (!photographer_) return;
    // The last moves have been carried out by now, and it is known which turn this is.
    const bool is_closing = std::exchange(is_closing_, false);
    if (is_closing && stage() != GameStage::kPackingUp) photographer_->end_turn(turn_, now_s_, false);
    photographer_->serve(game_.outlook().time_s, is_closing);
    if (is_closing) game_.recorder()->flush();
  }

  std::optional<std::string> answer(LiveGame& /*game*/, const JsonNode& request) override {
    const std::string command = request.text_or("command", "");
    if (command != "stage" && command != "stand_lost" && command != "unit_is_at" && command != "photograph" &&
        command != "amend")
      return std::nullopt;
    const std::string id = request.text_or("id", "");
    const bool only_asks = command == "stage" && request.find("stage") == nullptr;
    if (id.empty() && !only_asks) request.fail(R"(this command has no "id"; give each command its own)");
    const bool repeated = !only_asks && requests_.contains(id);
    std::vector<std::string> events;
    if (!repeated && !only_asks) {
      follow_commands();
      if (command == "stage") events = set_stage(request, id);
      if (command == "stand_lost") events = lose_stand(request, id);
      if (command == "unit_is_at") events = place_unit(request, id);
      if (command == "photograph") add_photograph(request, id);
      if (command == "amend") keep(amendment_entry(request, recorder().entries()));
      requests_.insert(id);
    }
    return JsonObject()
        .boolean("repeated", repeated)
        .json("events", json_list(events))
        .text("stage", stage_name(stage()))
        .json("missing", missing_json())
        .dump();
  }

 private:
  GameStage stage() const { return stages_.stage(); }
  const GameState& state() const { return game_.in_play().state(); }

  GameRecorder& recorder() {
    if (game_.recorder() == nullptr)
      throw InputError("This game is not being recorded; start `vedette run` with --record.");
    return *game_.recorder();
  }

  /// While the disk is full it waits with the rest, and the overlay says so.
  void keep(Entry entry) {
    recorder().note(std::move(entry));
    recorder().flush();
  }

  /// Entries are dated by this reading alone, so none has a new time before the event that tells of it.
  void follow_clock() {
    const ClockReading before = std::exchange(clocks_, read_clocks());
    if (game_.recorder() != nullptr) game_.recorder()->set_clock(clocks_.utc_s);
    const std::vector<Event> events = clock_events(before, clocks_, game_.outlook().time_s, state().turn);
    if (!events.empty()) game_.record_and_announce(events);
  }

  void recover_moves() {
    for (const Move& move : std::exchange(unfinished_, {})) {
      game_.answer(command_line_json(
          move_command(move, fmt::format("tracker-{}", game_.in_play().commands_so_far() + 1))));
    }
  }

  void sift_unseen(std::vector<Move>& moves) {
    stages_.sift(moves);
    if (stages_.is_in_play()) casualties_.see({}, state(), moves);
    record_stages("");
  }

  void finish(std::vector<Move>& moves) {
    stages_.finish(moves);
    if (stages_.is_in_play()) casualties_.see({}, state(), moves);
    record_stages("");
    is_closing_ = true;
  }

  /// Commands show that play is on, and that a turn is over.
  void follow_commands() {
    const std::vector<Command>& log = game_.in_play().log();
    std::optional<double> first_move_s;
    bool has_played = false;
    for (const Command& command : std::span(log).subspan(std::exchange(commands_seen_, log.size()))) {
      has_played = has_played || belongs_to_play(command);
      if (!first_move_s && command.move.distance_mm > 0) first_move_s = command.move.start_s - start_s_;
    }
    if (has_played) stages_.note_play();
    record_stages("");
    if (turn_ == state().turn || (turn_ == 0 && !has_played && !first_move_s)) return;
    if (photographer_ && turn_ < state().turn) {
      const bool is_inferred = first_move_s && !has_played;
      photographer_->end_turn(turn_, is_inferred ? *first_move_s : now_s_, !is_inferred);
    }
    turn_ = state().turn;
  }

  std::vector<std::string> record_stages(const std::string& request) {
    std::vector<Event> events;
    std::vector<std::string> lines;
    for (StageChange change : stages_.take_changes()) {
      if (photographer_ && change.stage == GameStage::kPackingUp)
        photographer_->end_turn(turn_, change.since_s, false);
      change.since_s += start_s_;
      Event& event = events.emplace_back(
          stage_event(change, std::max(game_.outlook().time_s, start_s_ + now_s_), state().turn));
      if (!request.empty()) event.with("request", request);
      lines.push_back(event_line(event));
    }
    if (!events.empty()) game_.record_and_announce(events);
    return lines;
  }

  std::vector<std::string> set_stage(const JsonNode& request, const std::string& id) {
    request.allow_only({"id", "command", "stage"});
    stages_.set(static_cast<GameStage>(request.at("stage").choice(stage_names())));
    if (turn_ == 0 && stage() == GameStage::kPlaying) {
      if (photographer_) photographer_->end_turn(0, now_s_, true);
      turn_ = state().turn;
    }
    return record_stages(id);
  }

  /// Gives the game a command, and returns its reply. Throws InputError if it is refused.
  JsonNode submit(const Command& command) {
    JsonNode reply = JsonNode::parse(game_.answer(command_line_json(command)), "The reply");
    if (!reply.at("ok").boolean()) throw InputError(reply.at("error").text());
    return reply;
  }

  std::vector<std::string> lose_stand(const JsonNode& request, const std::string& id) {
    request.allow_only({"id", "command", "marker"});
    const int marker = request.at("marker").integer(0, 1'000'000);
    const Move move =
        casualties_.confirm_loss(marker, state(), game_.in_play().stands(), game_.outlook().time_s);
    const JsonNode reply = submit(move_command(move, id));
    if (reply.boolean_or("repeated", false)) return {};

    const Event event = casualties_.loss_event(marker, state(), move.end_s, id);
    game_.record_and_announce({event});
    if (event.secret) return {};
    std::vector<std::string> lines{event_line(event)};
    for (const JsonNode& line : reply.items_of("events")) lines.push_back(line.dump());
    return lines;
  }

  std::vector<std::string> place_unit(const JsonNode& request, const std::string& id) {
    request.allow_only({"id", "command", "marker"});
    if (std::ranges::count(game_.in_play().log(), id, &Command::id) > 0) return {};
    const Command command = casualties_.confirm_place(request.at("marker").integer(0, 1'000'000), state(),
                                                      game_.in_play().stands(), game_.outlook().time_s, id);
    const JsonNode reply = submit(command);
    std::vector<std::string> lines;
    for (const JsonNode& line : reply.items_of("events")) lines.push_back(line.dump());
    return lines;
  }

  void add_photograph(const JsonNode& request, const std::string& id) {
    constexpr double kLongestBeforeS = 3600;
    request.allow_only({"id", "command", "jpeg_base64", "caption", "taken_at"});
    const double began_s = recorder().began_utc_s();
    Frame frame;
    std::string jpeg = from_base64(request.at("jpeg_base64").text());
    read_photograph_into(jpeg, "The photograph", frame);
    const bool is_ready = jpeg.starts_with("\xFF\xD8") && jpeg.find("Exif") == std::string::npos &&
                          std::max(frame.grey.cols, frame.grey.rows) <= kPhotographPx;
    if (!is_ready) jpeg = jpeg_of(colour_of(frame));
    // A time outside the game comes from a clock that is wrong, and the photograph is taken to be new.
    const double taken_s = read_utc_s(request.text_or("taken_at", ""));
    const bool is_likely = taken_s > began_s - kLongestBeforeS && taken_s < utc_now_s();
    keep(photograph_entry({.turn = is_likely ? std::nullopt : std::optional(turn_),
                           .taken_utc_s = is_likely ? taken_s : 0,
                           .caption = request.text_or("caption", ""),
                           .request = id,
                           .jpeg = std::move(jpeg)},
                          game_.outlook().time_s));
  }

  std::string missing_json() const {
    // The first casualties may come before the first move.
    if (stage() != GameStage::kPlaying && !stages_.is_in_play()) return "[]";
    std::vector<std::string> stands;
    for (const CasualtyWatch::Missing& stand : casualties_.missing(state(), game_.in_play().stands())) {
      if (state().units[stand.unit].hidden) continue;
      const std::string& unit = game_.in_play().scenario().game().units[stand.unit].id;
      JsonObject json;
      json.json("marker", std::to_string(stand.marker)).text("unit", unit);
      if (stand.may_be_the_unit) json.boolean("may_be_the_unit", true);
      stands.push_back(json.dump());
    }
    return json_list(stands);
  }

  LiveGame& game_;
  double start_s_;  ///< Time played before this sitting.
  StageWatch::Start start_;
  StageWatch stages_;
  CasualtyWatch casualties_;
  std::optional<Photographer> photographer_;
  std::vector<Move> unfinished_;
  std::set<std::string> requests_;
  std::size_t commands_seen_;
  int turn_;  ///< The one that is to be photographed next.
  double now_s_ = 0;
  ClockReading clocks_ = read_clocks();
  bool is_closing_ = false;
};

}  // namespace

std::unique_ptr<Aide> make_recording_aide(LiveGame& game) {
  return std::make_unique<RecordingAide>(
      game, game.recorder() != nullptr ? game.recorder()->entries() : std::vector<Entry>());
}

std::string photograph_request(const std::string& id, std::string file_bytes, const std::string& caption) {
  Frame frame;
  read_photograph_into(std::move(file_bytes), "The photograph", frame);
  JsonObject json;
  json.text("id", id).text("command", "photograph").text("caption", caption);
  if (const std::optional<double> taken_s = taken_utc_s(frame)) json.text("taken_at", utc_text(*taken_s));
  return json.text("jpeg_base64", to_base64(jpeg_of(colour_of(frame)))).dump();
}

}  // namespace vedette
