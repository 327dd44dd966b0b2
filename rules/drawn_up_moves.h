#pragma once

// What the steps of its markers come to, for a unit whose other stands are drawn up from them.

#include <span>
#include <vector>

#include "rules/counted_stands.h"

namespace vedette {

struct StandStep {
  Stand stand;
  StandPose from;
  StandPose to;
};

struct UnitSteps {
  std::vector<StandStep> steps;
  /// It has closed up or opened out by whole stands. Each step then starts from where that alone would have
  /// left the stand, so that only what the unit did besides is measured.
  bool has_changed_length = false;

  /// The way of the corner that went farthest.
  double distance_mm() const;
  /// Whether it has done no more than change its length where it stood.
  bool has_only_closed_up() const;
};

/// The step of each marked stand that is in both lists, and of each stand that is drawn up from those.
UnitSteps steps_of(const Unit& unit, const UnitState& state, std::span<const StandPose> from,
                   std::span<const StandPose> to);

}  // namespace vedette
