#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/scenario.h"

namespace vedette {

inline constexpr const char* kKitFile = "kit/kit.json";

/// Whether anything has this name, a broken link included.
bool is_there(const std::filesystem::path& path);

/// What tells whether a file has changed since a page read it.
std::string version_of(const std::string& text);

/// The folder where the guide keeps games, their recordings, and armies. Files are named without
/// the folder. Everything here throws InputError.
class GameFolder {
 public:
  /// Makes the folder if need be.
  explicit GameFolder(const std::filesystem::path& folder);

  const std::filesystem::path& path() const { return folder_; }
  /// The latest to be changed comes first.
  std::vector<std::string> game_files() const { return files_of("vedette-game/1", "table"); }
  std::vector<std::string> rule_files() const { return files_of("vedette-rules/1", "extends"); }
  std::vector<std::string> army_files() const { return files_of("vedette-army/1", "format"); }

  /// A game file's text, in UTF-8.
  std::string read(const std::string& file) const;
  /// The game in a text that is, or will be, in this folder.
  Scenario scenario_of(const std::string& text, const std::string& file) const;
  /// Nothing if there is no such file.
  std::optional<std::string> text_if_there(const std::string& file) const;
  /// A name that no file or recording has.
  std::string name_for_game(const std::string& name) const { return unused_name(name, "game"); }
  /// Writes a file that the caller has checked, or with no text removes it. The first time that a file is
  /// replaced, it is first copied to the subfolder "earlier".
  void put(const std::string& file, const std::optional<std::string>& text);
  /// Puts a rule file, and returns its name. An empty `file` takes a new one from `name`.
  std::string save_rules(std::string file, const std::string& name, const std::string& text);

  int recordings_of(const std::string& file) const;
  /// They are numbered from 1. It need not exist.
  std::filesystem::path recording(const std::string& file, int number) const;
  /// The game's latest recording or, with `afresh`, the name for its next. Neither need exist.
  std::filesystem::path recording_of(const std::string& file, bool afresh) const;
  /// Keeps a photograph or a video that a page has sent, and returns its path.
  std::filesystem::path keep_footage(const std::string& name, const std::string& bytes) const;

 private:
  /// The JSON files that have this "format" or, having none, this key.
  std::vector<std::string> files_of(std::string_view format, std::string_view key) const;
  std::string unused_name(const std::string& name, const std::string& fallback) const;
  std::filesystem::path path_of(const std::string& file) const;
  std::filesystem::path keep_copy(const std::string& subfolder, const std::filesystem::path& name,
                                  const std::string& bytes) const;

  std::filesystem::path folder_;
  std::set<std::string> copied_;
};

}  // namespace vedette
