#pragma once

// The limits on rule files and on what they work out. docs/reference/limits.md lists them.

#include <cstddef>

namespace vedette {

/// The common rulings, a set, the house rules that extend it, and the supplements.
inline constexpr std::size_t kMostRuleFiles = 32;
/// Types, weapons, lines and the like: in one table, and in all of a game's rules.
inline constexpr std::size_t kMostEntriesInATable = 500;
inline constexpr std::size_t kMostEntriesInRules = 10000;
inline constexpr std::size_t kLongestEntryName = 100;
/// An expression, or a line's `why`.
inline constexpr std::size_t kLongestRuleText = 1000;
inline constexpr int kDeepestExpression = 50;
/// The words, numbers and signs of all expressions together.
inline constexpr std::size_t kMostExpressionParts = 200000;
/// No number is written above this, and a sum that comes to more stops here.
inline constexpr double kLargestRuleNumber = 1e6;

/// Dice that each hit or miss; and so also any score, modifier or strength.
inline constexpr int kMostAttackDice = 2000;
inline constexpr int kMostSides = 100;
/// Dice that are added up, and the most that they can come to.
inline constexpr int kMostDiceInARoll = 50;
inline constexpr int kHighestDiceTotal = 600;
inline constexpr std::size_t kMostHalvings = 16;
/// The throws of one attack, and the lines on natural rolls in each.
inline constexpr std::size_t kMostStages = 5;
inline constexpr std::size_t kMostNaturals = 16;
/// What one die can come to through all the stages, and the hits that each of those can then do.
inline constexpr int kMostFromADie = 16;
inline constexpr int kMostDamage = 20;
/// For each side, where totals are compared.
inline constexpr int kMostOpposedDice = 3;
/// The weapons of a unit, beside its usual one.
inline constexpr std::size_t kMostArms = 12;
/// The umpire's, in one turn.
inline constexpr std::size_t kMostModifiers = 200;

}  // namespace vedette
