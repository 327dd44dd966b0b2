#pragma once

#include "files/json_value.h"

namespace vedette {

struct RuleSet;

/// Makes a game's units ones that these rules know. Each word that they lack gets a stand-in, such as their
/// first type of the same class, and the unit's own is kept under "was".
void fit_to_rules(Json& game, const RuleSet& rules);

}  // namespace vedette
