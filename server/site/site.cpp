#include "server/site/site.h"

#include <algorithm>

#include <fmt/format.h>

#include "calibration/planning/expected_error.h"
#include "files/json_build.h"
#include "model/error.h"
#include "overlay/paint/error_picture.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "server/http/qr_code.h"
#include "server/site/page_pictures.h"

namespace vedette {
namespace {

ErrorMap error_map_of(const TableInView& view) {
  const std::vector<TableCalibration> cameras = view.calibrations();
  if (cameras.empty()) throw InputError("No camera of this computer has found the table; see to that first.");
  return expected_error(*view.game, cameras);
}

WebReply advice_reply(const ErrorMap& map) {
  return json_reply(json_object("verdict", map.verdict, "advice", map.advice));
}

JsonNode body_of(const WebRequest& request) { return JsonNode::parse(request.body, "The command"); }

}  // namespace

bool is_another_device(std::string_view peer, std::span<const std::string> own) {
  constexpr std::string_view kIpv4WithinIpv6 = "::ffff:";
  if (peer.starts_with(kIpv4WithinIpv6)) peer.remove_prefix(kIpv4WithinIpv6.size());
  return !HttpAddress{std::string(peer)}.is_loopback() && std::ranges::count(own, peer) == 0;
}

Site::Site(const HttpAddress& address, std::function<void(const std::string&)> warn, SiteOptions options)
    : log_(std::move(options.log)),
      memory_(options.subject),
      cameras_(table_, memory_, std::move(options.open_feed)),
      projector_(table_, settings_folder()),
      server_(std::move(warn)) {
  first_ = server_.listen(address);
  if (!first_.is_loopback()) network_ = first_;
  if (!memory_.keys_file().empty()) keys().keep_in(memory_.keys_file(), true);
  let_phones_back_in();
}

Site::~Site() { table_.close(); }

void Site::offer(Routes routes) {
  for (Route& route : own_routes()) routes.push_back(std::move(route));
  for (Route& route : cameras_.routes()) routes.push_back(std::move(route));
  for (Route& route : problems_.routes()) routes.push_back(std::move(route));
  server_.offer(std::move(routes));
  table_.note_news();
}

void Site::add_to_state(Json& state, const Seat& seat, std::string_view mode) {
  state["mode"] = mode;
  state["seat"] = json_object("may_play", seat.plays(), "may_host", seat.hosts, "umpire", seat.is_umpire(),
                              "side", seat.side);
  state["projector"] = projector_.json();
}

WebReply Site::plain_state(const WebRequest& request, std::string_view mode) {
  const int news = table_.await_news(request);
  Json state = json_object("news", news, "pictures", table_.view().pictures_so_far);
  add_to_state(state, request.seat, mode);
  if (is_only(kPhotographsSource, cameras_.list()))
    state["photograph"] = cameras_.status_json(std::string(kPhotographsSource));
  return json_reply(state);
}

WebReply Site::projector_state(const WebRequest& window) {
  const int number = projector_.hear_from(window);
  Json state = json_object("news", table_.await_news(window), "window", number);
  add_to_state(state, window.seat, "projector");
  return json_reply(state);
}

std::string Site::own_link() {
  if (first_.is_loopback()) return first_.url() + "/";
  const HttpAddress here = first_.is_wildcard() ? HttpAddress{.port = first_.port} : first_;
  return here.url() + "/#key=" + keys().key_of(host_seat());
}

std::string Site::invitation(const Seat& seat) { return network_address() ? link_for(seat) : ""; }

std::string Site::links_text() {
  std::string text = "The page is at " + own_link();
  if (!network_address()) return text;
  text += "\n" + qr_for_terminal(qr_rows(link_for({Role::kPlayers}))) +
          "Scan that to play from a phone. A side's link shows its hidden units too:";
  for (const Seat& seat : seats()) text += fmt::format("\n  {}: {}", seat.name(), link_for(seat));
  return text;
}

std::string Site::camera_link_text(const FeedLabel& camera) {
  const std::string link = camera_link(camera.source);
  if (!network_address()) {
    return fmt::format(
        "No phone can reach camera {} until you give --http 0.0.0.0:8080, or press Cameras on the page: {}",
        camera.name, link);
  }
  return qr_for_terminal(qr_rows(link)) +
         fmt::format("Scan that with the phone that is to be camera {}: {}", camera.name, link);
}

std::string Site::camera_link(const std::string& source) {
  return network_address().value_or(first_).url() + "/camera#key=" + memory_.camera_key(source);
}

std::optional<HttpAddress> Site::network_address() const {
  const std::lock_guard lock(mutex_);
  if (!network_ || !network_->is_wildcard()) return network_;
  const std::string number = machine_address();
  return number.empty() ? HttpAddress{.port = network_->port} : HttpAddress{number, network_->port};
}

std::string Site::link_for(const Seat& seat) {
  return network_address().value_or(first_).url() + (seat.plays() ? "/#key=" + keys().key_of(seat) : "/");
}

std::vector<Seat> Site::seats() const {
  std::vector<Seat> all{{Role::kPlayers}};
  const std::shared_ptr<const Game> game = table_.view().game;
  for (const Unit& unit : game->units) {
    if (std::ranges::count(all, unit.side, &Seat::side) == 0) all.push_back({Role::kSide, unit.side});
  }
  all.push_back(umpire_seat());
  return all;
}

void Site::let_phones_in(int port) {
  const std::lock_guard lock(mutex_);
  if (network_) return;
  if (machine_address().empty()) {
    throw InputError(
        "This computer is on no network; join the phones' Wi-Fi, or a phone's hotspot, and try again.");
  }
  try {
    network_ = server_.listen({"0.0.0.0", port});
  } catch (const InputError&) {
    network_ = server_.listen({"0.0.0.0", 0});
  }
  log_->add(fmt::format("Phones may join, at {}, port {}.", machine_address(), network_->port));
}

/// Only at the address that they know. At any other this is another network, where nobody has asked for it.
void Site::let_phones_back_in() {
  const std::optional<HttpAddress> before = memory_.network();
  if (before && !before->host.empty() && before->host == machine_address()) let_phones_in(before->port);
}

WebReply Site::answer_network(const WebRequest& request) {
  const bool again = request.integer("again", 1, 0, 1) == 1;
  if (again) let_phones_in((first_.port + 1) % 65536);
  if (first_.is_loopback()) memory_.keep_network(again ? network_address() : std::nullopt);
  return json_reply(codes());
}

Json Site::reach_json() {
  const HttpAddress address = network_address().value_or(first_);
  const std::array own{machine_address(), address.host};
  const bool is_reached = std::ranges::any_of(
      server_.peers(), [&](const std::string& peer) { return is_another_device(peer, own); });
  return json_object("is_reached", is_reached, "firewall", is_reached ? "" : firewall_advice(address.port));
}

WebReply Site::quit(const Seat& asker) {
  if (asker.is_umpire())
    return refusal(403, "Only the computer that runs Vedette may stop it; press Quit there.");
  log_->add("Quit was pressed.");
  interrupt();
  return {};
}

Json Site::cameras_json() {
  const CameraList cameras = cameras_.list();
  const auto camera_json = [&](const CameraChoice& camera) {
    Json json = cameras_.status_json(camera.source);
    json["choice"] = camera.json();
    if (is_live_phone(camera.source))
      add_members(json, "link", camera_link(camera.source), "rows", qr_rows(camera_link(camera.source)));
    return json;
  };
  return json_object("cameras", json_array(cameras, camera_json), "share",
                     share_in_view(cameras_.statuses(), table_.view().game->table), "on_network",
                     network_address().has_value(), "webcams", webcams_json());
}

Json Site::codes() {
  const auto code_of = [&](const Seat& seat) {
    const char* kind = seat.is_umpire() ? "umpire" : seat.side.empty() ? "table" : "side";
    return json_object("name", seat.name(), "kind", kind, "link", link_for(seat), "rows",
                       qr_rows(link_for(seat)));
  };
  const std::optional<HttpAddress> network = network_address();
  return json_object("on_network", network.has_value(), "address", network.value_or(first_).url(), "codes",
                     json_array(seats(), code_of), "again",
                     first_.is_loopback() ? Json(memory_.network().has_value()) : Json());
}

WebReply Site::void_keys(const Seat& asker) {
  keys().void_all();
  table_.note_change();
  Json reply = codes();
  // So that an umpire does not lock himself out.
  if (asker.is_umpire()) reply["own_key"] = keys().key_of(asker);
  return json_reply(reply);
}

Routes Site::own_routes() {
  using Asked = const WebRequest&;
  return {
      {"GET", "/api/codes", Privilege::kHost, [this](Asked) { return json_reply(codes()); }},
      {"POST", "/api/codes/void", Privilege::kHost, [this](Asked asked) { return void_keys(asked.seat); }},
      {"POST", "/api/network", Privilege::kHost, [this](Asked asked) { return answer_network(asked); }},
      {"GET", "/api/network", Privilege::kHost, [this](Asked) { return json_reply(reach_json()); }},
      {"POST", "/api/quit", Privilege::kHost, [this](Asked asked) { return quit(asked.seat); }},
      {"GET", "/api/cameras", Privilege::kHost, [this](Asked) { return json_reply(cameras_json()); }},
      {"POST", "/api/cameras", Privilege::kHost,
       [this](Asked asked) {
         cameras_.change(read_camera_list(body_of(asked)));
         return json_reply(cameras_json());
       }},
      {"GET", "/api/camera.jpg", Privilege::kPlayer,
       [this](Asked asked) {
         return picture_thread_.ask([&] {
           return camera_picture(table_.view(), width_asked(asked), asked.integer("camera", 0, 0, 1000));
         });
       }},
      {"GET", "/api/straight.jpg", Privilege::kPlayer,
       [this](Asked asked) {
         return picture_thread_.ask([&] { return straight_picture(table_.view(), width_asked(asked)); });
       }},
      {"GET", "/api/advice", Privilege::kOnlooker,
       [this](Asked) { return slow_thread_.ask([&] { return advice_reply(error_map_of(table_.view())); }); }},
      {"GET", "/api/error.png", Privilege::kOnlooker,
       [this](Asked) {
         return slow_thread_.ask([&] {
           return WebReply{error_picture_png(error_map_of(table_.view())), "image/png"};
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
