#pragma once

// How much a file may hold. Each limit is far above real use, and is there so that the wrong file, or a
// damaged one, is refused at once. docs/reference/limits.md lists them all; `read_file` limits a file's
// bytes.

#include <cstddef>

namespace vedette {

// Any JSON.
inline constexpr std::size_t kDeepestNesting = 64;
inline constexpr std::size_t kMostJsonValues = 1'000'000;
inline constexpr std::size_t kMostKeysOfAnObject = 5000;

// Text, in letters.
inline constexpr std::size_t kLongestName = 500;
inline constexpr std::size_t kLongestNote = 10'000;

// A game, its armies included.
inline constexpr std::size_t kMostUnits = 1000;  ///< And as many brigades.
inline constexpr std::size_t kMostStands = 5000;
inline constexpr std::size_t kMostStandsOfAUnit = 200;
inline constexpr std::size_t kMostTerrainPieces = 1000;
inline constexpr std::size_t kMostPointsOfAShape = 2000;
inline constexpr std::size_t kMostPointsOfAGame = 100'000;  ///< Of its terrain and its zones.
/// Of each of: sides, armies, supplements, table markers, tokens, zones and ways to win.
inline constexpr std::size_t kMostListed = 200;
inline constexpr int kLastTurn = 1000;

// A roster. Empty rows, and empty columns to its right, do not count, since spreadsheets save them by the
// thousand.
inline constexpr std::size_t kMostRosterRows = 5000;
inline constexpr std::size_t kMostRosterColumns = 200;

}  // namespace vedette
