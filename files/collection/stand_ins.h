#pragma once

// What a game cannot use just now is kept in its file, and comes back when it can be used again.

#include <span>
#include <string>

#include "files/json_value.h"
#include "model/game.h"

namespace vedette {

/// Gives a member another value, or with null none, and keeps both under "was".
void stand_in(Json& object, const std::string& key, const Json& value);

/// Puts back each value of one object whose stand-in has not been changed since.
void restore_own_values(Json& object);
/// The same throughout a game, with the ways to win that were set aside.
void restore_game(Json& game);

/// Sets aside all that names a unit, side or zone which the game lacks. `listed` are the units of the army
/// files that it names.
void set_loose_ends_aside(Json& game, std::span<const Unit> listed);

}  // namespace vedette
