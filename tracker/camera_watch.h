#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tracker/camera_creep.h"
#include "tracker/stand_track.h"

namespace vedette {

/// Watches the table markers, and with them the stands that are still, for a knock to the camera or the
/// table; and solves the camera again from them.
class CameraWatch {
 public:
  /// Expects each table marker where the calibration saw it. One that it did not see is expected where the
  /// game file says, and takes its place from the first sight of it.
  explicit CameraWatch(const TableView& view);

  /// Looks for the table markers in this frame.
  void follow(const TableView& view);
  /// Whether enough are in sight to say where the camera is, without the stands.
  bool has_enough_in_sight() const;
  /// As `crept_camera`, by the table markers in sight and by those of `tracks` that are at rest.
  std::optional<Camera> crept(const TableView& view, std::span<const StandTrack> tracks);
  /// Whether the markers in sight vouch for the camera: most are where it expects them. With none in sight,
  /// as in the dark, there is no telling. Call it after the tracks have followed their stands.
  std::optional<bool> camera_is_steady(const TableView& view, std::span<const StandTrack> tracks);
  /// Finds the markers near where they were, and solves the pose and the focus that put them back; empty if
  /// too few are found or they disagree.
  std::optional<Camera> solve_again(const TableView& view, std::span<const StandTrack> tracks) const;
  /// Expects the table markers where they were, through a camera that has been solved anew.
  void camera_moved(const TableView& view);

  /// The same for one that has only crept from `before`. Those in sight have been followed already.
  void camera_crept(const Camera& before, const Camera& after);

  /// Adds the fits of the table markers in sight.
  void add_fits(std::vector<MarkerFit>& fits) const;

 private:
  struct WatchedMarker {
    Landmark landmark;  ///< Its pose is as measured, once `measured`.
    FollowedMarker marker;
    bool in_view = false;  ///< Of the camera.
    bool in_sight = false;
    bool measured = false;
  };

  std::vector<WatchedMarker> witnesses_;
  std::vector<FixedPoint> ties_;
};

}  // namespace vedette
