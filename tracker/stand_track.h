#pragma once

#include <optional>

#include "calibration/table/bundle.h"
#include "model/poses.h"
#include "tracker/change_map.h"
#include "tracker/stand_filter.h"
#include "vision/fit/follow.h"

namespace vedette {

/// One frame, and all that is needed to make sense of it.
struct TableView {
  const Game& game;
  const TableCalibration& calibration;
  const CalibrationError& error;
  const CodeReader& reader;
  const FramePyramid& pyramid;
  const ChangeMap& changes;
  double time_s = 0;  ///< By a FrameClock.
  bool is_photograph = false;

  std::optional<Sighting> sight(const Stand& stand, const MarkerFit& fit) const {
    return sight_stand(calibration.camera, game.terrain, stand, fit, reader.side() + 2,
                       calibration.print_scale);
  }
};

/// All that is known of one stand of the roster.
class StandTrack {
 public:
  StandTrack(const Stand& stand, int unit) : stand_(stand), unit_(unit) {}

  const Stand& stand() const { return stand_; }
  int unit() const { return unit_; }
  /// Empty until the stand has been seen.
  const std::optional<StandPose>& pose() const { return pose_; }
  /// Roughly what it is over, if this frame shows it in the air.
  const std::optional<StandPose>& lifted() const { return lifted_; }
  /// Its marker in this frame; null if that has not been found.
  const MarkerFit* fit() const { return in_sight_ ? &marker_->fit() : nullptr; }
  /// Where this frame puts it, which `pose` has yet to take in. Only while there is a fit.
  const Pose& sighted_pose() const { return sighting_.pose; }

  /// Whether its place has been bare for longer than a stand stays in a player's hand.
  bool is_long_gone(double time_s) const;

  /// Looks for the marker where it last was.
  void follow(const TableView& view, bool reread);
  /// Takes the marker that a search has found.
  void find_at(const TableView& view, const MarkerFit& fit);
  /// Brings `pose` up to date with what this frame showed.
  void conclude(const TableView& view);

  /// Reports the stand as held, whatever this frame showed.
  void hold();
  /// Reports the stand as lost, because another is in its place.
  void lose();
  /// Expects the stand where it was, through a camera that has been solved anew.
  void camera_moved(const TableView& view);
  /// The marker at its last pose, as a witness to where the camera is. The stand must have been seen.
  Landmark anchor(int cells) const;

 private:
  static constexpr int kRingPoints = 12;
  using Ring = std::array<float, kRingPoints>;

  void sight(const TableView& view);
  double enlargement(const TableView& view) const;
  bool is_in_the_air(const TableView& view);
  void publish(const TableView& view);
  Ring ring_of_greys(const TableView& view, double radius_mm) const;
  Ring surroundings(const TableView& view) const;
  Ring base_greys(const TableView& view) const;
  bool place_is_bare(const TableView& view);

  Stand stand_;
  int unit_;
  std::optional<FollowedMarker> marker_;
  bool in_sight_ = false;
  Sighting sighting_;
  std::optional<StandFilter> filter_;
  std::optional<StandPose> pose_;
  std::optional<StandPose> lifted_;
  Ring ring_when_seen_{};
  Ring base_when_seen_{};
  double ring_time_s_ = 0;
  double disturbed_s_ = 0;  ///< When it was last seen, or something last stirred at its place.
  Vec2 hover_mm_;           ///< Where it has hung in the air since `hover_s_`.
  double hover_s_ = 0;
};

}  // namespace vedette
