#pragma once

// Only web/ includes this, since the HTTP library is slow to compile.

#include <atomic>
#include <functional>
#include <string>

#include <httplib.h>

namespace vedette {

/// The library's server, in which no peer can hold a thread, memory or the program's end for long. The
/// library alone would wait on a phone for as long as that sent or took a byte every few seconds. Each
/// connection carries one request, so an idle phone holds nothing and a refused body is never read as a
/// request.
class GuardedServer : public httplib::Server {
 public:
  /// `on_cut` is given the address of each peer that is cut off for being too slow, on any thread.
  explicit GuardedServer(std::function<void(const std::string& address)> on_cut);

  /// Serves the port that was bound until `stop`, and returns once every connection has ended.
  void serve();

 private:
  class Connection;

  bool process_and_close_socket(socket_t socket) override;
  void answer(socket_t socket);
  bool is_stopping() const { return svr_sock_ == INVALID_SOCKET; }

  std::function<void(const std::string&)> on_cut_;
  std::atomic<int> connections_ = 0;        ///< Being served, or waiting for a thread.
  httplib::ThreadPool* threads_ = nullptr;  ///< While `serve` runs.
};

}  // namespace vedette
