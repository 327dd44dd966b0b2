#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/book/dice.h"
#include "rules/book/expression.h"

namespace vedette {

/// The `why` of an answer. Functions that take a pointer to it add their reasons unless it is null.
using Reasons = std::vector<std::string>;

/// One named line of a rule file: when it applies, and how to tell the players.
struct Clause {
  std::string id;
  Expression when;
  std::string why;
  bool ruling = false;    ///< It rests on a ruling, and not on the author's text.
  bool reminder = false;  ///< It is shown and not applied.

  /// "`why`: `effect`", marked if it is a ruling or a reminder.
  std::string reason(const std::string& effect = "") const;
};

enum class Change { kNone, kSet, kAdd, kTimes, kAtMost, kAtLeast, kHalveUp, kHalveDown };

struct Term : Clause {
  Change change = Change::kNone;
  Expression value;
};

/// A number built up line by line, or a list of conditions. Later lines win.
struct Formula {
  std::vector<Term> terms;
  std::string suffix;  ///< Follows a number in a reason: `"`, ` dice`.
  bool yes_or_no = false;

  /// Starts from 0. Reasons are given for the last line that sets it, and the lines that change it after.
  double value(const Scope& scope, Reasons* why = nullptr) const;
  /// Adds only those of its reasons that are rulings, and applied.
  void add_rulings(const Scope& scope, Reasons& why) const;
  /// As `value`, to the nearest whole number and no farther from 0 than kMostAttackDice.
  int whole_value(const Scope& scope, Reasons* why = nullptr) const;
  /// Whether any line applies.
  bool any(const Scope& scope, Reasons* why = nullptr) const;
  /// Whether a line applies that depends on the unit alone.
  bool any_whatever_the_target(const UnitFacts& unit) const;
  /// Whether the condition of any line does.
  bool reads(UnitFact fact) const;
  /// What a line does when its value is `amount`: "+2 dice".
  std::string effect_text(const Term& term, const std::string& amount) const;
};

struct DiceTerm : Clause {
  std::optional<Dice> roll;  ///< In place of the dice so far.
  std::vector<Die> extra;
  Drop drop = Drop::kNone;

  std::string effect_text() const;
};

/// The dice for a roll, built up line by line.
struct DiceFormula {
  std::vector<DiceTerm> terms;

  Dice dice(const Scope& scope, Reasons* why = nullptr) const;
};

/// A number to two decimals at most.
std::string number_text(double number);

}  // namespace vedette
