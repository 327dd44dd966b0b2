#pragma once

// An army comes into a game from a list or a file, as a new army or as the next edition of one.

#include <span>
#include <string>
#include <vector>

#include "files/army.h"
#include "files/collection/collection.h"

namespace vedette {

/// The file of the player's army that has most of these units, by their names and any markers that the list
/// gives; or empty. One that fights for another side of the game is passed over, as two may use one list.
std::string army_most_like(const FileEdit& imported, const Json& game, const std::string& side,
                           const Collection& collection);

/// A unit of a new edition that has the markers of an old one with another name.
struct RenamedUnit {
  std::string id;
  std::string old_name;
  std::string name;
};

struct ArmyUpdate {
  std::string file;
  std::vector<std::string> changes;  ///< In sentences; none for a new army.
  std::vector<RenamedUnit> renamed;
  std::vector<std::string> swaps;  ///< Printed markers that the new edition has others for.
};

struct UpdateOptions {
  std::string replaces;  ///< An army's file; or empty.
  std::string side;      ///< If empty, the one that the army is on already, or its own.
  /// The ids of renamed units that are new ones after all, and do not take the old ones' markers.
  std::vector<std::string> not_renamed;
};

/// Puts an army in the collection, and its units in the game, ready for `settle_game`. Of an army that the
/// game has part of, only the units that are new are added.
ArmyUpdate update_army(const FileEdit& imported, const UpdateOptions& options, Json& game,
                       Collection& collection);

/// Takes a unit out of its army for good. Its printed markers are not given to others.
void drop_from_army(Json& army, const std::string& unit);

}  // namespace vedette
