#pragma once

#include <filesystem>

namespace vedette {

/// Empty if the system does not say.
std::filesystem::path program_file();

}  // namespace vedette
