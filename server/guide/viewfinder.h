#pragma once

#include <future>

#include "server/problem/recent_moments.h"
#include "server/site/table_cameras.h"

namespace vedette {

/// Watches the cameras while a game is being set up: it hands their pictures on to the pages and, when asked,
/// searches them for the game that they show. Each search starts from nothing, since the cameras and the
/// markers are still being moved about. Of a file it uses only the first frame.
class Viewfinder {
 public:
  Viewfinder(TableCameras& cameras, LatestTable& table, RecentMoments& moments);
  ~Viewfinder();
  Viewfinder(const Viewfinder&) = delete;
  Viewfinder& operator=(const Viewfinder&) = delete;

  /// Hands on the newest pictures, and begins or ends a search. It never waits; call it often. With
  /// `keeps_phones_told` it also searches now and then unasked, if a phone is waiting to hear what it sees.
  void update(bool keeps_phones_told);
  /// Takes a photograph as the first camera's picture, and searches it.
  void show(Frame photograph);
  /// What the last search found. With `look_again`, another follows if a picture or the game is new.
  Json sight_json(bool look_again);

 private:
  struct FoundMarker {
    int id = 0;
    Vec2 centre_px;
  };
  /// One camera, and what was last found in its picture.
  struct Sight {
    CameraChoice camera;
    std::optional<Frame> frame;
    CameraStatus status;
    std::vector<FoundMarker> markers;
  };
  struct Findings {
    std::vector<Sight> sights;
    std::string problem;
    std::vector<Warning> warnings;
    std::vector<StandPose> stands;
  };

  /// These three return whether there is news.
  bool follow_choices();
  bool take_pictures();
  bool take_findings();
  void keep_moment(const Findings& findings);
  void hand_on();
  void begin_search();
  static Findings search(std::vector<Sight> sights, const std::shared_ptr<const Game>& game, bool is_alone);
  static std::vector<FoundMarker> markers_in(const Sight& sight, const Game& game, const PoseFrame& poses);

  TableCameras& cameras_;
  LatestTable& table_;
  RecentMoments& moments_;
  CameraLoop loop_;
  std::shared_ptr<void> running_;
  std::vector<Sight> sights_;

  bool wanted_ = false;
  bool has_new_picture_ = false;
  std::future<Findings> search_;
  std::shared_ptr<const Game> searched_game_;
  double searched_s_ = 0;  ///< When the last search ended.
  std::string problem_;
  std::vector<Warning> warnings_;
  int looks_ = 0;
};

}  // namespace vedette
