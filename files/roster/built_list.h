#pragma once

// What army builders' lists have in common, and the table that is made of it.

#include <string>
#include <utility>
#include <vector>

#include "files/roster/table.h"

namespace vedette {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// The figures of a unit that are alike.
struct BuiltModels {
  std::string kind;
  std::size_t figures = 0;
  std::string base;  ///< Empty if the list does not say.
  NamedValues stats;
};

struct BuiltWeapon {
  std::string name;
  std::string range;  ///< With its unit of length.
  std::size_t count = 0;
};

struct BuiltUnit {
  std::string name;
  std::string type;
  std::string brigade;
  std::string note;
  std::string doubt;  ///< As in TableRow.
  double points = 0;
  std::vector<BuiltModels> models;
  std::vector<BuiltWeapon> weapons;  ///< Those that shoot.

  /// Each joins its like, if there is one.
  void add(BuiltModels more);
  void add(BuiltWeapon more);
};

/// A row for each kind of figure in each unit. A unit has the stats and the weapon of most of its figures.
/// Throws InputError if there are no units, or too many.
RosterTable table_of_units(std::vector<BuiltUnit> units, const std::string& title, const std::string& source);

}  // namespace vedette
