#pragma once

#include <string>

namespace vedette {

/// A URL for messages: without its login or its query, either of which may hold a password.
std::string url_to_show(std::string url);

/// People paste a camera's password into its URL as it is, and a "/", "?" or "#" there would end the host.
std::string with_login_escaped(const std::string& url);

}  // namespace vedette
