#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "server/http/address.h"
#include "server/http/keys.h"
#include "server/http/route.h"

namespace vedette {

/// Serves the pages, and the routes that it is offered, on threads of its own. Where only this machine can
/// reach it, a request with no key is the host's; anywhere else it is an onlooker's. Other sites' pages are
/// refused everywhere.
class WebServer {
 public:
  /// `warn` is told of a page that is too slow, on any of the server's threads.
  explicit WebServer(std::function<void(const std::string&)> warn = {});
  ~WebServer();
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;

  /// Listens here as well, and returns the address with its port filled in. Throws InputError.
  HttpAddress listen(const HttpAddress& address);
  /// Answers with these from now on; requests wait a while for the first. A request that is under way keeps
  /// its own route alive.
  void offer(Routes routes);
  Keys& keys() { return keys_; }
  /// The addresses of the first few devices that have asked for anything, this computer's among them.
  std::set<std::string> peers() const;

 private:
  class Listener;

  std::shared_ptr<const Routes> routes() const;
  void note_peer(const std::string& peer);

  std::function<void(const std::string&)> warn_;
  Keys keys_;
  mutable std::condition_variable offered_;
  mutable std::mutex mutex_;  ///< Guards all below.
  std::set<std::string> peers_;
  std::shared_ptr<const Routes> routes_;
  std::vector<std::unique_ptr<Listener>> listeners_;
};

}  // namespace vedette
