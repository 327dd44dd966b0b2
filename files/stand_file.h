#pragma once

// A unit's stands, as game files and army files give them.

#include "files/table_file.h"

namespace vedette {

inline constexpr int kMostStandsOnATray = 50;  ///< Abreast, and deep.
inline constexpr double kLongestBaseMm = 2000;

/// Fills in `stands`, `unmarked_stands`, `models` and `loose_mm` from a unit's entry.
void read_stands(const JsonNode& node, MarkerIds& marker_ids, Unit& unit);

/// Whether a stand's entry says that it bears no marker.
bool is_unmarked(const JsonNode& stand);

/// Half the side of a stand's marker with its white rim.
inline double half_card_mm(const Stand& stand) { return stand.marker_mm * 2 / 3; }

// The sides of a base, as [right, forward]. The first stand of a unit has its tab on the left and the last on
// the right, where no other stand of it comes in line or in column.
inline constexpr Vec2 kFirstTabSide{-1, 0};
inline constexpr Vec2 kLastTabSide{1, 0};

/// Puts a stand's marker on a tab, at the middle of the side that lies this way.
void put_on_tab(Stand& stand, Vec2 side);

/// A stand's entry, which `read_stands` reads back. A `marker` below 0 is written as none.
Json stand_entry_json(const Stand& stand, const Unit& unit);

}  // namespace vedette
