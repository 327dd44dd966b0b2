#pragma once

// What a player owns: armies, tables and tokens. Games take copies, and keep them in step.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "files/collection/plain_json.h"
#include "files/collection/print_record.h"
#include "files/marker_choice.h"
#include "model/game.h"

namespace vedette {

inline constexpr const char* kKitFormat = "vedette-kit/1";

struct Collection {
  std::map<std::string, Json> armies;             ///< By their files' names.
  std::map<std::string, std::string> unreadable;  ///< Army files with a mistake, and what that is.
  /// "tables", "next_game", "put_away", and under "adopted" the links of games that have none in their files.
  Json kit;
  PrintRecord printed;
  std::function<bool(const std::string&)> is_name_taken;  ///< By any other file of the folder.

  /// Returns the name of its file.
  std::string add_army(Json army);
  /// The army's own entry for a game's unit; null if it has none.
  Json* unit_linked_to(const Json& unit);
  /// A game with the table, the tokens and the rules of the last one that was changed.
  Json next_game() const;
  /// Makes a game's table, tokens and rules those of the next.
  void keep_kit_of(const Json& game);
};

/// What is known of a game beside its file.
struct GameStanding {
  std::string file;
  bool is_made_up = false;   ///< What it came with is not the player's.
  bool is_recorded = false;  ///< Its units stay as strong as they were, whatever becomes of their armies.
  std::vector<Unit> listed;  ///< The units of the army files that it names, which are left as they are.
};

/// Brings a game and the collection into step. A unit that has only a "side" and an "army" is filled in, one
/// that is of no army joins one, and all that lacks a marker or shares one is given one. Returns a sentence
/// for each printed marker that has had to change: the player must agree before any of this is kept.
std::vector<std::string> settle_game(Json& game, const GameStanding& standing, Collection& collection,
                                     const DictionaryLoader& load);

}  // namespace vedette
