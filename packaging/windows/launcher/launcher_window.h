#pragma once

#include <filesystem>
#include <string>

namespace vedette {

/// Runs `program setup arguments` under a small window, until it has stopped as it should or the player
/// quits.
void show_launcher(const std::filesystem::path& program, const std::wstring& arguments);

}  // namespace vedette
