#pragma once

#include <array>

#include "rules/measuring/attack.h"
#include "rules/measuring/survey.h"

namespace vedette {

/// The hits that the charger and the defender each inflict.
using Hits = std::array<int, 2>;

enum class MeleeResult { kWon, kTied, kLost };

struct MeleeOdds {
  std::array<double, 3> results{};   ///< By MeleeResult.
  std::array<Distribution, 2> hits;  ///< That the charger and the defender each inflict.

  double chance(MeleeResult result) const { return results[static_cast<std::size_t>(result)]; }
};

/// A fight between a charger and a defender, in contact or as if they were. Side 0 is the charger.
class Melee {
 public:
  /// Throws InputError unless both are on the table.
  Melee(const Field& field, std::size_t charger, std::size_t defender);

  const Parties& parties(std::size_t side) const { return parties_[side]; }
  const Attack& attack(std::size_t side) const { return attacks_[side]; }
  bool is_allowed() const { return allowed_; }
  const Reasons& why() const { return why_; }

  /// The hits from these faces, where dice are matched in pairs.
  Hits duel_hits(std::span<const int> faces, std::span<const int> target_faces) const;
  /// No side loses more than it has.
  Hits capped(Hits hits) const;
  /// For the charger.
  MeleeResult result(Hits hits) const;

  MeleeOdds odds_of_round() const;
  /// With the hits of all rounds, where ties are fought again.
  MeleeOdds odds_of_fight() const;

 private:
  /// One way that a round can go. Several may come to the same hits.
  struct Exchange {
    Hits hits{};
    double chance = 0;
  };

  void ready_dice(Reasons* why);
  /// The same fight after each side has lost this many.
  Melee after_tie(int losses) const;
  std::vector<Exchange> round() const;
  std::vector<Exchange> duels() const;

  const Field* field_;
  std::array<Parties, 2> parties_;
  std::array<Attack, 2> attacks_;
  std::array<int, 2> strength_{};
  bool allowed_ = true;
  Reasons why_;
};

/// The hits that a unit can still take.
int strength_of(const RuleSet& rules, const UnitFacts& facts);

}  // namespace vedette
