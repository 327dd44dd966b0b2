#pragma once

#include "rules/measuring/aim.h"
#include "rules/measuring/pair_measure.h"

namespace vedette {

/// What was measured of a pair beside its Situation.
struct Margins {
  Margin arc;
  Margin enfilade;
  /// The paths that are all but as short; none if there is no charge to be in doubt.
  std::span<const Segment> other_paths;
};

/// Adds to a pair the measurements that are within kSigmas of changing its answers.
void find_close_calls(const Field& field, const Sight& sight, const Engagement& engagement, Aim& aim,
                      const Margins& margins, MeasuredPair& measured);

}  // namespace vedette
