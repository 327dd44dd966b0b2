#pragma once

#include <filesystem>

namespace vedette {

/// Throws InputError if writing to `output` would replace `input`, or any recording.
void check_output(const std::filesystem::path& output, const std::filesystem::path& input = {});

/// Throws InputError if writing to `output` would replace any recording, game file or army file.
void check_export(const std::filesystem::path& output);

}  // namespace vedette
