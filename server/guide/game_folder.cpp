#include "server/guide/game_folder.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/game_file.h"
#include "model/error.h"
#include "model/file_names.h"
#include "model/text.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw InputError(fmt::format("Cannot use the folder {} ({}); name a folder that you can write to.",
                                 folder.string(), error.message()));
  }
}

/// A name's letters and digits, in any script, with dashes between its words.
std::string plain_name(std::string_view name, const std::string& fallback) {
  constexpr std::size_t kLongestBytes = 60;
  std::string plain;
  for (const char letter : lower_case(name)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues_letter = (byte & 0xc0) == 0x80;
    if (plain.size() >= kLongestBytes && !continues_letter) break;
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      plain += letter;
    } else if (!plain.empty() && plain.back() != '-') {
      plain += '-';
    }
  }
  if (plain.ends_with('-')) plain.pop_back();
  return plain.empty() ? fallback : portable_stem(plain);
}

/// "ford.json", "ford-2.json" and so on.
fs::path numbered(const fs::path& path, int number, std::string_view joint = "-") {
  if (number == 1) return path;
  return path.parent_path() /
         fmt::format("{}{}{}{}", path.stem().string(), joint, number, path.extension().string());
}

bool is_of(const fs::path& path, std::string_view format, std::string_view key) {
  try {
    const std::string text = to_clean_utf8(read_file(path, "file"));
    // A file with a mistake in it is listed too, so that opening it tells of the mistake.
    if (text.find(fmt::format("\"{}\"", format)) != std::string::npos) return true;
    if (text.find("\"vedette-ground/1\"") != std::string::npos) return false;  // It is slow to parse.
    const JsonNode root = JsonNode::parse(text, "");
    return root.find("format") == nullptr && root.find(key) != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

std::string version_of(const std::string& text) { return std::to_string(std::hash<std::string>()(text)); }

GameFolder::GameFolder(const fs::path& folder) : folder_(fs::absolute(folder).lexically_normal()) {
  make_folder(folder_);
}

std::vector<std::string> GameFolder::files_of(std::string_view format, std::string_view key) const {
  std::vector<std::pair<fs::file_time_type, std::string>> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (lower_case(entry.path().extension().string()) != ".json" || !entry.is_regular_file(ignored)) continue;
    if (is_of(entry, format, key))
      found.emplace_back(entry.last_write_time(ignored), entry.path().filename().string());
  }
  std::sort(found.rbegin(), found.rend());
  std::vector<std::string> files;
  files.reserve(found.size());
  for (const auto& each : found) files.push_back(each.second);
  return files;
}

std::string GameFolder::read(const std::string& file) const {
  return to_clean_utf8(read_file(path_of(file), "game file"));
}

Scenario GameFolder::scenario_of(const std::string& text, const std::string& file) const {
  return Scenario::load(read_game(JsonNode::parse(text, file.empty() ? "The game" : file), folder_));
}

std::optional<std::string> GameFolder::text_if_there(const std::string& file) const {
  return is_there(path_of(file)) ? std::optional(read(file)) : std::nullopt;
}

std::string GameFolder::save_rules(std::string file, const std::string& name, const std::string& text) {
  for (const std::string& other : rule_files()) {
    if (file.empty() && read(other) == to_clean_utf8(text)) return other;
  }
  if (file.empty()) file = unused_name(name, "rules");
  put(file, text);
  return file;
}

std::string GameFolder::unused_name(const std::string& name, const std::string& fallback) const {
  for (int number = 1;; ++number) {
    const std::string stem = numbered(plain_name(name, fallback), number).string();
    if (!is_name_in_use(folder_, stem + ".json") && !is_name_in_use(folder_, stem + ".vedette"))
      return stem + ".json";
  }
}

void GameFolder::put(const std::string& file, const std::optional<std::string>& text) {
  const fs::path path = path_of(file);
  if (file != kKitFile && !copied_.contains(file) && is_there(path))
    keep_copy("earlier", file, read_file(path, "file"));
  copied_.insert(file);
  make_folder(path.parent_path());
  if (text) return write_file(path, *text);
  if (std::error_code error; !fs::remove(path, error) && error)
    throw InputError(fmt::format("Cannot remove {} ({}); close what has it open.", file, error.message()));
}

int GameFolder::recordings_of(const std::string& file) const {
  int count = 0;
  while (is_there(recording(file, count + 1))) ++count;
  return count;
}

fs::path GameFolder::recording(const std::string& file, int number) const {
  return numbered(path_of(file).replace_extension(".vedette"), number, ".game-");
}

fs::path GameFolder::recording_of(const std::string& file, bool afresh) const {
  return recording(file, afresh ? recordings_of(file) + 1 : std::max(1, recordings_of(file)));
}

fs::path GameFolder::keep_footage(const std::string& name, const std::string& bytes) const {
  const fs::path given(name);
  return keep_copy(
      "footage",
      plain_name(given.stem().string(), "table") + "." + plain_name(given.extension().string(), "jpg"),
      bytes);
}

fs::path GameFolder::path_of(const std::string& file) const {
  const bool is_plain = file.find('\0') == std::string::npos && fs::path(file).filename() == file;
  if ((!is_plain && file != kKitFile) || !lower_case(file).ends_with(".json")) {
    throw InputError(
        fmt::format("\"{}\" is no game file of {}; choose one from the list.", file, folder_.string()));
  }
  return folder_ / file;
}

fs::path GameFolder::keep_copy(const std::string& subfolder, const fs::path& name,
                               const std::string& bytes) const {
  make_folder(folder_ / subfolder);
  for (int number = 1;; ++number) {
    fs::path path = numbered(folder_ / subfolder / name, number);
    std::error_code ignored;
    if (!is_there(path)) {
      write_file(path, bytes);
      return path;
    }
    if (fs::file_size(path, ignored) == bytes.size() && read_file(path, "copy", bytes.size()) == bytes)
      return path;
  }
}

}  // namespace vedette
