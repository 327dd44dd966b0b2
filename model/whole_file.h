#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace vedette {

/// A whole file. `what` names it in an error: "game file". Throws InputError if it cannot be read or is
/// larger than `limit_bytes`.
std::string read_file(const std::filesystem::path& path, std::string_view what,
                      std::size_t limit_bytes = std::size_t{32} << 20);

/// Replaces a file in one step, so that a failure leaves the old one whole. Like `read_file`, it waits a
/// second for a file that another program holds. Throws InputError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace vedette
