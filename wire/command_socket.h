#pragma once

// The two ends of the socket that carries players' commands to the game.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace vedette {

class Socket;

inline constexpr std::string_view kDefaultCommandEndpoint = "tcp://127.0.0.1:5557";

/// A ROUTER socket. REQ and DEALER sockets can both talk to it.
class CommandListener {
 public:
  /// Throws InputError if the endpoint is misspelt or taken. A port of `*` takes any free one.
  explicit CommandListener(const std::string& endpoint);
  ~CommandListener();
  CommandListener(const CommandListener&) = delete;
  CommandListener& operator=(const CommandListener&) = delete;

  const std::string& endpoint() const { return endpoint_; }

  /// Replies to the requests that are waiting with what `answer` makes of each. Never waits.
  void serve(const std::function<std::string(const std::string& request)>& answer);

 private:
  std::unique_ptr<Socket> socket_;
  std::string endpoint_;
};

/// A DEALER socket to a listener, which may start later, stop and start again. A request is never kept for a
/// listener that is away, so none hears anything stale.
class Requester {
 public:
  /// Throws InputError if the endpoint is misspelt.
  explicit Requester(std::string endpoint);
  ~Requester();
  Requester(const Requester&) = delete;
  Requester& operator=(const Requester&) = delete;

  const std::string& endpoint() const { return endpoint_; }
  /// The reply; nothing if there is none within `wait_s`.
  std::optional<std::string> ask(std::string_view request, double wait_s);
  /// For a request that is repeated until it is heard, and whose reply does not matter. Never waits.
  void send(std::string_view request);

 private:
  void connect();
  void drop_replies();

  std::string endpoint_;
  std::unique_ptr<Socket> socket_;
};

/// Sends one request and returns the reply; nothing if there is none within `wait_s`.
std::optional<std::string> send_request(const std::string& endpoint, std::string_view request, double wait_s);

}  // namespace vedette
