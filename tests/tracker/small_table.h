#pragma once

#include <gtest/gtest.h>

#include "datasets/random_scene.h"
#include "datasets/renderer.h"
#include "datasets/score.h"
#include "tracker/tracker.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {

/// A quarter of a table, whose markers have as many pixels as a whole one's at twice `width_px`.
inline Scene small_table(RandomSceneOptions options) {
  options.table_width_mm = 914;
  options.table_depth_mm = 610;
  return random_scene(options);
}

/// Films a scene that a test changes between frames, and tracks it with the true lens.
class Film {
 public:
  explicit Film(Scene first)
      : scene(std::move(first)),
        renderer_(load_dictionary(scene.game.dictionary)),
        tracker_(scene.game, {.lens = scene.camera.lens}) {}

  /// Ten to a second. Returns the last.
  const Tracked& roll(int frames = 1) {
    for (int i = 0; i < frames; ++i, ++index_) {
      const Shot shot = renderer_.shoot(scene);
      last_ = tracker_.update({shot.picture, index_, index_ / 10.0});
      score.add(shot.truth, last_.poses.stands);
      knocks += last_.knocked ? 1 : 0;
      if (last_.knocked) knock = last_.knock;
      warnings.insert(warnings.end(), last_.warnings.begin(), last_.warnings.end());
    }
    return last_;
  }

  /// As last reported; marker -1 if it was not.
  StandPose stand(int marker) const {
    for (const StandPose& pose : last_.poses.stands) {
      if (pose.marker == marker) return pose;
    }
    return {.marker = -1, .state = StandState::kLost};
  }

  Scene scene;
  Score score;
  int knocks = 0;
  std::string knock;
  std::vector<std::string> warnings;

 private:
  Renderer renderer_;
  Tracker tracker_;
  Tracked last_;
  int index_ = 0;
};

}  // namespace vedette::test
