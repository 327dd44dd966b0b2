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

/// Puts a stand's marker on a tab, at the middle of the side that lies this way, as [right, forward].
void put_on_tab(Stand& stand, Vec2 side);

/// A stand's entry, which `read_stands` reads back. A `marker` below 0 is written as none.
Json stand_entry_json(const Stand& stand, const Unit& unit);

}  // namespace vedette
