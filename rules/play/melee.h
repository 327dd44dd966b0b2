#pragma once

#include <array>

#include "rules/measuring/attack.h"
#include "rules/measuring/survey.h"
#include "rules/play/fight.h"

namespace vedette {

/// The hits that each camp inflicts. Where totals are compared, the winner has one.
using Hits = std::array<int, 2>;

enum class MeleeResult { kWon, kTied, kLost };

struct MeleeOdds {
  std::array<double, 3> results{};   ///< By MeleeResult, for camp 0.
  std::array<Distribution, 2> hits;  ///< That each camp inflicts.

  double chance(MeleeResult result) const { return results[static_cast<std::size_t>(result)]; }
};

/// The dice that one unit throws against one enemy.
struct Blow {
  Parties parties;
  Attack attack;
};

/// The dice of a fight. A unit shares its own among its enemies, by how much of it each one touches.
class Melee {
 public:
  Melee(const Field& field, Fight fight);

  const Fight& fight() const { return fight_; }
  /// One for each of the fight's contacts.
  const std::vector<Blow>& blows(std::size_t camp) const { return blows_[camp]; }
  /// A unit's dice against all its enemies.
  int dice_of(std::size_t unit) const;
  /// "44th Foot and Grenadiers".
  std::string names(std::size_t camp) const;
  bool is_allowed() const { return allowed_; }
  const Reasons& why() const { return why_; }
  /// A charger and its enemy, if the camera cannot tell which quarter the charge came from.
  const std::vector<std::size_t>& unsure_charge() const { return unsure_charge_; }
  /// Whether the dice would be other if a unit stood higher or lower, within kSigmas.
  bool has_unsure_height() const { return has_unsure_height_; }

  /// The hits from these faces in one contact, where dice are matched in pairs.
  Hits duel_hits(std::size_t contact, std::span<const int> faces, std::span<const int> target_faces) const;
  /// What each of a camp's enemies loses to the hits of its blows, or to a number for them all. None loses
  /// more than it has.
  std::vector<int> losses_to(std::size_t camp, std::span<const int> hits) const;
  std::vector<int> losses_to(std::size_t camp, int hits) const;
  /// For camp 0.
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

  void doubt_aspects();
  void doubt_heights();
  void ready_dice(Reasons* why);
  Attack attack_in(std::size_t camp, std::size_t contact, Reasons* why) const;
  /// Sums a number for each of a camp's blows by the enemy that it falls on.
  std::vector<int> by_victim(std::size_t camp, std::span<const int> numbers) const;
  int strength(std::size_t camp) const;
  Hits capped(Hits hits) const;
  /// The same fight after each camp has lost this many.
  Melee after_tie(int losses) const;
  Distribution hits_of(std::size_t camp) const;
  std::vector<Exchange> round() const;
  std::vector<Exchange> duels(std::size_t contact) const;

  const Field* field_;
  Fight fight_;
  std::array<std::vector<Blow>, 2> blows_;
  std::array<std::vector<int>, 2> strengths_;  ///< Of each unit of each camp.
  bool allowed_ = true;
  std::vector<std::size_t> unsure_charge_;
  bool has_unsure_height_ = false;
  Reasons why_;
};

/// The hits that a unit can still take.
int strength_of(const RuleSet& rules, const UnitFacts& facts);
/// Makes a unit's surveyed facts what they would be after more losses, or fewer if `losses` is negative.
void weaken(const Scenario& scenario, std::size_t unit, int losses, UnitFacts& facts);

}  // namespace vedette
