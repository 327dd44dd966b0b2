#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/poses.h"
#include "rules/pair.h"

namespace vedette {

/// A unit that has been lifted or slid, and whose move is not yet over.
struct UnitInHand {
  std::size_t unit = 0;
  std::vector<StandPose> start;  ///< Where its last move left its stands.
  std::vector<StandPose> now;    ///< Those of them that can be seen, on the ground or in the air.
  bool put_down = false;         ///< All of it is at rest in a new place.
  friend bool operator==(const UnitInHand&, const UnitInHand&) = default;
};

/// What the players have asked the overlay for, by hand, by token or by command.
struct Attention {
  std::string focus;   ///< The id of the unit that they were last busy with.
  bool asked = false;  ///< They still are.
  std::vector<UnitInHand> in_hand;
  std::vector<StandPose> tokens;  ///< Those on the table.
  std::optional<Segment> tape;
  std::string prompt;  ///< What they can do next, when that is not plain.

  bool terrain = false;
  std::optional<std::vector<StandPose>> layout;  ///< The position that is being laid out.

  bool ranges = true;                       ///< Measuring in advance is allowed.
  std::map<std::string, double> seats_deg;  ///< The way that each side's players look across the table.
  friend bool operator==(const Attention&, const Attention&) = default;
};

}  // namespace vedette
