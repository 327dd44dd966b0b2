#include "server/http/address.h"

#include <charconv>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "platform/system.h"

namespace vedette {
namespace {

bool is_dotted_number(std::string_view host) {
  return !host.empty() && host.find_first_not_of("0123456789.") == std::string_view::npos;
}

bool is_number(std::string_view host) {
  return is_dotted_number(host) || host.find(':') != std::string_view::npos;
}

/// The host and the port of "HOST:PORT", "[HOST]:PORT" or "HOST".
std::pair<std::string, std::string> split(std::string_view text) {
  const std::size_t colon = text.ends_with(']') ? std::string_view::npos : text.rfind(':');
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return {lower_case(host), colon == std::string_view::npos ? "" : std::string(text.substr(colon + 1))};
}

}  // namespace

bool HttpAddress::is_loopback() const {
  return host == "localhost" || host == "::1" || (is_dotted_number(host) && host.starts_with("127."));
}

std::string HttpAddress::url() const {
  return fmt::format("http://{}:{}", host.find(':') == std::string::npos ? host : "[" + host + "]", port);
}

HttpAddress read_http_address(std::string_view text) {
  std::string_view rest = trimmed(text);
  if (rest.starts_with("http://")) rest.remove_prefix(std::string_view("http://").size());
  if (rest.ends_with('/')) rest.remove_suffix(1);
  auto [host, port] = split(rest);
  if (rest.find(':') == std::string_view::npos) std::swap(host, port);

  HttpAddress address;
  if (!host.empty()) address.host = host == "*" ? "0.0.0.0" : host;
  if (port == "*") return address;
  const auto read = std::from_chars(port.data(), port.data() + port.size(), address.port);
  if (read.ec != std::errc() || read.ptr != port.data() + port.size() || address.port < 0 ||
      address.port > 65535) {
    throw InputError(fmt::format(
        R"(--http cannot be "{}"; write 127.0.0.1:8080 for this computer only, or 0.0.0.0:8080 for phones too.)",
        text));
  }
  return address;
}

bool is_own_host(const HttpAddress& address, std::string_view host_header) {
  const HttpAddress asked{split(host_header).first};
  if (asked.is_loopback()) return true;
  if (address.is_loopback()) return false;
  const std::string name = lower_case(machine_name());
  return is_number(asked.host) || asked.host == address.host || asked.host == name ||
         asked.host == name + ".local";
}

}  // namespace vedette
