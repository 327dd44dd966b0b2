#include "vision/sources/stream_url.h"

#include <string_view>

#include "model/words.h"

namespace vedette {
namespace {

std::size_t after_scheme(const std::string& url) {
  const std::size_t mark = url.find("://");
  return mark == std::string::npos ? 0 : mark + 3;
}

/// What follows the scheme, as far as a host could reach.
std::string_view authority_of(const std::string& url) {
  const std::string_view rest = std::string_view(url).substr(after_scheme(url));
  return rest.substr(0, rest.find_first_of("/?#"));
}

/// Whether it is no host and port, and so must be a name and the start of a password.
bool stops_within_login(std::string_view authority) {
  const std::size_t colon = authority.find(':');
  return colon != std::string_view::npos && authority.find_first_of("@[") == std::string_view::npos &&
         (authority.ends_with(':') ||
          authority.find_first_not_of("0123456789", colon + 1) != std::string_view::npos);
}

}  // namespace

std::string url_to_show(std::string url) {
  url = with_login_escaped(url);
  const std::size_t start = after_scheme(url);
  // "name:12/34@host" cannot be told from a port and a path, so the last "@" counts wherever it is.
  const std::size_t at_sign = url.rfind('@', url.find('?', start + authority_of(url).size()));
  if (at_sign != std::string::npos && at_sign >= start) url.erase(start, at_sign + 1 - start);
  return url.substr(0, url.find('?'));
}

std::string with_login_escaped(const std::string& url) {
  const std::size_t start = after_scheme(url);
  const std::size_t at_sign = url.rfind('@');
  if (at_sign == std::string::npos || at_sign < start || !stops_within_login(authority_of(url))) return url;
  std::string login = url.substr(start, at_sign - start);
  for (const auto& [sign, escaped] : {std::pair{"/", "%2F"}, {"?", "%3F"}, {"#", "%23"}})
    login = with_replaced(login, sign, escaped);
  return url.substr(0, start) + login + url.substr(at_sign);
}

}  // namespace vedette
