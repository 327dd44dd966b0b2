#pragma once

#include <optional>

#include "rules/measuring/field.h"

namespace vedette {

/// What a move was, as far as the table and the unit's orders tell.
struct MoveReading {
  MoveKind kind = MoveKind::kMove;
  bool nears_enemy = false;
};

/// For a unit that has come from `start` to where it now is.
MoveReading read_move_from(const Field& field, std::size_t unit, const Footprint& start, Edition edition);

/// The enemy that a unit's charge was at: one that it has reached, or else the one that it named, or else the
/// nearest. Empty if there is none.
std::string charged_enemy(const Field& field, std::size_t unit);

/// Whether it has named the target of a charge that it has yet to make.
bool is_about_to_charge(const UnitState& unit);

}  // namespace vedette
