#pragma once

#include <string>
#include <vector>

#include "rules/book/layers.h"
#include "rules/book/rule_set.h"

namespace vedette {

inline constexpr Known kUnitOnly{};
inline constexpr Known kOwnAction{.action = true};
inline constexpr Known kPair{.target = true, .action = true};
inline constexpr Known kSurveyed{.survey = true};
inline constexpr Known kEverything{.target = true, .action = true, .survey = true};

/// Reads the named lines that a rule file is made of, in the words that `rules` has been given so far.
class ClauseReader {
 public:
  ClauseReader(const RuleSet& rules, const Layers& root);

  Expression expression(const JsonNode& node, Known known) const;
  /// Named lines, or a bare value as one line.
  Formula formula(const Layers& lines, Known known, const std::string& suffix = "") const;
  Formula length(const Layers& lines, Known known) const { return formula(lines, known, rules_.unit_suffix); }
  Formula yes_or_no(const Layers& lines, Known known) const;
  /// Named lines that have no value.
  Formula conditions(const Layers& lines, Known known) const;
  Formula halvings(const Layers& lines, Known known) const;
  DiceFormula dice_formula(const Layers& lines, Known known) const;
  std::vector<GoingRule> going(const Layers& lines) const;
  std::vector<Outcome> outcomes(const Layers& lines) const;
  /// One of the kinds of a fact, such as a formation; empty if `node` is null.
  std::string kind(const JsonNode* node, UnitFact fact) const;

 private:
  Clause clause(const Layers& line, const Layers& lines, Known known,
                std::vector<std::string> other_keys) const;
  Dice dice(const JsonNode& node) const;
  Effects effects(const Layers& node) const;

  const RuleSet& rules_;
  std::vector<Die> named_dice_;
  std::vector<std::string> roll_ids_;
  std::string dice_system_;
};

/// Reads a rule set from its files: the common rulings lowest, the supplements on top.
RuleSet read_rule_set(const Layers& root);

/// The first part of that: the kinds of unit, the marks, the traits and the counts.
void read_words(const Layers& root, const ClauseReader& reader, RuleSet& rules);

}  // namespace vedette
