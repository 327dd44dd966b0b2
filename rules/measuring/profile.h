#pragma once

#include <array>
#include <vector>

#include "rules/measuring/facts.h"

namespace vedette {

/// How far a unit may move over open ground.
struct Allowance {
  Dice dice;
  Distribution totals;  ///< Of the dice, in the rule set's measure.
  double unit_mm = 0;
  double fixed_mm = 0;
  double share = 1;  ///< What the umpire has left of it.

  double mm_for(int total) const { return std::max(0.0, total * unit_mm + fixed_mm) * share; }
  double most_mm() const { return mm_for(totals.most()); }
  double chance_of(double needed_mm) const;
  /// `6"`, or `2D6, from 2" to 12"`.
  std::string text(const Scenario& scenario) const;
};

struct MoveCircumstances {
  bool charging = false;
  bool by_road = false;
};

Allowance allowance_of(const Scenario& scenario, const GameState& state, std::size_t unit,
                       const UnitFacts& facts, MoveCircumstances circumstances, Reasons* why = nullptr);

/// What a unit's moves have cost it this turn. Where nobody keeps the turns, any but the last may have been
/// another turn's.
double move_spent_mm(const GameState& state, std::size_t unit);

/// All that the rules say of one unit without looking at another, worked out once for all of its pairs.
struct Profile {
  struct Band {
    int kind = 0;
    double range_mm = 0;
  };
  struct Fire {
    int kind = -1;
    std::vector<Band> bands;  ///< Nearest first.
  };

  UnitFacts facts;
  UnitFacts as_target;  ///< Its own facts, or a deployed gun's if it is shot at as one.
  bool is_leader = false;

  std::vector<Fire> fires;
  double longest_range_mm = -1;  ///< Negative with no weapon.
  double template_radius_mm = 0;
  Arc arc;
  bool from_centre = false;
  bool from_edge = false;           ///< It sights from its centre, and counts ranges from its edge.
  std::array<double, 2> heights{};  ///< Off a hill, and on one.
  double eye_mm = 0;                ///< Above the ground, as is the next.
  double top_mm = 0;
  bool can_be_enfiladed = false;
  double least_gap_mm = 0;
  bool fires_overhead = false;

  Allowance charge;
  double charge_reach_mm = 0;     ///< How far short of the target a charge may stop.
  double longest_charge_mm = -1;  ///< Negative if it may charge nothing.
  bool charge_needs_arc = false;
  bool charges_through_friends = false;
  /// By Going: the line of the rules that prices it for this unit, or null if it is free.
  std::array<const GoingRule*, static_cast<std::size_t>(Going::kFord) + 1> going{};
};

Profile profile_of(const Scenario& scenario, const GameState& state, std::size_t unit,
                   const Position* position, bool touches_leader);
/// Works out afresh what follows for shooting from a profile's `facts`. An arm's `half_arc_deg` overrules the
/// rule set's.
void arm_profile(const RuleSet& rules, const Weapon& weapon, std::optional<double> half_arc_deg,
                 const Position* position, Profile& profile);

}  // namespace vedette
