#pragma once

#include "rules/game_state.h"
#include "rules/measuring/position.h"

namespace vedette {

inline double fact(bool holds) { return holds ? 1 : 0; }

/// What a rule file may ask of a unit, but for what needs a survey. `position` is null off the table.
UnitFacts facts_of(const Scenario& scenario, std::size_t unit, const UnitState& state,
                   const Position* position);

/// Works out the traits that do, or do not, need a survey.
void derive_traits(const RuleSet& rules, bool needing_survey, UnitFacts& facts);

}  // namespace vedette
