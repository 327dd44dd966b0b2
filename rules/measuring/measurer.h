#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/poses.h"
#include "rules/game_state.h"
#include "rules/measuring/pair.h"
#include "rules/scenario.h"

namespace vedette {

class Field;
class Gaps;

/// What there is to draw of a unit.
struct UnitPlan {
  struct Band {
    std::string name;  ///< "short", or "canister half" for a weapon with several kinds of fire.
    double radius_mm = 0;
    int mount = kWholeUnit;
  };
  struct Reach {
    double distance_mm = 0;
    double chance = 0;
  };

  Vec2 centre_mm;
  Segment front_mm;  ///< From its left end to its right.
  double facing_deg = 0;
  double half_arc_deg = 0;  ///< Each side of the facing; 180 is all round.
  std::vector<Band> bands;  ///< Nearest first; none if it cannot shoot as it is.
  /// How far beyond its footprint a charge reaches over open ground, nearest and surest first: one entry
  /// where moves are fixed, none if it cannot charge.
  std::vector<Reach> charge_reach;
  double front_zone_mm = 0;  ///< How far ahead of it other units count as facing it.
  double move_mm = 0;        ///< The farthest it may move this turn over open ground.
};

/// Keeps the answers for the pairs of a game up to date, working out afresh only those that a change touches.
/// Hidden units have pairs like any other, so leave those out of what both players see.
class Measurer {
 public:
  enum class Pairs {
    kAll,
    kWithinReach,  ///< Those that a weapon's range or the longest charge spans, or might within two sigmas.
  };

  Measurer(Scenario scenario, Pairs wanted);
  ~Measurer();
  Measurer(Measurer&& other) noexcept;
  Measurer& operator=(Measurer&& other) noexcept;

  /// Takes in the present state and poses, and says whether any unit changed.
  bool update(const GameState& state, std::span<const StandPose> stands);

  /// In the game file's order of `from` and then `to`. They last until the next `update`.
  std::vector<const Pair*> pairs() const;
  /// The reasons for a pair's answers, in the rule set's own terms.
  std::vector<std::string> why(const Pair& pair) const;
  /// What would be so on the other side of one of its close calls, and what to lay the tape on to settle it.
  std::string other_outcome(const Pair& pair, const CloseCall& call) const;
  std::string what_to_tape(const Pair& pair, const CloseCall& call) const;
  /// Whether its shot would be with weapons that have fired this turn.
  bool fires_again(const Pair& pair) const;
  /// Nothing for a unit that is not on the table.
  std::optional<UnitPlan> plan(std::size_t unit) const;

  /// The table as last seen, for the other questions of the rules.
  const Field& field() const;
  const Gaps& gaps() const;

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace vedette
