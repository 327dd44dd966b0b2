#pragma once

// Which part of a target a shot goes to.

#include "rules/measuring/sight.h"

namespace vedette {

/// The line of fire, and what was found in choosing it.
struct Aim {
  Aim(const Sight& sight, const MeasuredLine& chosen)
      : line(chosen), suspects(sight.suspects(line)), is_blocked(sight.block(line, suspects).has_value()) {}

  MeasuredLine line;
  Suspects suspects;
  bool is_blocked;
  bool is_turned_aside = false;  ///< The nearest part of the target would not do.
  std::vector<Segment> parts;    ///< Those that would, if they were sought.
};

/// `path` is the shortest between the shooter and the target.
Aim take_aim(const ShootingRules& rules, const Sight& sight, const Shooter& shooter, const Footprint& target,
             const Segment& path, bool is_any_in_arc);

/// How many of a unit's bases a round template touches.
int bases_under(const Footprint& target, const Blast& blast);

/// The template, centred on whichever base of the target, in range and in sight, puts the most under it.
/// The base at `aim` will always do.
Blast place_template(const Sight& sight, const Shooter& shooter, const Footprint& target, Vec2 aim,
                     double radius_mm);

}  // namespace vedette
