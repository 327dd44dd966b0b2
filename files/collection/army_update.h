#pragma once

// An army comes into a game from a list or a file, as a new army or as the next edition of one.

#include <map>
#include <string>
#include <vector>

#include "files/army.h"
#include "files/collection/collection.h"

namespace vedette {

/// The file of the player's army that has most of these units, by their names and any markers that the list
/// gives; or empty. One that fights for another side of the game is passed over, as two may use one list.
std::string army_most_like(const FileEdit& imported, const Json& game, const std::string& side,
                           const Collection& collection);

struct NamedUnit {
  std::string id;  ///< In the old edition.
  std::string name;
};

struct ArmyUpdate {
  std::string file;
  std::vector<std::string> changes;  ///< In sentences; none for a new army.
  std::vector<NamedUnit> names_gone;
  /// Those that might be one of them, renamed. It has no id if it is taken to be new.
  std::vector<NamedUnit> new_names;
  std::vector<std::string> swaps;  ///< Printed markers that the new edition has others for.
};

struct UpdateOptions {
  std::string replaces;  ///< An army's file; or empty.
  std::string side;      ///< If empty, the one that the army is on already, or its own.
  /// By a unit's new name, the id of the old unit that it is; or empty, if it is new.
  std::map<std::string, std::string> renamed;
};

/// Puts an army in the collection, and its units in the game, ready for `settle_game`. Of an army that the
/// game has part of, only the units that are new are added.
ArmyUpdate update_army(const FileEdit& imported, const UpdateOptions& options, Json& game,
                       Collection& collection);

/// Takes a unit out of its army for good. Its printed markers are not given to others.
void drop_from_army(Json& army, const std::string& unit);

}  // namespace vedette
