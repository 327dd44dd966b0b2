#pragma once

// Facts about a turn: commands with `hindsight`, which say what happened and have no dice.

#include "battle/table/turn_guess.h"

namespace vedette {

/// What a fact is called in its id, which recordings keep: "fire", "melee", "losses" or its outcome.
std::string fact_word(const Command& fact);

/// Dates facts by what the table showed of their turn, and puts them in that order.
void date_facts(const Scenario& scenario, const TurnGuess& guess, std::vector<Command>& facts);

/// What the table shows, as the facts that the players would enter, dated. No loss is presumed.
std::vector<Command> facts_shown(const Scenario& scenario, const TurnGuess& guess);

}  // namespace vedette
