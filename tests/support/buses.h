#pragma once

#include <string>

#include <glib.h>

namespace vedette::test {

inline constexpr const char* kNoBus = "unix:path=/dev/null/none";

/// Sets the D-Bus address of the session and of the system, for this program and those that it starts.
inline void point_buses_at(const std::string& address) {
  g_setenv("DBUS_SESSION_BUS_ADDRESS", address.c_str(), TRUE);
  g_setenv("DBUS_SYSTEM_BUS_ADDRESS", address.c_str(), TRUE);
}

}  // namespace vedette::test
