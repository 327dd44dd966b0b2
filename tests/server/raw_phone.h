#pragma once

#include <array>
#include <string>
#include <string_view>

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

namespace vedette::test {

/// A connection to a port on loopback that sends and reads only when told to, as a phone on bad Wi-Fi does.
class RawPhone {
 public:
  RawPhone(int port, std::string_view first_words) {
    const int little = 2048;
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &little, sizeof little);
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(port)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    say(first_words);
  }
  ~RawPhone() { close(socket_); }
  RawPhone(const RawPhone&) = delete;
  RawPhone& operator=(const RawPhone&) = delete;

  /// False once the server has hung up.
  bool say(std::string_view bytes) const {
    return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }

  /// Waits for the server to begin its reply.
  bool is_answered() const {
    char byte = 0;
    return recv(socket_, &byte, 1, MSG_PEEK) == 1;
  }

  /// All that comes until the server hangs up.
  std::string hear() const {
    std::string heard;
    std::array<char, 65536> buffer{};
    for (ssize_t size = 0; (size = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;) {
      heard.append(buffer.data(), size);
    }
    return heard;
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

}  // namespace vedette::test
