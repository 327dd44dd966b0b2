#pragma once

#include <gtest/gtest.h>

#include "battle/table/move_detector.h"
#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "sim/score.h"
#include "tracker/tracker.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {

/// A quarter of a table, whose markers have as many pixels as a whole one's at twice `width_px`.
inline Scene small_table(RandomSceneOptions options) {
  options.table_width_mm = 914;
  options.table_depth_mm = 610;
  return random_scene(options);
}

/// Sixteen-millimetre markers as a 1080p camera sees them.
inline Scene quiet_table(unsigned seed) {
  return small_table({.seed = seed, .stands = 12, .width_px = 960, .terrain = false});
}

/// Films a scene that a test changes between frames, and tracks it, by default with the true lens.
class Film {
 public:
  explicit Film(const Scene& first) : Film(first, first.game, {.lens = first.camera.lens}) {}
  Film(Scene first, const Game& game, const TrackerOptions& options)
      : scene(std::move(first)),
        renderer_(load_dictionary(game.dictionary)),
        tracker_(game, options),
        detector_(game) {}

  /// Returns the last.
  const Tracked& roll(int frames = 1) {
    for (int i = 0; i < frames; ++i) {
      const Shot shot = shoot();
      score.add(shot.truth, show(shot.picture).poses.stands);
    }
    return last_;
  }

  Shot shoot() { return renderer_.shoot(scene); }

  /// Gives the tracker any picture as its next frame.
  const Tracked& show(const cv::Mat& picture) {
    last_ = tracker_.update({picture, index_++, time_s});
    time_s += step_s;
    knocks += last_.knocked ? 1 : 0;
    if (last_.knocked) knock = last_.knock;
    for (std::string& sentence : filter_.news(last_.warnings)) warnings.push_back(std::move(sentence));
    for (Move& move : detector_.update(last_.poses)) moves_.push_back(std::move(move));
    return last_;
  }

  /// Every move so far. It closes those that are open.
  const std::vector<Move>& moves() {
    for (Move& move : detector_.finish()) moves_.push_back(std::move(move));
    return moves_;
  }

  /// As last reported; marker -1 if it was not.
  StandPose stand(int marker) const {
    for (const StandPose& pose : last_.poses.stands) {
      if (pose.marker == marker) return pose;
    }
    return {.marker = -1, .state = StandState::kLost};
  }

  Scene scene;
  double time_s = 0;  ///< Of the next frame.
  double step_s = 0.1;
  Score score;
  int knocks = 0;
  std::string knock;
  std::vector<std::string> warnings;

 private:
  Renderer renderer_;
  Tracker tracker_;
  MoveDetector detector_;
  std::vector<Move> moves_;
  Tracked last_;
  WarningFilter filter_;
  int index_ = 0;
};

inline void expect_unmoved(const Film& film, const std::vector<StandPose>& before, double within_mm,
                           double within_deg) {
  for (const StandPose& was : before) {
    const StandPose now = film.stand(was.marker);
    EXPECT_EQ(now.state, StandState::kSeen) << "marker " << was.marker;
    EXPECT_LE(distance(now.pose.position_mm, was.pose.position_mm), within_mm) << "marker " << was.marker;
    EXPECT_LE(std::abs(turn_deg(now.pose.heading_deg, was.pose.heading_deg)), within_deg)
        << "marker " << was.marker;
  }
}

}  // namespace vedette::test
