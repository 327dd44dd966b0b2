#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/game.h"

namespace vedette {

/// The colours as the game file spells them, in the order of SideColour.
const std::vector<std::string>& side_colour_names();

/// A colour for each of `sides`: the one that the game gives it, or else the one that its name suggests, or
/// else the first that is free. Only those that the game gives can be shared, until there are none left.
std::vector<SideColour> side_colours(const Game& game, std::span<const std::string> sides);

inline const std::string& side_colour_name(SideColour colour) {
  return side_colour_names()[static_cast<std::size_t>(colour)];
}

}  // namespace vedette
