#include "tests/support/files.h"

#include <cstdlib>
#include <random>

#include "model/whole_file.h"
#include "tests/support/buses.h"

namespace vedette::test {
namespace {

// A game asks the desktop to stay awake, and no test may reach the real one. Any that runs a game has files.
[[maybe_unused]] const bool kHasLeftTheDesktop = (point_buses_at(kNoBus), true);

}  // namespace

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(VEDETTE_SOURCE_DIR) / relative; }

fs::path shared_path(std::string_view relative) {
  const char* elsewhere = std::getenv("VEDETTE_SHARED");
  return (elsewhere != nullptr ? fs::path(elsewhere) : source_path("../shared")) / relative;
}

ScratchFolder::ScratchFolder() {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / ("vedette test " + std::to_string(random()));
  } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  write_file(path_ / name, bytes);
  return path_ / name;
}

}  // namespace vedette::test
