#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <gmock/gmock.h>

#include "model/error.h"

namespace vedette::test {

/// A file of this checkout.
std::filesystem::path source_path(std::string_view relative = "");

/// A file of the reference material: footage, photographs and worked positions. It is not part of the
/// project; it lies in ../shared, or where VEDETTE_SHARED says.
std::filesystem::path shared_path(std::string_view relative = "");

/// An empty folder that is removed with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Writes a file here and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// The message of the InputError that `action` throws, or "no error".
template <typename Action>
std::string input_error_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace vedette::test

#define SKIP_WITHOUT_SHARED()                                   \
  if (!std::filesystem::exists(::vedette::test::shared_path())) \
  GTEST_SKIP() << "The reference material in ../shared is absent."
