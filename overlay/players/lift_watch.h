#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "model/game.h"
#include "overlay/players/attention.h"

namespace vedette {

/// Says which units the players have in hand, from frame to frame. The tracker reports a move only once it
/// is surely over, which is too late for the overlay.
class LiftWatch {
 public:
  explicit LiftWatch(const Game& game);

  /// The units in hand, the one that was taken up last first.
  std::vector<UnitInHand> see(const PoseFrame& poses);
  /// A move is over, and the unit's next one starts from its end.
  void settle(const Move& move);
  /// Every stand is to be taken as having always been where it next comes to rest.
  void forget();

 private:
  struct Followed {
    Stand stand;
    std::optional<StandPose> rest;  ///< Where its last move left it.
    StandPose last;                 ///< As it was last seen, on the ground or in the air.
    Pose anchor;                    ///< Where it was when it last stirred.
    StandState state = StandState::kLost;
    bool lifted = false;
    double stirred_s = 0;
    double state_since_s = 0;

    void see(const StandPose& pose, bool in_the_air, double time_s, bool at_once);
    bool is_away() const;
  };
  struct Grip {
    std::vector<Followed> stands;
    std::optional<double> taken_s;
    std::optional<double> put_down_s;

    bool is_taken(double time_s) const;
    void watch_for_putting_down(double time_s);
    /// When a hand came over all of it, if that was a moment ago.
    std::optional<double> covered_s(double time_s) const;
    UnitInHand in_hand(std::size_t unit) const;
  };

  std::vector<Grip> units_;
  std::unordered_map<int, std::pair<std::size_t, std::size_t>> place_of_marker_;
  bool started_ = false;
};

}  // namespace vedette
