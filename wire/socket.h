#pragma once

// What every socket of this folder has in common. Only wire/ includes this.

#include <string>
#include <string_view>
#include <vector>

#include <zmq.hpp>

namespace vedette {

/// A ZeroMQ socket with a context of its own, whose failures are told in a player's words.
class Socket {
 public:
  enum class PeerNews { kCame, kLeft };

  explicit Socket(zmq::socket_type type);
  ~Socket();
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;

  /// `flag` is the option that the endpoint came from. Returns the endpoint with any `*` port filled in.
  std::string bind(const std::string& endpoint, std::string_view flag);
  void connect(const std::string& endpoint);
  /// False, and the message is dropped, if it cannot be queued before `wait_s` passes or a signal comes.
  bool send(const std::vector<std::string_view>& frames, double wait_s = 0);
  /// The frames of the next message; none if `wait_s` passes, or a signal comes, first.
  std::vector<std::string> receive(double wait_s);

  /// From now on, keeps what `peer_news` tells.
  void watch_peers();
  /// The connections that have been made and lost since the last call.
  std::vector<PeerNews> peer_news();

  template <typename Option, typename Value>
  void set(Option option, const Value& value) {
    socket_.set(option, value);
  }

 private:
  zmq::context_t context_;
  zmq::socket_t socket_;
  zmq::socket_t monitor_;
};

}  // namespace vedette
