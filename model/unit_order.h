#pragma once

// The order of a unit's stands, marked or not, and how two of them lie in it.

#include <string_view>
#include <vector>

#include "model/game.h"

namespace vedette {

/// The number of a stand that has no marker, given its place in its unit's list, from 0.
inline int unmarked_number(std::size_t place) { return -1 - static_cast<int>(place); }

/// Whether some of its stands are drawn up from the others. A loose unit is the ground about its tokens.
inline bool is_partly_marked(const Unit& unit) {
  return !unit.stands.empty() && !unit.unmarked_stands.empty() && !unit.loose_mm;
}

/// A unit's stands, marked or not, as they are listed: left to right in a line, front to back in a column.
std::vector<Stand> all_stands(const Unit& unit);

/// Whether a formation keeps its stands apart, and in no exact rank.
inline bool is_open_order(std::string_view formation) {
  return formation == "skirmish" || formation == "unformed";
}

/// The way from one stand to another, as [right, forward] of the heading midway between theirs.
Vec2 step_between_mm(const Pose& from, const Pose& to);

/// Whether two marked stands lie as they would with the unmarked ones that are listed between them: facing
/// the same way in one rank, file or block, and no farther apart than those would fill.
bool flank_unmarked_stands(const Unit& unit, const Stand& one, const Pose& one_at, const Stand& other,
                           const Pose& other_at);

}  // namespace vedette
