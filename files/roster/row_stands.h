#pragma once

// How many stands a row stands for: as it says itself, or as an earlier import of it shows.

#include <optional>
#include <span>
#include <vector>

#include "files/roster/sheet.h"
#include "model/game.h"

namespace vedette {

/// It is 0 if the row gives none.
int figures_in(const RosterRow& row);

bool gives_base_size(const RosterRow& row);

/// How many groups of at most `each` hold `figures`: their stands, or the figures on each of so many stands.
int groups_of(int figures, int each);

/// For a list with no column of stands. Nothing if it depends on how many figures stand on one.
std::optional<int> stands_implied_by(const RosterRow& row);

/// How many of the `stands` of an earlier unit came of each of its rows, in a list with no column of stands.
/// It is empty if these rows cannot have made that unit, with its bases and its `figures`.
std::vector<int> stands_by_row(std::span<const RosterRow* const> rows, std::span<const Stand> stands,
                               int figures);

}  // namespace vedette
