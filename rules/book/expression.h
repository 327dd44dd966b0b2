#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "files/json_node.h"
#include "rules/book/rule_limits.h"
#include "rules/book/vocabulary.h"

namespace vedette {

/// The facts that an expression is worked out on.
struct Scope {
  const UnitFacts* unit = nullptr;
  const UnitFacts* target = nullptr;
  const ActionFacts* action = nullptr;
};

/// What is known at a place in a rule file, beside the unit's own facts.
struct Known {
  bool target = false;
  bool action = false;
  bool survey = false;  ///< Too slow for what is measured on every frame.
  bool score = false;   ///< Dice have been thrown.
};

/// Keeps the sums of a rule file finite, whatever it multiplies.
inline double within_limits(double number) {
  return std::isnan(number) ? 0 : std::clamp(number, -kLargestRuleNumber, kLargestRuleNumber);
}

/// A condition or a sum from a rule file, such as `target.skirmisher and not band:short` or
/// `up(figures / 3)`. Anything but 0 is true.
class Expression {
 public:
  /// Always true.
  Expression() = default;
  /// Reads a number, true or false, or text. `unit_mm` is the length that a bare number stands for. Throws
  /// InputError, with the line.
  Expression(const JsonNode& node, const Vocabulary& vocabulary, Known known, double unit_mm);

  double value(const Scope& scope) const { return within_limits(value_at(root_, scope)); }
  bool holds(const Scope& scope) const { return value_at(root_, scope) != 0; }

  /// Its value, if that depends on nothing.
  std::optional<double> constant() const;
  /// Whether it needs more than the unit's own facts.
  bool looks_beyond_unit() const;
  bool reads(ActionFact fact) const;
  /// The slots of the facts that it reads, the unit's or the target's.
  std::vector<std::size_t> slots() const;
  std::size_t part_count() const { return nodes_.size(); }
  const std::string& text() const { return text_; }

 private:
  friend class ExpressionParser;

  enum class Op : std::uint8_t {
    kNumber,
    kUnit,
    kTarget,
    kAction,
    kNot,
    kAnd,
    kOr,
    kAdd,
    kSubtract,
    kTimes,
    kOver,
    kLess,
    kAtMost,
    kEqual,
    kUp,
    kDown,
    kMin,
    kMax,
    kAbs,
    kAngle,
  };
  struct Node {
    Op op = Op::kNumber;
    std::size_t left = 0;  ///< A node, or a fact's slot.
    std::size_t right = 0;
    double number = 1;
  };

  double value_at(std::size_t index, const Scope& scope) const;

  std::vector<Node> nodes_{Node{}};
  std::size_t root_ = 0;
  std::string text_;
};

}  // namespace vedette
