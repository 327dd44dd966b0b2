#include "model/whole_file.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <functional>
#include <thread>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

std::error_code last_file_error() { return {errno, std::generic_category()}; }

/// On Windows a program that has a file open can keep others from it. libstdc++ gives one of these for that.
bool may_be_held(const std::error_code& error) {
  constexpr bool kIsWindows = fs::path::preferred_separator == '\\';
  return kIsWindows && (error == std::errc::permission_denied || error == std::errc::io_error);
}

/// A virus scanner, an indexer or OneDrive holds a file for a moment after each change.
std::error_code try_patiently(const std::function<std::error_code()>& attempt) {
  constexpr std::chrono::milliseconds kLongestPause{1000};
  std::error_code error = attempt();
  for (std::chrono::milliseconds pause{2}; may_be_held(error) && pause <= kLongestPause; pause *= 2) {
    std::this_thread::sleep_for(pause);
    error = attempt();
  }
  return error;
}

std::error_code write_bytes(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!file) return last_file_error();
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  return file ? std::error_code() : last_file_error();
}

}  // namespace

std::string read_file(const fs::path& path, std::string_view what, std::size_t limit_bytes) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw InputError(fmt::format("{} is a folder, not a {}: name the file itself.", path.string(), what));
  }
  std::ifstream file;
  const std::error_code error = try_patiently([&] {
    file.open(path, std::ios::binary);
    return file.is_open() ? std::error_code() : last_file_error();
  });
  if (!file.is_open()) {
    throw InputError(
        fmt::format("Cannot read the {} {} ({}): {}.", what, path.string(), error.message(),
                    may_be_held(error) ? "close any program that has it open" : "check its name and folder"));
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
  // A synced folder may have only a file's name, and fetch the rest when it is read.
  if (file.bad()) {
    throw InputError(
        fmt::format("Cannot read all of the {} {}: check its disk or, if its folder is synced, go online.",
                    what, path.string()));
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  // A pipe, a device or a link is written through, not replaced.
  const fs::file_status status = fs::symlink_status(path, error);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path draft = in_place ? path : fs::path(path.string() + ".part");

  error = write_bytes(draft, bytes);
  const bool is_drafted = !error && !in_place;
  if (is_drafted) {
    error = try_patiently([&] {
      fs::rename(draft, path, error);
      return error;
    });
  }
  if (!error) return;

  std::error_code ignored;
  if (!in_place) fs::remove(draft, ignored);
  if (is_drafted && may_be_held(error)) {
    throw InputError(
        fmt::format("Cannot write {} (it is open in another program, or read-only), so it is left as it "
                    "was: close that program, and try again.",
                    path.string()));
  }
  throw InputError(fmt::format("Cannot write {} ({}): choose a folder that exists, is writable and has room.",
                               path.string(), error.message()));
}

}  // namespace vedette
