#pragma once

#include <cstdlib>
#include <filesystem>

namespace vedette {

/// The folder that an environment variable names; empty if it is not set.
inline std::filesystem::path folder_named_by(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

/// Where Vedette remembers how this computer's projectors hang. It need not exist.
inline std::filesystem::path settings_folder() {
  const std::filesystem::path chosen = folder_named_by("XDG_CONFIG_HOME");
  return (chosen.empty() ? folder_named_by("HOME") / ".config" : chosen) / "vedette";
}

}  // namespace vedette
