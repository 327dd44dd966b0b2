#pragma once

#include <future>

#include "server/site/latest_table.h"
#include "tracker/live/camera_loop.h"

namespace vedette {

/// Watches a source while a game is being set up: it hands the pictures on to the pages and, when asked,
/// searches one for the game that they show. Each search starts from nothing, since the camera and the
/// markers are still being moved about. Of a file it uses only the first frame.
class Viewfinder {
 public:
  Viewfinder(Feed feed, LatestTable& table);
  ~Viewfinder();
  Viewfinder(const Viewfinder&) = delete;
  Viewfinder& operator=(const Viewfinder&) = delete;

  /// Hands on the newest picture, and begins or ends a search. It never waits; call it often.
  void update();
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
    std::vector<Warning> warnings;
  };

  /// These two return whether there is news.
  bool take_picture();
  bool take_findings();
  static Findings search(Frame frame, const std::shared_ptr<const Game>& game, const TrackerOptions& options);

  TrackerOptions options_;
  CameraLoop camera_;
  LatestTable& table_;

  std::optional<Frame> frame_;
  double frame_s_ = 0;  ///< When it came.
  std::string source_problem_;

  bool wanted_ = false;
  std::future<Findings> search_;
  std::shared_ptr<const Game> searched_game_;
  int searched_index_ = -1;
  Findings findings_;
  int looks_ = 0;
};

}  // namespace vedette
