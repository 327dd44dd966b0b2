#pragma once

// A game's unit is a copy of an army's. Its "army" names that one's "file" and "unit", and has digests of
// its "stands" and of the "rest" as they last were in both, which tell which of the two has changed since.

#include <span>
#include <string>
#include <vector>

#include "files/collection/collection.h"

namespace vedette {

/// A unit without what belongs to one game, such as its side and whether it is hidden.
Json army_part(Json unit);

/// What a game lists in order to take a unit of an army. An empty `side` is the army's own.
Json picked_unit(const std::string& army_file, const std::string& unit, const std::string& side);

/// Links each unit that is of no army to the one that it is a copy of, or adds it to its side's army.
void link_units(Json& game, const GameStanding& standing, Collection& collection);

/// How one of a game's units stands to its army.
struct UnitInGame {
  std::string dictionary;
  bool is_newcomer = false;
  bool is_in_step = false;  ///< Its stands are those of its army's entry.
};

/// Fills in the units that have been picked, and carries each change to the copy that lacks it.
std::vector<UnitInGame> bring_into_step(Json& game, const GameStanding& standing, Collection& collection);

/// Gives the armies the markers that their units have been given in the game.
void give_stands_back(Json& game, std::span<const UnitInGame> units, Collection& collection);

}  // namespace vedette
