#pragma once

#include "battle/reply.h"
#include "files/json_value.h"

namespace vedette {

/// A "vedette-reply/1" to the request with this id.
Json reply_json(const Game& game, const std::string& id, const Reply& reply);

Json missing_json(const Game& game, const std::vector<CasualtyWatch::Missing>& missing);
Json named_action_json(const NamedAction& action);

}  // namespace vedette
