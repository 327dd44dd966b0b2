#pragma once

// The files of a game and its armies, taken together. All here throws InputError.

#include <filesystem>
#include <string>
#include <vector>

#include "files/army.h"
#include "model/game.h"

namespace vedette {

/// A file of a game or an army, as it is or as it is to be.
struct ArmyOrGame {
  std::filesystem::path path;
  std::string text;

  JsonNode root() const { return JsonNode::parse(text, path.string()); }
  Game read() const;
};

ArmyOrGame load_army_or_game(const std::filesystem::path& path);

/// The files, each once, and after each game the armies that it lists and that exist.
std::vector<ArmyOrGame> with_their_armies(const std::vector<std::string>& paths);

std::vector<std::string> texts_but(const std::vector<ArmyOrGame>& files,
                                   const std::filesystem::path& left_out);

struct RenumberedArmy {
  std::filesystem::path path;
  std::string name;
  FileEdit edit;
};

struct Renumbering {
  std::vector<RenumberedArmy> armies;          ///< Only those that change.
  Game reprint{.name = "Markers to replace"};  ///< Their units, to print `markers` from.
  std::vector<int> markers;
};

/// New ids for the markers that clash. Later armies give way to earlier ones, and all to a game's own
/// markers. It writes nothing.
Renumbering renumber_armies(std::vector<ArmyOrGame> files, const DictionaryLoader& load);

}  // namespace vedette
