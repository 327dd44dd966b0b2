#pragma once

// All that the server asks of the operating system.

#include <string>

namespace vedette {

std::string machine_name();

/// The number by which a phone on the same Wi-Fi most likely reaches this machine; empty if it is on no
/// network.
std::string machine_address();

/// Has the desktop's browser open a page. Returns false if there is nothing to ask.
bool open_in_browser(const std::string& url);

}  // namespace vedette
