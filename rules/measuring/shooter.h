#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/geometry/relief.h"
#include "rules/measuring/profile.h"

namespace vedette {

/// What stands somewhere and may shoot: a whole unit, or one of its weapons or figures.
struct Shooter {
  std::optional<Position> position;  ///< Nothing if it has no stand on the table, or is not in play.
  Profile profile;

  const Footprint& footprint() const { return position->footprint; }
  /// Where its lines of sight start.
  Vec2 measuring_point() const { return profile.from_centre ? footprint().centre : footprint().centre_front; }
  /// Where the tape starts, for a range to this point.
  Vec2 tape_end(Vec2 aim) const {
    return profile.from_edge ? nearest_part(footprint(), aim).point : measuring_point();
  }
  double range_mm(Vec2 aim) const { return distance(tape_end(aim), aim); }
  /// What it looks from, and what it is seen at, at a point of its own.
  SightEnd eye_at(Vec2 point) const {
    return {point, profile.eye_mm, footprint().corner_sigma_on_ground_mm()};
  }
  SightEnd top_at(Vec2 point) const {
    return {point, profile.top_mm, footprint().corner_sigma_on_ground_mm()};
  }
};

/// A part of a unit that measures for itself. One that points another way stands as the unit would if it
/// faced that way.
struct Mount : Shooter {
  std::string id;          ///< For a ruling: "port", or "marker-14" for a figure.
  std::string group;       ///< Those of one group fire together: an arm's id, or the usual weapon's.
  std::string fired_mark;  ///< Empty unless it may fire by itself.
  bool is_figure = false;
  bool has_marker = false;
  int number = 0;  ///< A figure's marker; without one, its place in the unit, from 1.
};

/// The mounts of a unit on the table; none if it shoots as one, with one weapon.
std::vector<Mount> mounts_of(const Scenario& scenario, const UnitState& state, std::size_t unit,
                             const Shooter& whole, std::span<const CountedStand> stands);

}  // namespace vedette
