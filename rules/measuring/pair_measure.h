#pragma once

#include <optional>

#include "rules/measuring/engagement.h"

namespace vedette {

/// A pair, and what a later change must come near to alter it.
struct MeasuredPair {
  Pair pair;
  Situation situation;
  /// A body that stops the line of fire however the poses err. While it stays, nothing else matters to the
  /// line, unless it `may_aim_anywhere`.
  std::optional<std::size_t> sure_block;
  bool may_aim_anywhere = false;  ///< The answers rest on all that lies between the shooter and the target.
  std::optional<std::size_t> sure_bar;  ///< Likewise for the path of a charge.
  double line_slack_mm = 0;
  double path_slack_mm = -1;  ///< Negative if the target is beyond any charge.
  int mount = kWholeUnit;
  std::vector<MeasuredPair> mounts;  ///< Those of the shooter's that might reach, each as if it were all.
};

/// The path of a charge between two units on the table: the same segment, whichever of them charges.
Segment path_between(const Field& field, std::size_t from, std::size_t to);

/// Measures one pair, close calls included. `path` is their `path_between`.
MeasuredPair measure_pair(const Field& field, Surroundings around, std::size_t from, std::size_t to,
                          const Segment& path);
/// Measures a pair that a player asks about. Throws InputError unless both units are on the table.
MeasuredPair measure_pair(const Field& field, const Gaps& gaps, std::size_t from, std::size_t to);

}  // namespace vedette
