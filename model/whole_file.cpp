#include "model/whole_file.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::string_view what, std::size_t limit_bytes) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw InputError(fmt::format("{} is a folder, not a {}: name the file itself.", path.string(), what));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(fmt::format("Cannot read the {} {} ({}): check its name and folder.", what,
                                 path.string(), std::strerror(errno)));
  }
  std::string bytes;
  std::array<char, 65536> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), file.gcount());
    if (bytes.size() > limit_bytes) {
      throw InputError(fmt::format("{} is over {} MB, too large for a {}: check that it is the right file.",
                                   path.string(), limit_bytes >> 20, what));
    }
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  // A pipe, a device or a link is written through, not replaced.
  const fs::file_status status = fs::symlink_status(path, error);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path draft = in_place ? path : fs::path(path.string() + ".part");

  std::ofstream file(draft, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  error = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!error && !in_place) fs::rename(draft, path, error);
  if (!error) return;

  std::error_code ignored;
  if (!in_place) fs::remove(draft, ignored);
  throw InputError(fmt::format("Cannot write {} ({}): choose a folder that exists, is writable and has room.",
                               path.string(), error.message()));
}

}  // namespace vedette
