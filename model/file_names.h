#pragma once

// Names that serve on every system, since a folder of games may be carried from one to another.

#include <filesystem>
#include <string>

namespace vedette {

/// `stem` is of small letters, digits and dashes. It is changed if Windows keeps it for a device, as "aux".
std::string portable_stem(const std::string& stem);

/// Whether anything in `folder` has this name in small letters or capitals, which Windows does not tell
/// apart.
bool is_name_in_use(const std::filesystem::path& folder, const std::string& name);

}  // namespace vedette
