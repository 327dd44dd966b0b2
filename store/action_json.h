#pragma once

#include <string>

#include "battle/log/action.h"

namespace vedette {

/// The JSON of an "action" entry: all of an action but its command and its events. Units and zones are named,
/// since a game may be carried on with more of them.
std::string action_text(const Scenario& scenario, const Action& action);

/// The reverse. Throws InputError if it is not sound for this game.
Action read_action(const Scenario& scenario, const std::string& text);

}  // namespace vedette
