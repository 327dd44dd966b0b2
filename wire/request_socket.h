#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace vedette {

class Socket;

/// A lasting connection to a game's command socket. The game may start later, stop and start again.
class Requester {
 public:
  /// Throws InputError if the endpoint is misspelt.
  explicit Requester(std::string endpoint);
  ~Requester();
  Requester(const Requester&) = delete;
  Requester& operator=(const Requester&) = delete;

  /// The reply; nothing if there is none within `wait_s`, and then the request is not delivered later.
  std::optional<std::string> ask(std::string_view request, double wait_s);

 private:
  void connect();

  std::string endpoint_;
  std::unique_ptr<Socket> socket_;
};

}  // namespace vedette
