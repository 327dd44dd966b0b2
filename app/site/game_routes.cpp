#include "app/site/game_routes.h"

#include "app/live/recording_aide.h"
#include "app/site/game_json.h"
#include "app/site/page_pictures.h"
#include "model/error.h"
#include "platform/clock.h"
#include "report/exports/exports.h"
#include "report/exports/html_report.h"
#include "server/http/qr_code.h"

namespace vedette {
namespace {

constexpr std::size_t kPhotographBytes = std::size_t{40} << 20;

Viewpoint viewpoint_of(const WebRequest& request) { return {request.seat.side, request.seat.umpire}; }

WebReply report_as(const std::string& kind, const Story& story) {
  if (kind.empty() || kind == "html") return {report_html(story), "text/html; charset=utf-8"};
  if (kind == "mp4") return {time_lapse(story, {}, [](int, int) {}), "video/mp4"};
  return {export_text(story, kind), kind == "csv" ? "text/csv; charset=utf-8" : "application/json"};
}

/// The pages' side of a game. Requests under way may outlast the game, and are then turned away.
class GameRoutes {
 public:
  GameRoutes(Site& site, LiveGame& game, ServingOptions options)
      : site_(site), game_(game), options_(std::move(options)) {}

  TaskQueue& tasks() { return tasks_; }

  WebReply state(const WebRequest& request) {
    JsonObject state = site_.state_for(request, "game").boolean("can_end", options_.can_end);
    return tasks_.ask([&] {
      state.members_of(page_state_json(game_, viewpoint_of(request)))
          .json("unread", game_.publisher().unread());
      return WebReply{state.dump()};
    });
  }

  /// It passes through the game's thread, so that the projector shows as stale if that is held up.
  WebReply projector(const WebRequest& request) {
    const WebReply pulse = tasks_.ask([] { return WebReply{}; });
    return pulse.status == 200 ? site_.projector_state(request) : pulse;
  }

  WebReply events(const WebRequest& request) {
    return tasks_.ask([&] { return WebReply{page_events_json(game_.in_play(), viewpoint_of(request))}; });
  }

  WebReply odds(const WebRequest& request) {
    const Question question{request.text("question"), request.text("unit"), request.text("target")};
    return tasks_.ask(
        [&] { return WebReply{page_odds_json(game_.in_play(), viewpoint_of(request), question)}; });
  }

  WebReply picture(const WebRequest& request) {
    const TablePictureOptions options{
        width_asked(request), request.integer("shown", width_asked(request), 1, 100000),
        request.text("view") == "camera", request.integer("turned", 0, 0, 1) == 1};
    // The camera sees the room, and the QR code when that is on the table.
    if (options.camera && request.seat.privilege == Privilege::kOnlooker) {
      return refusal(403, "Only players are shown the camera's picture; scan the game's QR code.");
    }
    Drawing drawing;
    WebReply fetched = tasks_.ask([&] {
      drawing = game_.publisher().drawing_for(game_.in_play(), viewpoint_of(request), request.text("unit"));
      return WebReply{};
    });
    if (fetched.status != 200) return fetched;
    return site_.painter().ask(
        [&] { return table_picture(site_.board().view(), std::move(drawing), options); });
  }

  WebReply command(const WebRequest& request) { return carry_out(request.body, viewpoint_of(request)); }

  WebReply photograph(const WebRequest& request) {
    WebReply made = site_.clerk().ask([&] {
      return WebReply{photograph_request(request.text("id"), request.body, request.text("caption"))};
    });
    return made.status == 200 ? carry_out(made.body, viewpoint_of(request)) : made;
  }

  WebReply report(const WebRequest& request) {
    if (options_.recording.empty())
      throw InputError("This game is not being recorded; start `vedette run` with --record.");
    const Audience audience = request.seat.umpire ? Audience::kUmpire : Audience::kPlayers;
    return site_.clerk().ask([&] {
      return report_as(request.text("as"), tell_story(load_recording(options_.recording), audience));
    });
  }

  WebReply end(const WebRequest& /*request*/) {
    if (!options_.can_end)
      throw InputError("This game was started at a terminal; press Ctrl-C there to end it.");
    return tasks_.ask([&] {
      game_.stop();
      return WebReply{};
    });
  }

 private:
  WebReply carry_out(const std::string& command, const Viewpoint& sender) {
    WebReply reply = tasks_.ask([&] { return WebReply{game_.answer(command, sender)}; });
    if (reply.status == 200 && !JsonNode::parse(reply.body, "The reply").boolean_or("ok", false))
      reply.status = 400;
    return reply;
  }

  Site& site_;
  LiveGame& game_;  ///< Only for tasks.
  ServingOptions options_;
  TaskQueue tasks_;
};

class PageAide : public Aide {
 public:
  PageAide(Site& site, std::shared_ptr<GameRoutes> routes) : site_(site), routes_(std::move(routes)) {}
  ~PageAide() override { routes_->tasks().close(); }
  PageAide(const PageAide&) = delete;
  PageAide& operator=(const PageAide&) = delete;

  void see(LiveGame& /*game*/, CameraReport& report) override {
    if (!report.pictures.empty()) site_.board().pin(report.pictures);
  }

  void serve(LiveGame& game) override {
    if (std::exchange(revision_, game.publisher().revision()) != game.publisher().revision()) {
      site_.board().pin(game.publisher().drawing());
    }
    invite(game);
    // However many pages ask, the table gets its turn.
    constexpr double kLongestS = 0.01;
    const double until_s = steady_now_s() + kLongestS;
    while (routes_->tasks().do_one() && steady_now_s() < until_s) continue;
  }

 private:
  /// The QR code lies on the table from when phones may join until the next move or command.
  void invite(LiveGame& game) {
    if (commands_when_invited_) {
      if (game.in_play().commands_so_far() != *commands_when_invited_) game.publisher().invite({}, "");
    } else if (const std::string link = site_.invitation(); !link.empty()) {
      commands_when_invited_ = game.in_play().commands_so_far();
      game.publisher().invite(qr_rows(link), "Scan to play from a phone");
    }
  }

  Site& site_;
  std::shared_ptr<GameRoutes> routes_;
  std::optional<std::uint64_t> revision_;
  std::optional<std::size_t> commands_when_invited_;
};

}  // namespace

void serve_game(Site& site, LiveGame& game, const ServingOptions& options) {
  const auto routes = std::make_shared<GameRoutes>(site, game, options);
  game.enlist(std::make_shared<PageAide>(site, routes));
  site.board().pin(game.in_play().scenario().game());
  site.board().pin(std::vector<CameraPicture>());
  if (!options.recording.empty()) site.keys().keep_in(options.recording.string() + ".keys");
  const auto to = [&](WebReply (GameRoutes::*answer)(const WebRequest&)) {
    return std::bind_front(answer, routes);
  };
  site.offer({
      {"GET", "/api/state", Privilege::kOnlooker, to(&GameRoutes::state)},
      {"GET", "/api/projector", Privilege::kOnlooker, to(&GameRoutes::projector)},
      {"GET", "/api/events", Privilege::kOnlooker, to(&GameRoutes::events)},
      {"GET", "/api/odds", Privilege::kOnlooker, to(&GameRoutes::odds)},
      {"GET", "/api/picture", Privilege::kOnlooker, to(&GameRoutes::picture)},
      {"GET", "/api/report", Privilege::kPlayer, to(&GameRoutes::report)},
      {"POST", "/api/commands", Privilege::kPlayer, to(&GameRoutes::command)},
      {"POST", "/api/photograph", Privilege::kPlayer, to(&GameRoutes::photograph), kPhotographBytes},
      {"POST", "/api/end", Privilege::kHost, to(&GameRoutes::end)},
  });
}

}  // namespace vedette
