#pragma once

// A unit's stands, as game files and army files give them.

#include "files/table_file.h"

namespace vedette {

inline constexpr int kMostStandsOnATray = 50;  ///< Abreast, and deep.
inline constexpr double kLongestBaseMm = 2000;

/// Fills in `stands` or `unmarked_stands`, `models` and `loose_mm` from a unit's entry.
void read_stands(const JsonNode& node, MarkerIds& marker_ids, Unit& unit);

/// Whether a stand's entry says that it bears no marker.
bool is_unmarked(const JsonNode& stand);

/// A stand's entry, which `read_stands` reads back. A `marker` below 0 is written as none.
Json stand_entry_json(const Stand& stand, const Unit& unit);

}  // namespace vedette
