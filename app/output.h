#pragma once

#include <filesystem>

namespace vedette {

/// Throws InputError if writing to `output` would replace `input`, or any recording.
void check_output(const std::filesystem::path& output, const std::filesystem::path& input = {});

}  // namespace vedette
