#pragma once

// Two units that each throw, add up, and compare.

#include "rules/measuring/attack.h"
#include "rules/measuring/survey.h"
#include "rules/play/odds.h"

namespace vedette {

/// Tells one of the parties what it and its enemy scored, and so whether it won.
void set_scores(ActionFacts& action, int score, int against);

/// What the players are told of it: "7 against 4".
std::string scores_text(int score, int against);

/// One of the two.
struct Contestant {
  Parties parties;
  int modifier = 0;
  Occasion occasion = Occasion::kFought;
};

/// The chance of each consequence that may follow for either, each named by its unit's id and its line's.
/// Both throw the dice of `attack`.
std::vector<Odds::Chance> consequences_of(const Field& field, const Attack& attack,
                                          std::array<Contestant, 2> contestants);

}  // namespace vedette
