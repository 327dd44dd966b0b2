#include "server/game/game_routes.h"

#include <limits>

#include "files/event_json.h"
#include "files/json_build.h"
#include "files/request_json.h"
#include "model/error.h"
#include "platform/clock.h"
#include "server/game/guess_json.h"
#include "server/game/players_photograph.h"
#include "server/site/page_pictures.h"
#include "server/site/report_routes.h"
#include "wire/reply_json.h"

namespace vedette {
namespace {

Json heard_event_json(const HeardEvent& heard) {
  Json json = event_json(heard.event);
  add_members(json, "undone", heard.is_undone, "may_undo", heard.may_undo);
  return json;
}

}  // namespace

GameRoutes::GameRoutes(Site& site, RunningGame& game, bool can_end, std::shared_ptr<FrameRoute> frames)
    : site_(site),
      game_(game),
      scenario_(game.battle().scenario()),
      is_recorded_(!game.recording().empty()),
      can_end_(can_end),
      frames_(std::move(frames)) {}

Routes GameRoutes::routes() {
  const auto to = [&](WebReply (GameRoutes::*answer)(const WebRequest&)) {
    return std::bind_front(answer, shared_from_this());
  };
  Routes routes{
      {"GET", "/api/state", Privilege::kOnlooker, to(&GameRoutes::state)},
      {"GET", "/api/projector", Privilege::kOnlooker, to(&GameRoutes::projector)},
      {"GET", "/api/events", Privilege::kOnlooker, to(&GameRoutes::events)},
      {"GET", "/api/odds", Privilege::kOnlooker, to(&GameRoutes::odds)},
      {"GET", "/api/guesses", Privilege::kPlayer, to(&GameRoutes::guesses)},
      {"GET", "/api/picture", Privilege::kOnlooker, to(&GameRoutes::picture)},
      {"POST", "/api/commands", Privilege::kPlayer, to(&GameRoutes::command)},
      {"POST", "/api/photograph", Privilege::kPlayer, to(&GameRoutes::photograph), kPhotographBytes},
      {"POST", "/api/frames", Privilege::kPlayer, to(&GameRoutes::frame), kPhotographBytes},
      {"POST", "/api/end", Privilege::kHost, to(&GameRoutes::end)},
  };
  std::ranges::move(
      report_routes({"/api/report", Privilege::kPlayer,
                     [self = shared_from_this()](const WebRequest&) { return self->recording(); },
                     std::bind_front(&GameRoutes::carry_out, shared_from_this())}),
      std::back_inserter(routes));
  return routes;
}

WebReply GameRoutes::with_page(const Seat& seat, const std::function<WebReply(SeatPage&)>& work) {
  std::optional<View> view;
  TableStatus status;
  WebReply fetched = tasks_.ask([&] {
    view = game_.battle().view(seat);
    status = game_.status();
    return WebReply{};
  });
  if (!view) return fetched;
  std::unique_lock map_lock(mutex_);
  LockedPage& locked = pages_[{seat.role, seat.side}];
  map_lock.unlock();
  const std::lock_guard lock(locked.mutex);
  if (!locked.page) locked.page.emplace(*view);
  locked.page->update(std::move(*view), std::move(status));
  return work(*locked.page);
}

/// Its "news" is a digest of what the seat is shown, so a secret neither changes it nor ends the wait.
WebReply GameRoutes::state(const WebRequest& request) {
  const int after = request.integer("after", -1, -1, std::numeric_limits<int>::max());
  const int voidings = site_.keys().voidings();
  // Short, since a reply with no news is how a page knows that it is still up to date.
  const double until_s = steady_now_s() + 1;
  for (bool is_last = false;;) {
    const std::uint64_t changes = site_.table().changes();
    if (site_.keys().voidings() != voidings)
      return refusal(503, "The keys have just been voided; ask again.");
    Json site = json_object("recorded", is_recorded_, "can_end", can_end_);
    site_.add_to_state(site, request.seat, "game");
    WebReply reply = with_page(request.seat, [&](SeatPage& page) {
      const int news = page.news(site);
      if (news == after && !is_last) return WebReply{.body = ""};
      add_members(site, "news", news, "pictures", site_.table().view().pictures_so_far);
      return WebReply{page.state_text(site)};
    });
    if (!reply.body.empty()) return reply;
    is_last = !site_.table().await_change(changes, until_s - steady_now_s()) || steady_now_s() >= until_s;
  }
}

/// It passes through the game's thread, so that the projector shows as stale if that is held up.
WebReply GameRoutes::projector(const WebRequest& request) {
  const WebReply pulse = tasks_.ask([] { return WebReply{}; });
  return pulse.status == 200 ? site_.projector_state(request) : pulse;
}

WebReply GameRoutes::events(const WebRequest& request) {
  constexpr std::size_t kMostEvents = 300;
  std::vector<HeardEvent> log;
  const WebReply fetched = tasks_.ask([&] {
    log = game_.battle().log_for(request.seat, kMostEvents);
    return WebReply{};
  });
  return fetched.status == 200 ? json_reply(json_object("events", json_array(log, heard_event_json)))
                               : fetched;
}

WebReply GameRoutes::odds(const WebRequest& request) {
  const Question question{request.text("question"), request.text("unit"), request.text("target"),
                          request.text("weapon")};
  return with_page(request.seat, [&](SeatPage& page) { return json_reply(page.odds(question)); });
}

WebReply GameRoutes::guesses(const WebRequest& request) {
  const int turn = request.integer("turn", 1, 1, 1'000'000);
  return tasks_.ask(
      [&] { return json_reply(guess_json(game_.battle().scenario(), game_.battle().guess(turn))); });
}

WebReply GameRoutes::picture(const WebRequest& request) {
  const TablePictureOptions options{
      width_asked(request), request.integer("shown", width_asked(request), 1, 100000),
      request.text("view") == "camera", request.integer("turned", 0, 0, 1) == 1};
  // The camera sees the room, and the QR code when that is on the table.
  if (options.camera && !request.seat.plays())
    return refusal(403, "Only players are shown the camera's picture; scan the game's QR code.");
  Drawing drawing;
  WebReply fetched = with_page(request.seat, [&](SeatPage& page) {
    drawing = page.drawing(request.text("unit"));
    drawing.in_full = drawing.in_full || request.integer("all", 0, 0, 1) == 1;
    return WebReply{};
  });
  if (fetched.status != 200) return fetched;
  return site_.picture_thread().ask(
      [&] { return table_picture(site_.table().view(), std::move(drawing), options); });
}

std::filesystem::path GameRoutes::recording() {
  if (!is_recorded_) throw InputError("This game is not being recorded; start `vedette run` with --record.");
  std::filesystem::path recording;
  tasks_.ask([&] {
    recording = game_.recording();
    return WebReply{};
  });
  if (recording.empty())
    throw InputError("The game is busy or has been closed; try again, or go back to the first page.");
  return recording;
}

WebReply GameRoutes::command(const WebRequest& request) {
  std::string id;
  Request asked;
  try {
    const JsonNode node = JsonNode::parse(request.body, "The command");
    id = node.text_or("id", "");
    asked = read_request(node);
  } catch (const InputError& error) {
    return json_reply(reply_json(scenario_.game(), id, {.refusal = error.what()}), 400);
  }
  return carry_out(asked, request.seat);
}

WebReply GameRoutes::photograph(const WebRequest& request) {
  Request asked{.id = request.text("id")};
  if (asked.id.empty()) throw InputError("This photograph has no id; give each its own.");
  const WebReply made = site_.slow_thread().ask([&] {
    asked.what = photograph_request(request.body, request.text("caption"));
    return WebReply{};
  });
  return made.status == 200 ? carry_out(asked, request.seat) : made;
}

WebReply GameRoutes::frame(const WebRequest& request) {
  if (!frames_) {
    throw InputError(
        "A camera watches this game, so it takes no pictures of the table; to put one in the report, add it "
        "in "
        "the Log.");
  }
  return frames_->take(request.body, site_.moments(), [&](const CameraReport& report) {
    return tasks_.ask([&] {
      game_.take_look(report);
      Json reply = json_object("ok", true, "problem", game_.status().problem);
      add_status(reply, game_.status());
      return json_reply(reply);
    });
  });
}

WebReply GameRoutes::carry_out(const Request& request, const Seat& from) {
  return tasks_.ask([&] {
    const Reply reply = game_.submit(request, from);
    return json_reply(reply_json(scenario_.game(), request.id, reply), reply.refusal.empty() ? 200 : 400);
  });
}

WebReply GameRoutes::end(const WebRequest& /*request*/) {
  if (!can_end_) throw InputError("This game was started at a terminal; press Ctrl-C there to end it.");
  return tasks_.ask([&] {
    game_.stop();
    return WebReply{};
  });
}

}  // namespace vedette
