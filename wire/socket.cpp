#include "wire/socket.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {
namespace {

constexpr std::int64_t kLargestMessageBytes = std::int64_t{64} << 20;

[[noreturn]] void fail_endpoint(const std::string& endpoint) {
  throw InputError(fmt::format(
      "\"{}\" is not an endpoint; write it like tcp://127.0.0.1:5556, with a port up to 65535.", endpoint));
}

/// ZeroMQ reads port 99999 as 34463 and "55x" as 55, and will not bind to "localhost".
std::string checked(std::string endpoint) {
  if (!endpoint.starts_with("tcp://")) return endpoint;
  const std::string_view port = std::string_view(endpoint).substr(endpoint.rfind(':') + 1);
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (port != "*" && (error != std::errc() || end != port.data() + port.size())) fail_endpoint(endpoint);
  constexpr std::string_view kLocalhost = "tcp://localhost:";
  if (endpoint.starts_with(kLocalhost)) endpoint.replace(0, kLocalhost.size(), "tcp://127.0.0.1:");
  return endpoint;
}

int milliseconds_of(double wait_s) { return static_cast<int>(std::clamp(wait_s, 0.0, 86400.0) * 1000); }

}  // namespace

Socket::Socket(zmq::socket_type type) : socket_(context_, type) {
  // Long enough for the last messages to leave; by default a stuck peer would keep the program alive.
  socket_.set(zmq::sockopt::linger, 500);
  socket_.set(zmq::sockopt::maxmsgsize, kLargestMessageBytes);
}

Socket::~Socket() {
  // ZeroMQ would wait for ever to tell a monitor that has been closed.
  if (monitor_) zmq_socket_monitor(socket_.handle(), nullptr, 0);
}

std::string Socket::bind(const std::string& endpoint, std::string_view flag) {
  try {
    socket_.bind(checked(endpoint));
  } catch (const zmq::error_t& error) {
    if (error.num() == EINVAL || error.num() == EPROTONOSUPPORT) fail_endpoint(endpoint);
    if (error.num() == EADDRINUSE) {
      throw InputError(fmt::format(
          "The port of {} is already in use; stop the other program on it, or choose another port with {}.",
          endpoint, flag));
    }
    throw InputError(
        fmt::format("Cannot listen on {} ({}); give {} an address of this computer and a port above 1023.",
                    endpoint, error.what(), flag));
  }
  return socket_.get(zmq::sockopt::last_endpoint);
}

void Socket::connect(const std::string& endpoint) {
  try {
    socket_.connect(checked(endpoint));
  } catch (const zmq::error_t&) {
    fail_endpoint(endpoint);
  }
}

bool Socket::send(const std::vector<std::string_view>& frames, double wait_s) {
  socket_.set(zmq::sockopt::sndtimeo, milliseconds_of(wait_s));
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const int flags = index + 1 < frames.size() ? ZMQ_SNDMORE : 0;
    while (zmq_send(socket_.handle(), frames[index].data(), frames[index].size(), flags) < 0) {
      // A signal ends a wait, but must not leave half a message behind.
      if (zmq_errno() != EINTR || (index == 0 && wait_s > 0)) return false;
    }
  }
  return true;
}

std::vector<std::string> Socket::receive(double wait_s) {
  socket_.set(zmq::sockopt::rcvtimeo, milliseconds_of(wait_s));
  std::vector<std::string> frames;
  zmq::message_t frame;
  // The frames of a message arrive together, so only the first is waited for.
  while (zmq_msg_recv(frame.handle(), socket_.handle(), 0) >= 0) {
    frames.push_back(frame.to_string());
    if (!frame.more()) break;
  }
  return frames;
}

void Socket::watch_peers() {
  constexpr const char* kEndpoint = "inproc://peers";
  monitor_ = zmq::socket_t(context_, zmq::socket_type::pair);
  // If its queue could fill, the watched socket would stop.
  monitor_.set(zmq::sockopt::rcvhwm, 0);
  zmq_socket_monitor(socket_.handle(), kEndpoint, ZMQ_EVENT_ACCEPTED | ZMQ_EVENT_DISCONNECTED);
  monitor_.connect(kEndpoint);
}

std::vector<Socket::PeerNews> Socket::peer_news() {
  std::vector<PeerNews> news;
  for (zmq::message_t frame; zmq_msg_recv(frame.handle(), monitor_.handle(), ZMQ_DONTWAIT) >= 0;) {
    // The first of two frames begins with the event's number.
    std::uint16_t event = 0;
    if (!frame.more()) continue;
    std::memcpy(&event, frame.data(), sizeof event);
    news.push_back(event == ZMQ_EVENT_ACCEPTED ? PeerNews::kCame : PeerNews::kLeft);
  }
  return news;
}

}  // namespace vedette
