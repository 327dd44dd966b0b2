#pragma once

// What a rule set says of shooting and of melee. docs/reference/house-rules.md describes each part.

#include <optional>
#include <string>
#include <vector>

#include "rules/book/formula.h"

namespace vedette {

struct StageRules;

/// What some faces of a die do, whatever was needed and whatever is added.
struct Natural : Clause {
  std::vector<int> faces;
  std::optional<int> scores;  ///< The successes that it counts as.
  std::size_t skips = 0;      ///< The die goes on from the stage after this one, if that is later.
  bool rerolls = false;

  std::string effect_text(const std::vector<StageRules>& stages) const;
};

/// One throw of an attack: to hit, to wound or to save.
struct StageRules {
  std::string id;
  std::string name;
  int die_sides = 6;
  bool saves = false;  ///< The target throws, and a success stops the die.
  Formula needs, modifiers, two_on, reroll_failures;
  std::vector<Natural> naturals;
};

enum class AttackMethod {
  kHits,    ///< Each die goes through the stages, and those that get through are hits.
  kDuels,   ///< Dice are matched in pairs, and the higher of each scores a hit.
  kTotals,  ///< Each side adds up its dice and modifiers, and the outcomes compare the two.
};

struct AttackRules {
  AttackMethod method = AttackMethod::kHits;
  Formula cannot, dice, damage, halving;
  Formula against;                 ///< What the target of a shot adds to its total.
  std::vector<StageRules> stages;  ///< At least one.

  int die_sides() const { return stages.front().die_sides; }
  /// Otherwise the players go by their own book, and Vedette has no word to say on it.
  bool has_dice() const { return !dice.terms.empty() || method == AttackMethod::kTotals; }
};

struct ShootingRules : AttackRules {
  Formula arc, arc_from_corners, from_centre, from_edge, by_figure;
  Formula can_be_enfiladed, least_gap, fires_overhead, overhead_clears, shot_at_as_gun;
  Formula height, sees_over, cover_between;
  bool to_part_in_arc = false;
  bool to_visible_part = false;
  bool is_edge_to_edge = false;  ///< The range is the gap.
  bool reads_range = false;      ///< Some line goes by the range itself, and not only by its band.
};

struct MeleeRules : AttackRules {
  bool most_hits_wins = true;
  bool refight_ties = false;
};

}  // namespace vedette
