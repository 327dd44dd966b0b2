#pragma once

// The words that a rule set lets a roster use. Of a game, these need only `rules`, `supplements` and
// `folder`.

#include "files/army.h"
#include "model/game.h"

namespace vedette {

/// Throws InputError if the rules cannot be read.
RosterWords roster_words(const Game& game);

/// "rules", "name", "types" with each one's class and defaults, "weapons", "formations", "qualities" and
/// "troops".
Json roster_words_json(const Game& game);

}  // namespace vedette
