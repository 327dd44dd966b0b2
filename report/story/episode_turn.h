#pragma once

#include <map>
#include <vector>

#include "report/story/episode_ground.h"

namespace vedette {

bool came_to_blows_in(const Story& story, const ToldEvent& event, std::size_t unit);

bool are_in_contact(const UnitShape& one, const UnitShape& other);

/// Who stands where, and who is going for whom, while a turn's events are read in order.
class TurnInProgress {
 public:
  TurnInProgress(const Battleground& ground, const Turn& turn);

  /// The event must be of a unit.
  void follow(const ToldEvent& event);

  /// Whether a unit had a declared charge yet to make. It then has none.
  bool take_declaration(std::size_t unit) { return declared_.erase(unit) > 0; }

  /// Null for one that is not on the table.
  const UnitShape* position(std::size_t unit) const { return positions_[unit]; }

  /// The nearest enemy in view, but sooner one ahead than one behind.
  const UnitShape* chief_enemy(const UnitShape& shape) const;

  /// The first melee that a unit fights after one of the turn's events, or null.
  const ToldEvent* melee_after(const ToldEvent& event, std::size_t unit) const;

  /// The enemy that a move is a charge at, or null.
  const UnitShape* charged_by(const ToldEvent& move) const;

 private:
  const Battleground& ground_;
  const Story& story_;
  const Turn& turn_;
  std::vector<const UnitShape*> positions_;
  std::vector<bool> is_hidden_;
  std::map<std::size_t, std::size_t> declared_;  ///< Charges that have yet to be made, and their targets.
};

}  // namespace vedette
