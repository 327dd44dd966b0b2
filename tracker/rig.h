#pragma once

#include <deque>
#include <mutex>
#include <span>

#include "calibration/straighten.h"
#include "tracker/camera_tracker.h"
#include "tracker/fusion.h"

namespace vedette {

/// All the cameras over one table: this computer's, numbered from 1, and any that send their sightings. Each
/// camera may be driven from a thread of its own.
class Rig {
 public:
  /// With `others`, even a single camera waits for other computers' before it surveys the table.
  Rig(const Game& game, std::vector<TrackerOptions> cameras, bool others = false);

  /// Tracks one moment's frames, those of the cameras from the one at `first`, as captured at `time_s`.
  /// Throws as `Tracker::update`.
  void look(std::span<const Frame> frames, double time_s, std::size_t first = 0);
  /// Takes another computer's sightings. Throws InputError.
  void hear(CameraSightings sightings);

  Tracked fuse(double time_s);
  /// The last frame and the calibration of each of this computer's cameras that has given one.
  std::vector<CameraPicture> pictures() const;
  /// Every table marker that has a position, given or surveyed.
  MarkerMap table_markers() const;
  bool is_surveyed() const;

 private:
  void look_through(std::size_t camera, const Frame& frame, double time_s);

  std::deque<CameraTracker> trackers_;
  mutable std::mutex mutex_;  ///< Guards the next two.
  Fusion fusion_;
  std::vector<CameraPicture> pictures_;
};

}  // namespace vedette
