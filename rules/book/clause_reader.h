#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "rules/book/layers.h"
#include "rules/book/rule_set.h"

namespace vedette {

inline constexpr Known kUnitOnly{};
inline constexpr Known kOwnAction{.action = true};
inline constexpr Known kPair{.target = true, .action = true};
inline constexpr Known kSurveyed{.survey = true};
inline constexpr Known kUnscored{.target = true, .action = true, .survey = true};
inline constexpr Known kEverything{.target = true, .action = true, .survey = true, .score = true};

/// Reads the named lines that a rule file is made of, in the words that `rules` has been given so far.
class ClauseReader {
 public:
  ClauseReader(RuleSet& rules, const Layers& root);

  /// The members of a table whose names the rule file chooses. It warns of a new one that looks like an old
  /// one misspelt.
  std::vector<Layers> entries(const Layers& table);
  Expression expression(const JsonNode& node, Known known);
  /// Named lines, or a bare value as one line. No fixed value may be farther from 0 than `most`.
  Formula formula(const Layers& lines, Known known, const std::string& suffix = "",
                  double most = kLargestRuleNumber);
  Formula length(const Layers& lines, Known known) { return formula(lines, known, rules_.unit_suffix); }
  /// One for `Formula::whole_value`.
  Formula whole_number(const Layers& lines, Known known, const std::string& suffix = "") {
    return formula(lines, known, suffix, kMostAttackDice);
  }
  Formula yes_or_no(const Layers& lines, Known known);
  /// Named lines that have no value.
  Formula conditions(const Layers& lines, Known known);
  Formula halvings(const Layers& lines, Known known);
  DiceFormula dice_formula(const Layers& lines, Known known);
  std::vector<GoingRule> going(const Layers& lines);
  std::vector<Outcome> outcomes(const Layers& lines, Known known = kEverything);
  /// An object that holds nothing else.
  Effects effects_alone(const Layers& node);
  /// One of the kinds of a fact, such as a formation; empty if `node` is null.
  std::string kind(const JsonNode* node, UnitFact fact) const;

  /// The slots of the facts that expressions have read since this was last called.
  std::set<std::size_t> take_slots_read() { return std::exchange(slots_read_, {}); }
  /// Likewise, what they have read of the action.
  std::set<ActionFact> take_actions_read() { return std::exchange(actions_read_, {}); }
  /// What every line has, whatever its `other_keys`.
  Clause clause(const Layers& line, const Layers& lines, Known known, std::vector<std::string> other_keys);

 private:
  void warn(const JsonNode& node, const std::string& problem);
  Dice dice(const JsonNode& node) const;
  Effects effects(const Layers& node);

  RuleSet& rules_;
  std::vector<Die> named_dice_;
  std::vector<std::string> roll_ids_;
  std::string dice_system_;
  std::size_t entry_count_ = 0;
  std::size_t part_count_ = 0;
  std::set<std::size_t> slots_read_;
  std::set<ActionFact> actions_read_;
};

/// The number that the whole of `digits` spells, or 0.
int number_spelt(std::string_view digits);

/// The value under `key`, which every entry of this table needs. If it is missing the entry may be an old one
/// misspelt, so the refusal suggests that too.
const JsonNode& needed_of(const Layers& entry, const Layers& table, std::string_view key);

/// Reads a rule set from its files: the common rulings lowest, the supplements on top.
RuleSet read_rule_set(const Layers& root);

/// The first part of that: the kinds of unit, the marks, the traits and the counts.
void read_words(const Layers& root, ClauseReader& reader, RuleSet& rules);
/// Later ones.
ShootingRules read_shooting(const Layers& node, ClauseReader& reader);
MeleeRules read_melee(const Layers& node, ClauseReader& reader);

}  // namespace vedette
