#pragma once

#include "vision/fit/sighting.h"

namespace vedette {

/// Averages the sightings of a stand while it is still, and starts afresh as soon as it is pushed, turned or
/// lifted.
class StandFilter {
 public:
  explicit StandFilter(const Sighting& first);

  /// True if the steady sighting has changed.
  bool add(const Sighting& sighting);

  /// The average, but left as it is until it would change by enough to matter.
  const Sighting& steady() const { return steady_; }

 private:
  /// One coordinate or two, watched for a real change.
  struct Channel {
    /// The mean square of a sighting's noise, per axis, over that of its sigma. It goes by the step from one
    /// sighting to the next, so that a slow movement does not pass for noise.
    double flicker = 2;
    Vec2 last;    ///< The last miss.
    Vec2 recent;  ///< A quick average of the misses, which shows a change too small for one frame.

    bool has_jumped(Vec2 miss, double sigma, double least);
  };

  void restart(const Sighting& sighting);

  Sighting mean_;
  Sighting steady_;
  double weight_ = 0;  ///< Of the mean, in sightings like the last.
  Channel position_;
  Channel heading_;
  Channel size_;
};

}  // namespace vedette
