#pragma once

// A game's file may be edited between sittings: stands come, go and get other markers, and units leave.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "rules/scenario.h"
#include "store/recording.h"

namespace vedette {

/// The entries as they would be if the last game entry had held from the start: a stand has its present
/// marker, and a unit has the same losses from its present strength. Throws InputError.
std::vector<Entry> in_terms_of_last_game(std::vector<Entry> entries);

/// What a recording goes on with: the edited game under the recorded rules, and after its units those of the
/// recorded one that it lacks, since the recording tells of them. Throws InputError.
Game game_carried_on(const Scenario& recorded, const Game& edited);

/// The units that the last sitting's game file lacked, and for each whether that took it out of play.
std::map<std::string, bool> withdrawn_units(std::span<const Entry> entries);

}  // namespace vedette
