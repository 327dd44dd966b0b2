#include "app/site/site.h"

#include <fmt/format.h>

#include "app/site/page_json.h"
#include "app/site/page_pictures.h"
#include "app/terminal/console.h"
#include "calibration/planning/expected_error.h"
#include "model/error.h"
#include "overlay/paint/error_picture.h"
#include "platform/system.h"
#include "server/http/qr_code.h"

namespace vedette {
namespace {

std::string seat_name(const Seat& seat) {
  return seat.umpire ? "Umpire" : seat.side.empty() ? "Players" : seat.side;
}

ErrorMap error_map_of(const TableInView& view) {
  const std::vector<TableCalibration> cameras = view.calibrations();
  if (cameras.empty()) throw InputError("No camera of this computer has found the table; see to that first.");
  return expected_error(*view.game, cameras);
}

WebReply advice_reply(const ErrorMap& map) {
  return {JsonObject().text("verdict", map.verdict).json("advice", text_list(map.advice)).dump()};
}

JsonNode body_of(const WebRequest& request) { return JsonNode::parse(request.body, "The command"); }

}  // namespace

Site::Site(const HttpAddress& address) : projector_(board_, settings_folder()), server_(warn) {
  first_ = server_.listen(address);
  if (!first_.is_loopback()) network_ = first_;
}

Site::~Site() { board_.close(); }

void Site::offer(Routes routes) {
  for (Route& route : own_routes()) routes.push_back(std::move(route));
  server_.offer(std::move(routes));
  board_.post_news();
}

JsonObject Site::state_for(const WebRequest& request, std::string_view mode) {
  const int news = board_.await_news(request);
  const Seat& seat = request.seat;
  return JsonObject()
      .json("news", std::to_string(news))
      .text("mode", mode)
      .json("seat", JsonObject()
                        .boolean("may_play", seat.privilege >= Privilege::kPlayer)
                        .boolean("may_host", seat.privilege == Privilege::kHost)
                        .boolean("umpire", seat.umpire)
                        .text("side", seat.side)
                        .dump())
      .json("projector", projector_.json())
      .json("pictures", std::to_string(board_.view().pictures_so_far));
}

WebReply Site::projector_state(const WebRequest& window) {
  projector_.hear_from(window);
  return {state_for(window, "projector").dump()};
}

std::string Site::own_link() {
  if (first_.is_loopback()) return first_.url() + "/";
  const HttpAddress here = first_.is_wildcard() ? HttpAddress{.port = first_.port} : first_;
  return here.url() + "/#key=" + keys().key_of({Privilege::kHost});
}

std::string Site::invitation() { return network_address() ? link_for({Privilege::kPlayer}) : ""; }

void Site::tell_links() {
  tell("The page is at " + own_link());
  if (!network_address()) return;
  tell(qr_for_terminal(qr_rows(invitation())) +
       "Scan that to play from a phone. A side's link shows its hidden units too:");
  for (const Seat& seat : seats()) tell(fmt::format("  {}: {}", seat_name(seat), link_for(seat)));
}

std::optional<HttpAddress> Site::network_address() const {
  const std::lock_guard lock(mutex_);
  if (!network_ || !network_->is_wildcard()) return network_;
  const std::string number = machine_address();
  return number.empty() ? HttpAddress{.port = network_->port} : HttpAddress{number, network_->port};
}

std::string Site::link_for(const Seat& seat) {
  return network_address().value_or(first_).url() + "/#key=" + keys().key_of(seat);
}

std::vector<Seat> Site::seats() const {
  std::vector<Seat> all{{Privilege::kPlayer}};
  const std::shared_ptr<const Game> game = board_.view().game;
  for (const Unit& unit : game->units) {
    if (std::ranges::count(all, unit.side, &Seat::side) == 0) all.push_back({Privilege::kPlayer, unit.side});
  }
  all.push_back({.privilege = Privilege::kHost, .umpire = true});
  return all;
}

void Site::let_phones_in() {
  const std::lock_guard lock(mutex_);
  if (network_) return;
  if (machine_address().empty()) {
    throw InputError(
        "This computer is on no network; join the phones' Wi-Fi, or a phone's hotspot, and try again.");
  }
  // The same port each time, if it is free, so that phones find their way back after a restart.
  try {
    network_ = server_.listen({"0.0.0.0", (first_.port + 1) % 65536});
  } catch (const InputError&) {
    network_ = server_.listen({"0.0.0.0", 0});
  }
}

WebReply Site::codes() {
  const auto code_of = [&](const Seat& seat) {
    return JsonObject()
        .text("name", seat_name(seat))
        .text("kind", seat.umpire         ? "umpire"
                      : seat.side.empty() ? "table"
                                          : "side")
        .text("link", link_for(seat))
        .json("rows", text_list(qr_rows(link_for(seat))))
        .dump();
  };
  const std::optional<HttpAddress> network = network_address();
  return {JsonObject()
              .boolean("on_network", network.has_value())
              .text("address", network.value_or(first_).url())
              .json("codes", list_of(seats(), code_of))
              .dump()};
}

Routes Site::own_routes() {
  using Asked = const WebRequest&;
  return {
      {"GET", "/api/codes", Privilege::kHost, [this](Asked) { return codes(); }},
      {"POST", "/api/network", Privilege::kHost,
       [this](Asked) {
         let_phones_in();
         return codes();
       }},
      {"GET", "/api/camera.jpg", Privilege::kPlayer,
       [this](Asked asked) {
         return painter_.ask([&] { return camera_picture(board_.view(), width_asked(asked)); });
       }},
      {"GET", "/api/straight.jpg", Privilege::kPlayer,
       [this](Asked asked) {
         return painter_.ask([&] { return straight_picture(board_.view(), width_asked(asked)); });
       }},
      {"GET", "/api/advice", Privilege::kOnlooker,
       [this](Asked) { return clerk_.ask([&] { return advice_reply(error_map_of(board_.view())); }); }},
      {"GET", "/api/error.png", Privilege::kOnlooker,
       [this](Asked) {
         return clerk_.ask([&] {
           return WebReply{error_picture_png(error_map_of(board_.view())), "image/png"};
         });
       }},
      {"GET", "/api/projector.png", Privilege::kOnlooker,
       [this](Asked asked) { return projector_.picture(asked); }},
      {"POST", "/api/projector", Privilege::kPlayer,
       [this](Asked asked) {
         projector_.act(body_of(asked));
         return WebReply{};
       }},
      // It only answers a calibration that a player began, and a projector's laptop cannot scan a code.
      {"POST", "/api/projector/shown", Privilege::kOnlooker,
       [this](Asked asked) {
         projector_.take_acknowledgement(body_of(asked));
         return WebReply{};
       }},
  };
}

}  // namespace vedette
