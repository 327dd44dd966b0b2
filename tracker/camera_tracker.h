#pragma once

#include <memory>
#include <optional>

#include "tracker/sightings.h"
#include "tracker/tracker.h"

namespace vedette {

/// One camera of a table, which may see only part of it.
class CameraTracker {
 public:
  /// A camera that is not `alone` cannot say where the table is from markers that have no positions. It then
  /// sends a survey of those that it sees, and tracks nothing until `place_markers`.
  CameraTracker(Game game, TrackerOptions options, std::string name, bool alone);

  /// Throws as `Tracker::update`.
  CameraSightings look(const Frame& frame);

  bool awaits_markers() const { return !tracker_; }
  void place_markers(const MarkerMap& markers);

  /// Null until the table has been found. A new calibration is a new object.
  const std::shared_ptr<const TableCalibration>& calibration() const { return calibration_; }

 private:
  void survey(const Frame& frame);
  StandSighting sighting_of(const StandPose& stand) const;

  Game game_;
  TrackerOptions options_;
  std::string name_;
  std::optional<Tracker> tracker_;
  std::shared_ptr<const TableCalibration> calibration_;
  MarkerMap survey_;
  std::string survey_problem_;
  std::optional<double> surveyed_s_;
};

}  // namespace vedette
