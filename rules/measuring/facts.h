#pragma once

#include "rules/game_state.h"
#include "rules/measuring/position.h"

namespace vedette {

inline double fact(bool holds) { return holds ? 1 : 0; }

/// What a rule file may ask of a unit, but for what needs a survey. `position` is null off the table.
UnitFacts facts_of(const Scenario& scenario, const GameState& game, std::size_t unit,
                   const Position* position);
/// Likewise, were the unit in another `state`.
UnitFacts facts_of(const Scenario& scenario, const GameState& game, std::size_t unit,
                   const Position* position, const UnitState& state);

/// Gives a unit's facts these stats, in place of those that it had.
void set_stats(const RuleSet& rules, const std::map<std::string, double>& stats, UnitFacts& facts);
/// Gives it those that it has before any weapon's: its own, or its type's, or the usual.
void set_own_stats(const Scenario& scenario, std::size_t unit, const UnitType& type, UnitFacts& facts);

/// Works out the traits that do, or do not, need a survey.
void derive_traits(const RuleSet& rules, bool needing_survey, UnitFacts& facts);

}  // namespace vedette
