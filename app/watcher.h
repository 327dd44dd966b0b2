#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "tracker/move_detector.h"
#include "tracker/tracker.h"
#include "vision/source.h"

namespace vedette {

/// What the camera's side has to tell the game.
struct Sighting {
  std::optional<Tracked> frame;  ///< Empty in the last, which only closes what is open.
  std::vector<Move> moves;
  std::string calibration;  ///< As JSON, when it may have changed.
};

/// Runs the tracker over a source on a thread of its own, so that a slow or silent camera never holds up
/// the game. Every frame that the source gives is tracked and reported.
class Watcher {
 public:
  /// With `paced`, a file is played no faster than it was filmed, and a photograph is dwelt on.
  Watcher(Source& source, const Game& game, TrackerOptions options, bool paced);
  ~Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  /// The sightings since the last call, waiting up to `wait_s` if there are none. After the last of them, it
  /// throws whatever stopped the tracker.
  std::vector<Sighting> take(double wait_s);
  /// Whether the source has ended, or Ctrl-C was pressed, and all has been taken.
  bool finished() const { return finished_; }

 private:
  void watch();
  void follow_frames();
  void wait_until(double steady_s) const;
  std::string calibration_json() const;
  void report(Sighting sighting);

  Source& source_;
  Tracker tracker_;
  MoveDetector move_detector_;
  bool paced_;
  bool finished_ = false;

  std::mutex mutex_;  ///< Guards the next three.
  std::vector<Sighting> sightings_;
  bool ended_ = false;
  std::exception_ptr failure_;
  std::condition_variable reported_;
  std::thread thread_;
};

}  // namespace vedette
