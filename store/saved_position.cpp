#include "store/saved_position.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "files/poses_json.h"
#include "model/error.h"
#include "model/text.h"
#include "model/whole_file.h"
#include "model/words.h"
#include "store/play_times.h"
#include "store/recording.h"

namespace vedette {
namespace {

constexpr std::string_view kEnding = ".position.json";

bool is_lost(const StandPose& stand) { return stand.state == StandState::kLost; }

/// A file of `vedette track` has a line for each frame, and its last is the position that counts.
std::vector<StandPose> read_poses_file(const std::filesystem::path& path) {
  const std::string text = to_clean_utf8(read_file(path, "position to lay out"));
  const std::string_view all = trimmed(text);
  const std::string_view last_line = all.substr(all.rfind('\n') + 1);
  const bool has_frames = all.starts_with(R"({"frame":)") && last_line.starts_with(R"({"frame":)");
  return read_pose_frame(JsonNode::parse(has_frames ? last_line : text, path.string())).stands;
}

}  // namespace

std::vector<StandPose> load_position(const std::filesystem::path& path, const Game& game) {
  std::vector<StandPose> stands =
      is_recording(path) ? last_position(load_recording(path)) : read_poses_file(path);
  std::set<int> markers;
  for (const Unit& unit : game.units) {
    for (const Stand& stand : unit.stands) markers.insert(stand.marker);
  }
  std::erase_if(stands,
                [&](const StandPose& stand) { return is_lost(stand) || !markers.contains(stand.marker); });
  if (stands.empty()) {
    throw InputError(fmt::format(
        "{} has none of this game's stands on the table; give a position or a recording of these armies.",
        path.string()));
  }
  return stands;
}

std::filesystem::path position_path(const Game& game, const std::string& name) {
  constexpr std::size_t kLongest = 80;
  const auto is_unfit = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           std::string_view(R"(/\:*?"<>|)").find(letter) != std::string::npos;
  };
  if (name.empty() || letter_count(name) > kLongest || name.front() == '.' ||
      std::any_of(name.begin(), name.end(), is_unfit)) {
    throw InputError(R"(That cannot be the name of a position; use a few plain words, such as "week 2".)");
  }
  return game.folder / (name + std::string(kEnding));
}

std::vector<std::string> position_names(const Game& game) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& file :
       std::filesystem::directory_iterator(game.folder.empty() ? "." : game.folder, ignored)) {
    const std::string name = file.path().filename().string();
    if (name.ends_with(kEnding)) names.push_back(name.substr(0, name.size() - kEnding.size()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<StandPose> load_position(const LayOut& request, const Game& game) {
  if (!request.file.empty()) return load_position(request.file, game);
  const std::filesystem::path path = position_path(game, request.name);
  if (const std::vector<std::string> names = position_names(game);
      std::ranges::count(names, request.name) == 0) {
    throw InputError(fmt::format("No position is saved as \"{}\"; {}.", request.name,
                                 names.empty() ? "save one first" : suggest(request.name, names)));
  }
  return load_position(path, game);
}

void save_position(const std::filesystem::path& path, std::vector<StandPose> stands) {
  std::erase_if(stands, is_lost);
  if (stands.empty())
    throw InputError("No stand is on the table, so there is no position to save; set them out first.");
  write_file(path, track_line({.stands = std::move(stands)}) + "\n");
}

}  // namespace vedette
