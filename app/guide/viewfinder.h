#pragma once

#include <thread>

#include "app/live/feed.h"
#include "server/site/latest_table.h"

namespace vedette {

/// Watches a source while a game is being set up: it pins the pictures to the board and, when asked, searches
/// one for the board's game. Each search starts from nothing, since the camera and the markers are still
/// being moved about. Of a file it uses only the first frame.
class Viewfinder {
 public:
  Viewfinder(Feed feed, LatestTable& table);
  ~Viewfinder();
  Viewfinder(const Viewfinder&) = delete;
  Viewfinder& operator=(const Viewfinder&) = delete;

  /// What the last search found. With `look_again`, another follows if the picture or the game is new.
  Json sight_json(bool look_again);

 private:
  struct FoundMarker {
    int id = 0;
    Vec2 centre_px;
  };
  struct Findings {
    std::shared_ptr<const TableCalibration> calibration;
    std::vector<FoundMarker> markers;
    std::string problem;
    std::vector<std::string> warnings;
  };

  void read_frames();
  void keep_searching();
  Findings search(Frame frame, const Game& game) const;
  /// Needs the mutex.
  void hand_picture_on();

  Feed feed_;
  LatestTable& table_;

  std::mutex mutex_;  ///< Guards all below but the threads.
  std::condition_variable changed_;
  std::optional<Frame> frame_;
  double frame_s_ = 0;  ///< When it came.
  std::string source_problem_;
  Findings findings_;
  int looks_ = 0;
  bool wanted_ = false;
  std::thread reader_;
  std::thread searcher_;
};

}  // namespace vedette
