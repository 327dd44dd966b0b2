#pragma once

#include <string>

#include "files/test_cards.h"

namespace vedette {

/// One page of PDF, with the game's test cards and what to do with them. Throws InputError.
std::string draw_test_sheet(const Game& game, const DictionaryLoader& load, Vec2 page_mm);

}  // namespace vedette
