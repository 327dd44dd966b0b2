#include "server/http/guarded_server.h"

#include <algorithm>
#include <array>
#include <limits>

#include "platform/clock.h"
#include "server/http/address.h"

namespace vedette {
namespace {

/// Each open page keeps one or two waiting for news.
constexpr int kThreads = 64;
constexpr int kCrowd = 48;
constexpr int kMostConnections = 256;

/// A peer is cut off once it has fallen some seconds behind this pace.
constexpr double kSlowestBytesPerS = 16000;
constexpr double kUsualLagS = 10;
constexpr double kLagInACrowdS = 1;
constexpr double kLagAtTheEndS = 0.5;
/// How long a read or a write may wait before its pace is judged.
constexpr std::chrono::milliseconds kSocketTick{100};

constexpr std::size_t kLargestHeadBytes = std::size_t{32} << 10;
/// The library keeps the lines between chunks, however long, and no route sees them.
constexpr std::size_t kLargestChunkedBytes = std::size_t{32} << 20;
constexpr std::size_t kLargestWriteBytes = std::size_t{64} << 10;

/// `get_name` is getpeername or getsockname.
template <typename GetName>
void read_address(GetName get_name, socket_t socket, std::string& host, int& port) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> number{};
  std::array<char, NI_MAXSERV> service{};
  if (get_name(socket, address, &size) != 0 ||
      getnameinfo(address, size, number.data(), number.size(), service.data(), service.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return;
  }
  host = number.data();
  port = std::stoi(service.data());
}

}  // namespace

/// A socket that fails once its peer has been too slow, or has sent more than is allowed.
class GuardedServer::Connection : public httplib::Stream {
 public:
  Connection(const GuardedServer& server, socket_t socket) : server_(server), socket_(socket) {}

  /// How much more may be read.
  void allow(std::size_t bytes) { allowed_bytes_ = bytes; }
  /// Browsers open connections in case they are needed, and those do not count.
  bool was_too_slow() const { return too_slow_ && has_spoken_; }

  // NOLINTBEGIN(modernize-use-override): which of these the library asks for depends on its version.
  ssize_t read(char* bytes, std::size_t count) {
    if (allowed_bytes_ == 0) return -1;
    if (unread_.empty()) {
      const ssize_t received = paced([&] { return recv(socket_, buffer_.data(), buffer_.size(), 0); });
      if (received <= 0) return received;
      unread_ = {buffer_.data(), static_cast<std::size_t>(received)};
      has_spoken_ = true;
    }
    const std::size_t taken = unread_.copy(bytes, std::min(count, allowed_bytes_));
    unread_.remove_prefix(taken);
    allowed_bytes_ -= taken;
    return static_cast<ssize_t>(taken);
  }

  ssize_t write(const char* bytes, std::size_t count) {
    for (std::size_t done = 0; done < count;) {
      const ssize_t sent =
          paced([&] { return ::send(socket_, bytes + done, std::min(count - done, kLargestWriteBytes), 0); });
      if (sent < 0) return sent;
      done += sent;
    }
    return static_cast<ssize_t>(count);
  }

  bool is_readable() const { return !too_slow_; }
  bool is_writable() const { return !too_slow_; }
  bool wait_readable() const { return !too_slow_; }
  bool wait_writable() const { return !too_slow_; }
  time_t duration() const { return static_cast<time_t>(1000 * lag_s_); }
  socket_t socket() const { return socket_; }
  void get_remote_ip_and_port(std::string& host, int& port) const {
    read_address(getpeername, socket_, host, port);
  }
  void get_local_ip_and_port(std::string& host, int& port) const {
    read_address(getsockname, socket_, host, port);
  }
  // NOLINTEND(modernize-use-override)

 private:
  double most_lag_s() const {
    return server_.is_stopping() ? kLagAtTheEndS : server_.connections_ > kCrowd ? kLagInACrowdS : kUsualLagS;
  }

  /// Repeats a read or a write until it moves some bytes or fails, or the peer has fallen too far behind.
  template <typename Move>
  ssize_t paced(Move move) {
    while (!too_slow_ && lag_s_ <= most_lag_s()) {
      const double started_s = steady_now_s();
      const ssize_t moved = move();
      const bool timed_out = moved < 0 && (errno == EAGAIN || errno == EINTR);
      const double earned_s =
          moved > 0 && !server_.is_stopping() ? static_cast<double>(moved) / kSlowestBytesPerS : 0;
      lag_s_ = std::max(0.0, lag_s_ + (steady_now_s() - started_s) - earned_s);
      if (!timed_out) return moved;
    }
    too_slow_ = true;
    return -1;
  }

  const GuardedServer& server_;
  socket_t socket_;
  std::array<char, 16384> buffer_{};
  std::string_view unread_;
  std::size_t allowed_bytes_ = kLargestHeadBytes;
  double lag_s_ = 0;
  bool has_spoken_ = false;
  bool too_slow_ = false;
};

GuardedServer::GuardedServer(std::function<void(const std::string&)> on_cut) : on_cut_(std::move(on_cut)) {
  // The library's own thread only admits connections.
  new_task_queue = [] { return new httplib::ThreadPool(1); };
  set_read_timeout(kSocketTick).set_write_timeout(kSocketTick).set_tcp_nodelay(true);
  // The library's own option would let two programs share the port unawares.
  set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
}

void GuardedServer::serve() {
  // The library lets only five wait to be accepted, and a sixth phone would try again a second later.
  ::listen(svr_sock_, kMostConnections);
  httplib::ThreadPool threads(kThreads);
  threads_ = &threads;
  listen_after_bind();
  threads.shutdown();
  threads_ = nullptr;
}

bool GuardedServer::process_and_close_socket(socket_t socket) {
  if (connections_ >= kMostConnections) {
    httplib::detail::close_socket(socket);
    return false;
  }
  ++connections_;
  threads_->enqueue([this, socket] {
    if (!is_stopping()) answer(socket);
    httplib::detail::close_socket(socket);
    --connections_;
  });
  return true;
}

void GuardedServer::answer(socket_t socket) {
  Connection connection(*this, socket);
  HttpAddress peer;
  HttpAddress own;
  connection.get_remote_ip_and_port(peer.host, peer.port);
  connection.get_local_ip_and_port(own.host, own.port);
  const auto after_head = [&](httplib::Request& request) {
    connection.allow(request.has_header("Transfer-Encoding") ? kLargestChunkedBytes
                                                             : std::numeric_limits<std::size_t>::max());
    request.ranges.clear();  // No page asks for parts, and each part could be the whole again.
  };
  // Later versions of the library, such as 0.18, are handed the addresses.
  const auto process = [&](auto& stream, bool closed) {
    if constexpr (requires { this->process_request(stream, true, closed, nullptr); }) {
      this->process_request(stream, true, closed, after_head);
    } else {
      this->process_request(stream, peer.host, peer.port, own.host, own.port, true, closed, after_head);
    }
  };
  process(connection, false);
  if (connection.was_too_slow() && !is_stopping()) on_cut_(peer.host);
}

}  // namespace vedette
