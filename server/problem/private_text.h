#pragma once

// What is taken out of a text before it may be sent to a stranger.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vedette {

/// Without the keys of links, the QR codes that a terminal is shown, and the logins and queries of streams.
/// Where it is in doubt it takes out too much.
std::string without_secrets(std::string_view text);

/// With USER for each folder that is one of these names, or lies where a system keeps its users' homes.
std::string without_user_name(std::string_view text, std::span<const std::string> names);
/// What the user of this computer is called in its paths.
std::vector<std::string> own_user_names();

/// With a space for each sign that a terminal would obey, but for line ends.
std::string printable(std::string_view text);

}  // namespace vedette
