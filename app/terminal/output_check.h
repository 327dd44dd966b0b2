#pragma once

#include <filesystem>

namespace vedette {

// Call one before the work, so that none is wasted.

/// Throws InputError if `output` is in no folder that exists, or would replace `input` or any recording.
void check_output(const std::filesystem::path& output, const std::filesystem::path& input = {});

/// The same, and also if it would replace any game file or army file.
void check_export(const std::filesystem::path& output, const std::filesystem::path& input = {});

}  // namespace vedette
