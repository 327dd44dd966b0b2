#pragma once

#include "vision/fit/stand_sighting.h"

namespace vedette {

/// Averages the sightings of a stand while it is still, and starts afresh as soon as it is pushed or turned.
class StandFilter {
 public:
  explicit StandFilter(const Sighting& first);

  /// True if the steady sighting has changed.
  bool add(const Sighting& sighting);
  /// Forgets the average but not the steady sighting, as after the camera has moved.
  void start_again();

  /// The average, but left as it is until it would change by enough to matter.
  const Sighting& steady() const { return steady_; }

 private:
  /// One coordinate or two, watched for a real change.
  struct Channel {
    double flicker = 0;  ///< The mean square of a sighting's miss, per axis, over that of its sigma.
    Vec2 recent;         ///< A quick average of the misses, which shows a change too small for one frame.

    bool has_jumped(Vec2 miss, double sigma, double least);
  };

  void restart(const Sighting& sighting);

  Sighting mean_;
  Sighting steady_;
  double weight_ = 0;  ///< Of the mean, in sightings like the last.
  Channel position_;
  Channel heading_;
};

}  // namespace vedette
