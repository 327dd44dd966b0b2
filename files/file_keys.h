#pragma once

#include "files/json_node.h"

namespace vedette {

/// Refuses any key, at any depth, that a game file or an army file cannot have, and any text that is too long
/// for a name. The file need not be whole yet.
void check_keys(const JsonNode& game_or_army);

}  // namespace vedette
