#pragma once

#include <string>
#include <string_view>

namespace vedette {

/// Where a server listens.
struct HttpAddress {
  std::string host = "127.0.0.1";  ///< A name or a number, without brackets.
  int port = 0;                    ///< 0 takes any that is free.

  /// Whether only this machine can reach it.
  bool is_loopback() const;
  /// Whether it stands for every network that this machine is on.
  bool is_wildcard() const { return host == "0.0.0.0" || host == "::"; }
  /// "http://HOST:PORT".
  std::string url() const;
};

/// Reads HOST:PORT. A port by itself is on this machine only; `*` is every network, or any free port. Throws
/// InputError.
HttpAddress read_http_address(std::string_view text);

/// Whether a request's Host header names the server, and not another site whose name was made to lead here.
bool is_own_host(const HttpAddress& address, std::string_view host_header);

}  // namespace vedette
