#pragma once

#include <iosfwd>
#include <span>
#include <vector>

#include "model/poses.h"
#include "sim/truth.h"

namespace vedette {

/// How often something was so.
struct Tally {
  int hits = 0;
  int total = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    ++total;
  }
  /// Not a number when nothing was counted, so that no bound on it holds by default.
  double share() const;
};

/// Sizes of errors.
struct Errors {
  std::vector<double> values;

  /// The 95th percentile, by nearest rank; not a number when there are none.
  double p95() const;
};

/// Reported poses against the truth, pooled over any number of frames. A stand is in the right place within
/// 10 mm, 20 degrees and 5 mm of height, or three of its `sigma_z_mm` if that is more.
struct Score {
  Tally found;            ///< Stands with 90% in view: seen, in the right place.
  Tally partly_found;     ///< The same, with 60 to 90% in view.
  Tally held;             ///< Stands under a hand: still reported in the right place.
  int wrong = 0;          ///< Not on the table; or seen while wholly hidden or in the wrong place.
  int overconfident = 0;  ///< Seen, and both over 3 mm and over four of its own sigmas out.
  double worst_mm = 0;    ///< The largest error of any stand that was seen, in the right place or not.
  Errors position_mm;
  Errors heading_deg;
  Errors distance_mm;      ///< Between any two stands of a frame.
  Errors sigma_mm;         ///< As reported.
  Tally within_two_sigma;  ///< Errors in x, y and heading, each against its reported sigma.

  void add(std::span<const TrueStand> truth, std::span<const StandPose> reported);
};

/// Every figure on one line, for a failed test's message.
std::ostream& operator<<(std::ostream& out, const Score& score);

}  // namespace vedette
