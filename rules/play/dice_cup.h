#pragma once

#include <optional>
#include <random>
#include <span>

#include "rules/measuring/attack.h"

namespace vedette {

/// Hands out the faces that the players entered, one die at a time, or rolls them from the command's seed.
class DiceCup {
 public:
  /// `key` is the command's member that `entered` came from, so that each has dice of its own.
  DiceCup(const Command& command, std::span<const int> entered, const std::string& key);

  /// Throws InputError if the next face is missing, or is not on this die. `wanted` says what should have
  /// been entered.
  int roll(const Die& die, const std::string& wanted);
  /// Stage by stage: the first throw, then one more die for each that is rolled again. Returns its hits.
  int roll(const Attack& attack, const std::string& wanted);
  /// An attack's dice, added up.
  int roll_total(const Attack& attack, const std::string& wanted);
  /// By stage, of all attacks so far.
  const std::vector<int>& successes() const { return successes_; }
  /// All faces so far. Throws InputError if some that were entered are left over.
  const std::vector<int>& faces(const std::string& wanted) const;

 private:
  std::span<const int> entered_;
  std::optional<std::mt19937> seeded_;
  std::vector<int> faces_;
  std::vector<int> successes_;
};

/// What to enter for an attack: "4D6 for 44th Foot".
std::string dice_wanted(const Attack& attack, const std::string& unit_name);

}  // namespace vedette
