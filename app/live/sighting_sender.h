#pragma once

#include <string>
#include <vector>

#include "tracker/sightings.h"
#include "wire/command_socket.h"

namespace vedette {

/// Takes one camera's sightings to a game on another computer: when they change, and four times a second
/// besides.
class SightingSender {
 public:
  static constexpr double kHeartbeatS = 0.25;

  explicit SightingSender(const std::string& endpoint) : requester_(endpoint) {}

  /// `age_s` is the time since the frame was captured. Returns any table markers that the game has surveyed.
  /// Throws InputError if the game refuses the sightings.
  MarkerMap carry(CameraSightings sightings, double age_s);
  /// Throws InputError if no game ever answered, or the last that it heard was a problem.
  void finish() const;

 private:
  std::string silence() const;

  Requester requester_;
  CameraSightings told_;
  std::vector<Warning> untold_warnings_;
  std::string untold_knock_;
  double next_s_ = 0;
  bool answering_ = true;
  bool ever_answered_ = false;
};

}  // namespace vedette
