#pragma once

#include <optional>
#include <span>

#include "battle/table/attention.h"
#include "battle/table/stand_watch.h"

namespace vedette {

/// How a unit's open move looks while it is being made: when it was taken up, and whether it is down.
class Grip {
 public:
  /// Call it for each frame, once the stands have seen it.
  void follow(std::span<const StandWatch> stands, double time_s);

  /// Nothing unless it is in hand.
  std::optional<double> taken_s() const { return taken_s_; }
  UnitInHand in_hand(std::span<const StandWatch> stands, std::size_t unit) const;

 private:
  std::optional<double> taken_s_;
  std::optional<double> put_down_s_;
};

/// When a hand came over all of a unit, if that was a moment ago.
std::optional<double> covered_since_s(std::span<const StandWatch> stands, double time_s);

}  // namespace vedette
