#pragma once

// From the rows of a roster to units and their stands.

#include <string>
#include <vector>

#include "files/army.h"
#include "files/roster/sheet.h"
#include "model/game.h"

namespace vedette {

/// A stand, and what its row does and does not say of its marker.
struct RosterStand {
  Stand stand;  ///< Its `marker` is below 0 until it has an id.
  bool marked = true;
  bool position_given = false;
  const RosterRow* row = nullptr;
};

struct RosterUnit {
  Unit unit;  ///< Without its stands. Its `brigade` is as it was typed.
  std::vector<RosterStand> stands;
  std::string note;
  std::string listed_name;  ///< As in RosterRow.
};

bool same_base(const Stand& a, const Stand& b);

/// One of a row's stands, with no marker yet.
Stand base_of(const RosterRow& row, bool is_loose);

/// The stands that one row describes.
std::vector<RosterStand> stands_of_row(const RosterRow& row, bool is_loose,
                                       std::vector<std::string>& remarks);

/// The units point into `rows`. Unless every stand is marked, markers go on tabs where the rows do not say.
std::vector<RosterUnit> units_of_rows(const std::vector<RosterRow>& rows, const RosterWords& words,
                                      Marking marking, std::vector<std::string>& remarks);

}  // namespace vedette
