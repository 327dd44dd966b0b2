#pragma once

// Which stands are out of their unit: off the table, in a casualty zone, or left far from the rest. The rules
// and the move detector both ask here.

#include <map>
#include <span>
#include <vector>

#include "model/game.h"
#include "model/poses.h"

namespace vedette {

/// A unit that is moved stand by stand has at most this long between one stand and the next.
inline constexpr double kBetweenStandsS = 35;

/// A stand that lies on the table apart from its unit.
struct Stray {
  double since_s = 0;
  bool is_settled = false;  ///< It has lain there too long to be the first stand of a move.
  friend bool operator==(const Stray&, const Stray&) = default;
};

/// By marker. They are remembered so that a heap of casualties is never taken for the unit, however it grows.
using Strays = std::map<int, Stray>;

/// However long each has lain there.
bool are_same_stands(const Strays& one, const Strays& other);

struct StrayVerdict {
  std::vector<int> out;  ///< Markers.
  /// Some of those are as many as the stands that were taken for the unit, and might be the unit themselves.
  bool is_doubtful = false;
  Strays strays;  ///< What to remember.

  bool is_out(int marker) const;
};

/// A unit's stands at an earlier moment, which tell those that stayed from those that were carried off.
struct EarlierStands {
  std::span<const StandPose> stands;
  double now_s = 0;
};

/// Judges those of a unit's stands that are among `stands` and not lost; each of its swapped models by
/// itself. Where they lie in several groups, the unit is the one that stayed, then the one that was the last
/// to go, and then the largest. Settled strays count for nothing in that, nor do stands that were carried to
/// the table's edge. With nothing `earlier`, no `known` stray counts, so that a verdict which was reached
/// with the past stands without it.
StrayVerdict find_strays(const Game& game, const Unit& unit, std::span<const StandPose> stands,
                         const Strays& known = {}, const EarlierStands* earlier = nullptr);

/// Whether a stand lies where casualties are put: near the table's edge or beyond it, and not in an exit.
bool is_by_the_edge(const Game& game, const Unit& unit, const Stand& stand, const Pose& pose);

}  // namespace vedette
