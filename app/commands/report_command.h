#pragma once

#include <filesystem>

namespace vedette {

/// Does what `vedette report RECORDING -o OUTPUT` does. Throws InputError.
void write_report(const std::filesystem::path& recording, const std::filesystem::path& output);

}  // namespace vedette
