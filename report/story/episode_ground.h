#pragma once

// Where episodes happen: the wings of the field, its landmarks, and who stood where.

#include <vector>

#include "report/story/story.h"
#include "rules/book/rule_set.h"

namespace vedette {

/// How a move went with regard to one piece of terrain.
struct GroundPassed {
  enum class Way { kNone, kInto, kThrough, kOutOf, kAcross, kAlong, kUpTo };
  Way way = Way::kNone;
  const Terrain* piece = nullptr;
  friend bool operator==(const GroundPassed&, const GroundPassed&) = default;
};

class Battleground {
 public:
  explicit Battleground(const Story& story);

  const Story& story() const { return story_; }
  /// The way that a side and its allies faced at the start.
  Vec2 forward(int side) const { return forward_[camp_of_side(side)]; }
  /// -1 on a side's left, 0 in its centre, and 1 on its right.
  int wing(int side, Vec2 point_mm) const;
  /// Whether a point is on that wing of the first side, or close enough to be told with it.
  bool is_near_wing(int wing, Vec2 point_mm) const;
  /// Fleets and handfuls of units have none.
  bool has_wings() const { return has_wings_; }
  /// The first of the sides that are friends of this one.
  int camp_of_side(int side) const { return camps_[side]; }
  int camp_of_unit(std::size_t unit) const { return camps_[sides_[unit]]; }

  TroopClass troop_class(std::size_t unit) const;
  bool is_ship(std::size_t unit) const { return is_ship_[unit]; }
  bool is_at_sea() const { return is_at_sea_; }
  /// Whether it is troops, who can turn a flank and have one.
  bool has_flanks(const UnitShape& shape) const;

  /// The wood, hill or town in which a point lies, or null.
  const Terrain* area_at(Vec2 point_mm) const;
  /// That, or else the nearest piece that is no road, if any is near.
  const Terrain* landmark_at(Vec2 point_mm) const;
  GroundPassed passage(Vec2 from_mm, Vec2 to_mm) const;

  /// How far a unit has to go to the nearest exit that is open to it, if there is one.
  std::optional<double> way_out_mm(const UnitShape& shape) const;

  /// Where each unit stood before the first move; null for one that was not on the table.
  const std::vector<const UnitShape*>& deployed() const { return deployed_; }

 private:
  /// From -0.5 at the left edge of the table to 0.5 at the right.
  double share_to_the_right(int side, Vec2 point_mm) const;

  const Story& story_;
  std::vector<int> camps_;  ///< For each side.
  std::vector<int> sides_;  ///< For each unit.
  std::vector<const UnitShape*> deployed_;
  std::vector<Vec2> forward_;
  std::vector<bool> is_ship_;
  bool is_at_sea_ = false;
  bool has_wings_ = false;
};

}  // namespace vedette
