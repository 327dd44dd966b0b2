#include "files/army_set.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/game_file.h"
#include "model/error.h"
#include "model/text.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return fs::weakly_canonical(one, ignored) == fs::weakly_canonical(other, ignored);
}

}  // namespace

Game ArmyOrGame::read() const {
  const JsonNode node = root();
  return is_army(node) ? read_army(node) : read_game(node, path.parent_path());
}

ArmyOrGame load_army_or_game(const fs::path& path) {
  ArmyOrGame file{path, read_file(path, "game or army file")};
  const std::string kind = lower_case(path.extension().string());
  if (!is_army_file(file.text) && (file.text.starts_with("PK") || kind == ".csv" || kind == ".ros"))
    throw InputError(
        fmt::format("{} is a roster; make an army file of it with `vedette army import`.", path.string()));
  // Any mistake is found here, while the file's name is known.
  dictionary_used(file.root());
  markers_used(file.root());
  return file;
}

std::vector<ArmyOrGame> with_their_armies(const std::vector<std::string>& paths) {
  std::vector<ArmyOrGame> files;
  const auto add = [&](const fs::path& path) {
    if (std::none_of(files.begin(), files.end(),
                     [&](const ArmyOrGame& file) { return is_same_file(file.path, path); }))
      files.push_back(load_army_or_game(path));
  };
  for (const fs::path path : paths) {
    add(path);
    for (const fs::path& army : army_paths(load_army_or_game(path).root(), path.parent_path())) {
      if (fs::exists(army)) add(army);
    }
  }
  return files;
}

std::vector<std::string> texts_but(const std::vector<ArmyOrGame>& files, const fs::path& left_out) {
  std::vector<std::string> texts;
  for (const ArmyOrGame& file : files) {
    if (!is_same_file(file.path, left_out)) texts.push_back(file.text);
  }
  return texts;
}

Renumbering renumber_armies(std::vector<ArmyOrGame> files, const DictionaryLoader& load) {
  std::stable_partition(files.begin(), files.end(),
                        [](const ArmyOrGame& file) { return !is_army(file.root()); });
  Renumbering result;
  for (auto file = files.rbegin(); files.rend() - file > 1 && is_army(file->root()); ++file) {
    const std::string name = file->read().name;
    const FileEdit edit = resolve_clashes(file->text, texts_but(files, file->path), load);
    if (edit.to_print.empty()) continue;
    file->text = edit.text;
    const Game army = file->read();
    Game& reprint = result.reprint;
    reprint.dictionary =
        result.armies.empty() ? army.dictionary : larger_dictionary(reprint.dictionary, army.dictionary);
    reprint.units.insert(reprint.units.end(), army.units.begin(), army.units.end());
    result.markers.insert(result.markers.end(), edit.to_print.begin(), edit.to_print.end());
    result.armies.push_back({file->path, name, edit});
  }
  return result;
}

}  // namespace vedette
