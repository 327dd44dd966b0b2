#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "calibration/straighten.h"
#include "model/json_node.h"
#include "tracker/move_detector.h"
#include "tracker/tracker.h"
#include "vision/source.h"

namespace vedette {

/// One camera of this computer.
struct Feed {
  std::unique_ptr<Source> source;
  TrackerOptions options;
};

/// What the camera's side has to tell the game.
struct CameraReport {
  std::optional<Tracked> frame;  ///< Empty in the last, which only closes what is open.
  std::vector<Move> moves;
  std::string calibration;              ///< As JSON, when it may have changed.
  std::vector<CameraPicture> pictures;  ///< The newest from each of this computer's cameras.
};

/// Runs the tracker over a source on a thread of its own, so that a slow or silent camera never holds up
/// the game. Every frame that the source gives is tracked and reported.
class Watcher {
 public:
  /// With `paced`, a file is played no faster than it was filmed, and a photograph is dwelt on.
  Watcher(std::vector<Feed> feeds, const Game& game, bool paced);
  ~Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  /// The reports since the last call, waiting up to `wait_s` if there are none. After the last of them, it
  /// throws whatever stopped the tracker.
  std::vector<CameraReport> take(double wait_s);
  /// Whether the source has ended, or Ctrl-C was pressed, and all has been taken.
  bool finished() const { return finished_; }
  bool is_live() const { return source_->is_live(); }

 private:
  void watch();
  void follow_frames();
  void wait_until(double steady_s) const;
  std::string calibration_json() const;
  void hand_over(CameraReport report);

  std::unique_ptr<Source> source_;
  Tracker tracker_;
  MoveDetector move_detector_;
  bool paced_;
  bool finished_ = false;

  std::mutex mutex_;  ///< Guards the next three.
  std::vector<CameraReport> reports_;
  bool ended_ = false;
  std::exception_ptr failure_;
  std::condition_variable reported_;
  std::thread thread_;
};

}  // namespace vedette
