#include "store/recording_copy.h"

#include <memory>
#include <random>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "model/error.h"
#include "model/whole_file.h"
#include "store/database.h"

namespace vedette {
namespace {

/// A new folder that only this user may read, and that goes with all that is in it.
class PrivateFolder {
 public:
  PrivateFolder() {
    std::random_device random;
    do {
      path_ =
          std::filesystem::temp_directory_path() / fmt::format("vedette-{:08x}{:08x}", random(), random());
    } while (!std::filesystem::create_directory(path_));
    std::error_code ignored;
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all, ignored);
  }
  ~PrivateFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;

  std::filesystem::path operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

void censor_copy(Database& copy, const std::string& blank_jpeg,
                 const std::function<std::string(const std::string&)>& censor) {
  std::vector<std::pair<double, std::string>> changes;
  copy.run("SELECT seq, json FROM log WHERE kind != 'ground'", {}, [&](const Database::Row& row) {
    if (std::string json = censor(row.text(1)); json != row.text(1))
      changes.emplace_back(row.number(0), std::move(json));
  });
  copy.transaction([&] {
    for (const auto& [seq, json] : changes) copy.run("UPDATE log SET json = ? WHERE seq = ?", {json, seq});
    if (copy.integer("SELECT count(*) FROM sqlite_master WHERE name = 'photographs'") > 0)
      copy.run("UPDATE photographs SET jpeg = ?", {Database::Blob{blank_jpeg}});
  });
}

}  // namespace

std::string censored_recording(const std::filesystem::path& path, const std::string& blank_jpeg,
                               const std::function<std::string(const std::string&)>& censor) {
  try {
    const PrivateFolder folder;
    Database original(path, Database::Access::kRead);
    // SQLite counts the copy's being written against a reader.
    original.run("PRAGMA query_only = OFF");
    original.run("VACUUM INTO ?", {(folder / "whole").string()});
    Database copy(folder / "whole", Database::Access::kWrite);
    copy.run("PRAGMA synchronous = OFF");
    censor_copy(copy, blank_jpeg, censor);
    copy.run("VACUUM INTO ?", {(folder / "censored").string()});
    return read_file(folder / "censored", "copy", std::size_t{128} << 20);
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("The recording {} cannot be copied ({}), and is left out.",
                                 path.filename().string(), error.what()));
  }
}

}  // namespace vedette
