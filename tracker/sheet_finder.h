#pragma once

#include <span>
#include <vector>

#include "tracker/stand_track.h"

namespace vedette {

/// Finds the markers that lie on a printed sheet, closer together than their stands' bases would let them.
class SheetFinder {
 public:
  struct Marker {
    const StandTrack* track = nullptr;
    Vec2 at_mm;
    Vec2 forward;  ///< A unit vector.
  };

  void clear() { markers_.clear(); }
  /// A plain square with this stand's code, which is not being followed.
  void add(const StandTrack& track, const Sighting& sighting) {
    markers_.push_back({&track, sighting.centre_mm, direction(heading_of(sighting.forward_mm()))});
  }
  /// The result lasts until the next call.
  std::span<const Marker> on_sheets();

 private:
  std::vector<Marker> markers_;
};

}  // namespace vedette
