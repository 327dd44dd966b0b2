#pragma once

#include <filesystem>
#include <string_view>

namespace vedette {

// Call one before the work, so that none is wasted.

/// Throws InputError if `output` is in no folder that exists, or would replace `input` or any recording.
void check_output(const std::filesystem::path& output, const std::filesystem::path& input = {});

/// The same, and also if it would replace any game file or army file.
void check_export(const std::filesystem::path& output, const std::filesystem::path& input = {});

/// Writes a file. One that is there, and differs, is first copied to NAME.before or NAME.before-2 and so on,
/// and the user is told. Throws InputError.
void write_keeping_old(const std::filesystem::path& output, std::string_view bytes);

/// The same, but no copy is kept of a file that was itself written as this `kind` ("report") and has not been
/// changed since.
void write_output(const std::filesystem::path& output, std::string_view bytes, std::string_view kind);

}  // namespace vedette
