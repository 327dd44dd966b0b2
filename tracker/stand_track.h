#pragma once

#include <optional>

#include "calibration/ground/stand_placer.h"
#include "calibration/table/bundle.h"
#include "model/poses.h"
#include "tracker/place_watch.h"
#include "tracker/stand_filter.h"
#include "vision/fit/follow.h"

namespace vedette {

/// All that is known of one stand of the roster.
class StandTrack {
 public:
  /// `number` is the stand's in `placer`, which must outlive the track.
  StandTrack(const Stand& stand, int unit, std::size_t number, StandPlacer& placer)
      : stand_(stand), unit_(unit), number_(number), placer_(&placer) {}

  const Stand& stand() const { return stand_; }
  int unit() const { return unit_; }
  /// The side of its marker as that was really printed, for all that is known.
  double marker_mm() const { return placer_->size_of(number_).mm; }
  /// Empty until the stand has been seen.
  const std::optional<StandPose>& pose() const { return pose_; }
  /// Roughly what it is over, if this frame shows it in the air.
  const std::optional<StandPose>& lifted() const { return lifted_; }
  /// Its marker in this frame; null if that has not been found.
  const MarkerFit* fit() const { return in_sight_ ? &marker_->fit() : nullptr; }
  /// Its marker where that was last seen; null if it never was.
  const MarkerFit* last_fit() const { return marker_ ? &marker_->fit() : nullptr; }
  /// Where that would put it on the cloth.
  const Pose& pose_on_cloth() const { return pose_on_cloth_; }
  /// The last frame that showed it, as the ChangeMap counts them.
  std::uint32_t seen_frame() const { return seen_frame_; }

  /// Whether its place has been bare for longer than a stand stays in a player's hand.
  bool is_long_gone(double time_s) const;

  /// Looks for the marker where it last was.
  void follow(const TableView& view, bool reread);
  /// Takes the marker that a search has found.
  void find_at(const TableView& view, const MarkerFit& fit);
  /// Takes in what this frame showed, and tells the placer if the stand has come to rest or left.
  void take_in(const TableView& view);
  /// Brings `pose` up to date, once the placer has settled.
  void conclude(const TableView& view);

  /// Reports the stand as held, whatever this frame showed.
  void hold();
  /// Reports the stand as lost, because another is in its place.
  void lose();
  /// Expects the stand where it was, through a camera that has been solved anew.
  void camera_moved(const TableView& view);
  /// The same for one that has only crept from `before`.
  void camera_crept(const Camera& before, const Camera& after);
  /// The marker where it came to rest, as a witness to where the camera is; empty while it is on the move.
  std::optional<Landmark> anchor(int cells) const;

 private:
  void sight(const TableView& view);
  bool has_left(const Sighting& rest) const;
  StandPose pose_at(const TableView& view, const JudgedStand& judged) const;
  bool is_news(const GroundedPose& place) const;

  Stand stand_;
  int unit_;
  std::size_t number_;
  StandPlacer* placer_;

  std::optional<FollowedMarker> marker_;
  bool in_sight_ = false;
  std::uint32_t seen_frame_ = 0;
  Sighting sighting_;
  Pose pose_on_cloth_;
  std::optional<StandFilter> filter_;
  bool has_changed_ = false;  ///< The filter's steady sighting, in this frame.

  std::optional<Sighting> rest_;  ///< Empty while it is on the move.
  Vec2 paused_mm_;                ///< Where it has been since `paused_s_`.
  double paused_s_ = 0;
  bool is_arriving_ = true;  ///< It rests at once, as when the camera first sees the table.

  GroundedPose place_;  ///< That `pose` was made from.
  SquareInSpace last_square_;
  std::optional<SquareInSpace> anchor_;
  std::optional<StandPose> pose_;
  std::optional<StandPose> lifted_;
  PlaceWatch place_watch_;
};

}  // namespace vedette
