#pragma once

// Who may know what: hidden units, and ranges where measuring in advance is forbidden.

#include <span>
#include <string>
#include <vector>

#include "model/poses.h"
#include "rules/game_state.h"

namespace vedette {

/// Whose eyes something is for. As it stands, it is everyone's: the table, the broadcast and a television.
struct Viewpoint {
  std::string side;  ///< It also sees this side's hidden units, and its allies'.
  bool umpire = false;
  friend bool operator==(const Viewpoint&, const Viewpoint&) = default;
};

/// What one viewpoint may know of a game at one moment.
class Clearance {
 public:
  /// `ranges` says whether measuring in advance is allowed. It keeps references to the first two.
  Clearance(const Scenario& scenario, const GameState& state, Viewpoint viewpoint, bool ranges)
      : scenario_(scenario), state_(state), viewpoint_(std::move(viewpoint)), ranges_(ranges) {}

  bool owns(std::size_t unit) const;
  bool sees(std::size_t unit) const { return !state_.units[unit].hidden || owns(unit); }
  /// Whether it may be shown bands, charge reach and the tape.
  bool measures_freely() const { return ranges_ || viewpoint_.umpire; }
  /// Whether it may be told the range and the odds from one unit to another.
  bool measures(std::size_t from, std::size_t to) const;
  /// `stands` without those of the units that it does not see.
  std::vector<StandPose> seen_among(std::span<const StandPose> stands) const;

  /// The place of a unit. Throws InputError for one that it does not see, just as for one that does not
  /// exist.
  std::size_t unit_index(const std::string& id) const;
  /// Whether a sentence holds the name, the id or the marker of a unit that it does not see, and which
  /// `known` does not hold too.
  bool is_betrayed_by(std::string_view text, std::string_view known = "") const;

 private:
  const Scenario& scenario_;
  const GameState& state_;
  Viewpoint viewpoint_;
  bool ranges_;
};

}  // namespace vedette
