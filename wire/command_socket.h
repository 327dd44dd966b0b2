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

/// A DEALER socket for requests that are repeated until they are heard, and whose replies do not matter.
class RequestSender {
 public:
  explicit RequestSender(std::string endpoint);
  ~RequestSender();
  RequestSender(const RequestSender&) = delete;
  RequestSender& operator=(const RequestSender&) = delete;

  const std::string& endpoint() const { return endpoint_; }
  /// Never waits. With nobody listening it is dropped, so that a later listener hears nothing stale.
  void send(std::string_view request);

 private:
  std::unique_ptr<Socket> socket_;
  std::string endpoint_;
};

/// Sends one request and returns the reply; nothing if there is none within `wait_s`.
std::optional<std::string> send_request(const std::string& endpoint, std::string_view request, double wait_s);

}  // namespace vedette
