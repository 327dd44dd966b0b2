#pragma once

// Units and brigades, as game files and army files give them.

#include <span>
#include <string>

#include "files/table_file.h"

namespace vedette {

/// Adds units to a game or an army. `usual_side` is that of a unit that names none; if it is empty, each
/// must.
void read_units(std::span<const JsonNode> nodes, const std::string& usual_side, MarkerIds& marker_ids,
                Game& game);

/// Adds brigades to a game or an army whose units have been read, and puts those in them.
void read_brigades(std::span<const JsonNode> nodes, Game& game);

}  // namespace vedette
