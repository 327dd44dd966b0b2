#include "server/http/server.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"
#include "platform/clock.h"
#include "server/http/guarded_server.h"
#include "server/http/page_files.h"
#include "server/http/rate_limit.h"

namespace vedette {
namespace {

constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::optional<WebReply> page_at(const std::string& path) {
  const bool is_page = path == "/" || path == "/tv" || path == "/projector";
  const std::string name = is_page ? "index.html" : path.substr(path.starts_with('/') ? 1 : 0);
  const std::string_view bytes = page_file(name);
  if (bytes.empty()) return std::nullopt;
  const std::string type = name.ends_with(".js")    ? "text/javascript"
                           : name.ends_with(".css") ? "text/css"
                           : name.ends_with(".svg") ? "image/svg+xml"
                                                    : "text/html";
  return WebReply{std::string(bytes), type + "; charset=utf-8"};
}

bool is_from_another_site(const httplib::Request& request) {
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  return site == "cross-site" || site == "same-site" ||
         (request.has_header("Origin") &&
          request.get_header_value("Origin") != "http://" + request.get_header_value("Host"));
}

/// Returns why the body could not be taken, if so.
std::optional<WebReply> read_body(const httplib::Request& request, const httplib::ContentReader& read,
                                  std::size_t most_bytes, std::string& body) {
  if (request.is_multipart_form_data())
    return refusal(415, "Forms are not read; send the JSON or the file itself.");
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) return std::nullopt;
  // A little too much is read to its end, since a sender that is cut off never hears why.
  constexpr std::size_t kSpareBytes = std::size_t{16} << 20;
  std::size_t received = 0;
  const bool whole = read([&](const char* bytes, std::size_t count) {
    received += count;
    if (received <= most_bytes) body.append(bytes, count);
    return received <= most_bytes + kSpareBytes;
  });
  if (received > most_bytes) {
    return refusal(413, fmt::format("That is over {} MB, which is too large; check that it is the right one.",
                                    most_bytes >> 20));
  }
  if (!whole) return refusal(400, "The request was cut short; send it again.");
  return std::nullopt;
}

void put_reply(WebReply reply, httplib::Response& response) {
  response.status = reply.status;
  if (reply.body.empty()) return;
  // Content that is set whole would be compressed, which takes longer than sending it across a room.
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  response.set_content_provider(
      body->size(), reply.type, [body](std::size_t offset, std::size_t count, httplib::DataSink& sink) {
        return offset < body->size() &&
               sink.write(body->data() + offset, std::min(count, body->size() - offset));
      });
}

}  // namespace

/// One listening socket.
class WebServer::Listener {
 public:
  Listener(WebServer& server, HttpAddress address) : server_(server), address_(std::move(address)) {
    configure();
    bind();
    thread_ = std::thread([this] {
      http_.serve();
      ended_ = true;
    });
    // Until it runs, it could not be stopped.
    while (!http_.is_running() && !ended_) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  ~Listener() {
    http_.stop();
    thread_.join();
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  const HttpAddress& address() const { return address_; }

 private:
  void configure() {
    http_.set_default_headers({{"Content-Security-Policy", kPolicy},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Cross-Origin-Resource-Policy", "same-origin"},
                               {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (request.method == "POST") return httplib::Server::HandlerResponse::Unhandled;
      put_reply(answer(request, nullptr), response);
      return httplib::Server::HandlerResponse::Handled;
    });
    http_.Post(".*",
               [this](const httplib::Request& request, httplib::Response& response,
                      const httplib::ContentReader& read) { put_reply(answer(request, &read), response); });
  }

  void warn_of_slowness(const std::string& address) {
    if (!server_.warn_ || !warnings_.allows(address, steady_now_s())) return;
    server_.warn_(fmt::format(
        "The page at {} was too slow and was cut off; it tries again by itself, so check its Wi-Fi.",
        address));
  }

  void bind() {
    errno = 0;
    const int port = address_.port == 0 ? http_.bind_to_any_port(address_.host)
                     : http_.bind_to_port(address_.host, address_.port) ? address_.port
                                                                        : -1;
    if (port > 0) {
      address_.port = port;
    } else if (errno == EADDRINUSE || errno == EACCES) {
      throw InputError(
          fmt::format("Port {} is {}; give --http another, such as {}.", address_.port,
                      errno == EACCES ? "kept for the system" : "in use by another program or game",
                      address_.port == 8090 ? 8091 : 8090));
    } else {
      throw InputError(
          fmt::format("{} is not an address of this computer; give --http 127.0.0.1:8080, or 0.0.0.0:8080 "
                      "for phones too.",
                      address_.host));
    }
  }

  Seat seat_of(const httplib::Request& request) const {
    constexpr std::string_view kScheme = "Bearer ";
    const std::string header = request.get_header_value("Authorization");
    const std::string key = header.starts_with(kScheme) ? header.substr(kScheme.size()) : "";
    return server_.keys_.seat_of(key).value_or(
        Seat{address_.is_loopback() ? Privilege::kHost : Privilege::kOnlooker});
  }

  WebReply answer(const httplib::Request& request, const httplib::ContentReader* read) {
    if (request.has_header("Host") && !is_own_host(address_, request.get_header_value("Host"))) {
      return refusal(403, "Vedette does not go by that name; use the link that it printed.");
    }
    if (!(read != nullptr ? changes_ : looks_).allows(request.remote_addr, steady_now_s())) {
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
    return follow(*route, request, read);
  }

  WebReply follow(const Route& route, const httplib::Request& request,
                  const httplib::ContentReader* read) const {
    WebRequest asked{seat_of(request), {request.params.begin(), request.params.end()}};
    const bool cleared = asked.seat.privilege >= route.needs;
    if (read != nullptr) {
      const std::optional<WebReply> refused =
          read_body(request, *read, cleared ? route.most_body_bytes : 0, asked.body);
      if (refused && cleared) return *refused;
    }
    if (!cleared) {
      return refusal(403, route.needs == Privilege::kHost
                              ? "Only the umpire, or the computer that runs Vedette, may do that; ask there."
                              : "This page may only look; scan the game's QR code to make changes.");
    }
    try {
      return route.answer(asked);
    } catch (const InputError& error) {
      return refusal(400, error.what());
    } catch (const std::exception& error) {
      return refusal(500, fmt::format("Vedette failed: {}.", error.what()));
    }
  }

  WebServer& server_;
  HttpAddress address_;
  RateLimit looks_{400, 200};
  RateLimit changes_{300, 50};
  RateLimit warnings_{1, 1.0 / 60};
  GuardedServer http_{[this](const std::string& address) { warn_of_slowness(address); }};
  std::atomic<bool> ended_ = false;
  std::thread thread_;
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

std::shared_ptr<const Routes> WebServer::routes() const {
  // The port is open while the camera is still starting.
  std::unique_lock lock(mutex_);
  offered_.wait_for(lock, std::chrono::seconds(30), [&] { return routes_ != nullptr; });
  return routes_ ? routes_ : std::make_shared<const Routes>();
}

}  // namespace vedette
