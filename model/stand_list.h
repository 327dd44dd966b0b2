#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/poses.h"

namespace vedette {

/// The pose of the stand with this marker, or null.
inline const StandPose* find_stand(std::span<const StandPose> stands, int marker) {
  const auto found = std::find_if(stands.begin(), stands.end(),
                                  [&](const StandPose& stand) { return stand.marker == marker; });
  return found == stands.end() ? nullptr : &*found;
}

/// Replaces or adds each of `changes`.
inline void put_stands(std::vector<StandPose>& stands, std::span<const StandPose> changes) {
  for (const StandPose& change : changes) {
    const StandPose* before = find_stand(stands, change.marker);
    (before != nullptr ? stands[before - stands.data()] : stands.emplace_back()) = change;
  }
}

/// For when no camera vouches for them any longer.
inline void hold_seen_stands(std::span<StandPose> stands) {
  for (StandPose& stand : stands) {
    if (stand.state == StandState::kSeen) stand.state = StandState::kHeld;
  }
}

}  // namespace vedette
