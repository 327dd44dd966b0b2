#pragma once

// The commands that change what is shown, and not the game. docs/playing.md lists them.

#include <optional>
#include <string>
#include <vector>

#include "files/json_node.h"
#include "files/json_text.h"
#include "store/play/game_in_play.h"

namespace vedette {

struct TableReply {
  std::string said;           ///< One sentence, if no event tells of it.
  std::vector<Event> events;  ///< To record and announce, once they have a time.
  JsonObject members;         ///< More for the reply.
};

/// Whether a request is one of these.
bool is_table_command(const JsonNode& request);

/// Carries one out. Throws InputError, and then nothing changes.
TableReply obey_table_command(GameInPlay& game, const JsonNode& request, const Viewpoint& sender);

}  // namespace vedette
