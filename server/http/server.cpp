#include "server/http/server.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"
#include "platform/clock.h"
#include "platform/system.h"
#include "server/http/certificate.h"
#include "server/http/guarded_server.h"
#include "server/http/page_files.h"
#include "server/http/rate_limit.h"

namespace vedette {
namespace {

constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src "
    "'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::optional<WebReply> page_at(const std::string& path) {
  const bool is_page = path == "/" || path == "/tv" || path == "/projector" || path == "/camera";
  const std::string name = is_page             ? "index.html"
                           : path == "/report" ? "report.html"
                                               : path.substr(path.starts_with('/') ? 1 : 0);
  const std::string_view bytes = page_file(name);
  if (bytes.empty()) return std::nullopt;
  const std::string type = name.ends_with(".js")    ? "text/javascript"
                           : name.ends_with(".css") ? "text/css"
                           : name.ends_with(".svg") ? "image/svg+xml"
                                                    : "text/html";
  return WebReply{std::string(bytes), type + "; charset=utf-8"};
}

bool is_from_another_site(const RequestHead& request) {
  const std::string site = request.header("sec-fetch-site");
  return site == "cross-site" || site == "same-site" ||
         (request.headers.contains("origin") &&
          request.header("origin") != (request.is_secure ? "https://" : "http://") + request.header("host"));
}

std::string key_sent_with(const RequestHead& request) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string header = request.header("authorization");
  return header.starts_with(kScheme) ? header.substr(kScheme.size()) : "";
}

std::string own_certificate(const std::string& address) {
  return certificate_for(address, settings_folder() / "certificates", std::time(nullptr));
}

}  // namespace

/// One listening socket.
class WebServer::Listener {
 public:
  Listener(WebServer& server, HttpAddress address) : server_(server), address_(std::move(address)) {}

  HttpAddress address() const { return {address_.host, http_.port()}; }

 private:
  void warn_of_slowness(const std::string& address) {
    if (!server_.warn_ || !warnings_.allows(address, steady_now_s())) return;
    server_.warn_(fmt::format(
        "The page at {} was too slow and was cut off; it tries again by itself, so check its Wi-Fi.",
        address));
  }

  Seat seat_of(const std::string& key) const {
    // A page whose key has been voided loses its seat on this computer too, and does not gain the host's.
    return key.empty() && address_.is_loopback() ? host_seat() : server_.keys_.seat_of(key).value_or(Seat());
  }

  HeadVerdict answer(const RequestHead& request) {
    server_.note_peer(request.peer);
    if (request.headers.contains("host") && !is_own_host(address_, request.header("host"))) {
      return refusal(403, "Vedette does not go by that name; use the link that it printed.");
    }
    if (!(request.method == "POST" ? changes_ : looks_).allows(request.peer, steady_now_s())) {
      return refusal(429, "Too many requests have come at once; wait a second.");
    }
    const std::string method = request.method == "HEAD" ? "GET" : request.method;
    if (const std::optional<WebReply> page = page_at(request.path); page && method == "GET") return *page;
    if (is_from_another_site(request)) {
      return refusal(403, "Another site's page may not use this game; open the link that Vedette printed.");
    }
    const std::shared_ptr<const Routes> routes = server_.routes();
    const auto route = std::find_if(routes->begin(), routes->end(), [&](const Route& each) {
      return each.path == request.path && each.method == method;
    });
    if (route == routes->end())
      return refusal(404, "Vedette has nothing there just now; go back to its first page.");
    return follow(*route, request, routes);
  }

  /// `routes` are kept alive until the reply is made.
  HeadVerdict follow(const Route& route, const RequestHead& request,
                     const std::shared_ptr<const Routes>& routes) const {
    const std::string key = key_sent_with(request);
    WebRequest asked{.seat = seat_of(key), .query = request.query, .key = key};
    const bool cleared = privilege_of(asked.seat) >= route.needs;
    if (!cleared) {
      return refusal(403, route.needs == Privilege::kHost
                              ? "Only the umpire, or the computer that runs Vedette, may do that; ask there."
                              : "This page may only look; scan the game's QR code to make changes.");
    }
    if (request.header("content-type").starts_with("multipart/form-data"))
      return refusal(415, "Forms are not read; send the JSON or the file itself.");
    if (const std::optional<WebReply> reply = route.turn_away ? route.turn_away(asked) : std::nullopt)
      return *reply;
    return BodyWanted{route.most_body_bytes, [routes, &route, asked](std::string body) mutable {
                        asked.body = std::move(body);
                        try {
                          return route.answer(asked);
                        } catch (const InputError& error) {
                          return refusal(400, error.what());
                        } catch (const std::exception& error) {
                          return refusal(500, fmt::format("Vedette failed: {}.", error.what()));
                        }
                      }};
  }

  WebServer& server_;
  HttpAddress address_;
  RateLimit looks_{400, 200};
  RateLimit changes_{300, 50};
  RateLimit warnings_{1, 1.0 / 60};
  GuardedServer http_{address_,
                      {.judge = [this](const RequestHead& request) { return answer(request); },
                       .on_too_slow = [this](const std::string& peer) { warn_of_slowness(peer); },
                       .certificate = own_certificate,
                       .reply_headers = {{"Content-Security-Policy", kPolicy},
                                         {"X-Content-Type-Options", "nosniff"},
                                         {"Cross-Origin-Resource-Policy", "same-origin"},
                                         {"Cache-Control", "no-store"}}}};
};

WebServer::WebServer(std::function<void(const std::string&)> warn) : warn_(std::move(warn)) {}

WebServer::~WebServer() {
  offer({});
  // A request that is still being answered may open another port, and needs the lock to.
  for (;;) {
    std::vector<std::unique_ptr<Listener>> closing;
    const std::lock_guard lock(mutex_);
    if (listeners_.empty()) return;
    closing.swap(listeners_);
  }
}

HttpAddress WebServer::listen(const HttpAddress& address) {
  auto listener = std::make_unique<Listener>(*this, address);
  const std::lock_guard lock(mutex_);
  return listeners_.emplace_back(std::move(listener))->address();
}

void WebServer::offer(Routes routes) {
  auto offered = std::make_shared<const Routes>(std::move(routes));
  const std::lock_guard lock(mutex_);
  routes_.swap(offered);
  offered_.notify_all();
}

void WebServer::note_peer(const std::string& peer) {
  constexpr std::size_t kMostPeers = 16;
  const std::lock_guard lock(mutex_);
  if (peers_.size() < kMostPeers) peers_.insert(peer);
}

std::set<std::string> WebServer::peers() const {
  const std::lock_guard lock(mutex_);
  return peers_;
}

std::shared_ptr<const Routes> WebServer::routes() const {
  // The port is open while the camera is still starting.
  std::unique_lock lock(mutex_);
  offered_.wait_for(lock, std::chrono::seconds(30), [&] { return routes_ != nullptr; });
  return routes_ ? routes_ : std::make_shared<const Routes>();
}

}  // namespace vedette
