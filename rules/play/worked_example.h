#pragma once

// Two units on a bare table, to see what a rule set makes of them.

#include <array>
#include <string>

#include "rules/book/rule_files.h"
#include "rules/play/odds.h"

namespace vedette {

struct ExampleSetting {
  /// Only their `type`, `weapon`, `formation`, `figures` and `moved` are read. What is empty is the usual.
  std::array<Unit, 2> units;
  int stands = 1;          ///< Of each, side by side.
  double range = 6;        ///< In the rule set's measure.
  double bearing_deg = 0;  ///< Of the target, to the right of straight ahead.
  bool in_cover = false;
  bool charging = false;  ///< The move is a charge.
};

struct WorkedExample {
  Odds fire;
  Odds melee;  ///< The first unit charges.
  Odds move;
};

/// Throws InputError at a mistake in the rules, or if they do not know the units.
WorkedExample work_example(const RuleFiles& rules, const ExampleSetting& setting);

}  // namespace vedette
