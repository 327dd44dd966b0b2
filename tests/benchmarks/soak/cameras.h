#pragma once

#include <array>
#include <map>
#include <random>

#include "sim/renderer.h"
#include "tests/benchmarks/soak/battle.h"
#include "tracker/live/camera_loop.h"
#include "tracker/rig.h"

namespace vedette {

/// Three cameras over the soak's table. One is this computer's: it films a corner, and its rendered frames go
/// through the whole tracker. The other two stand for other computers' cameras, and give noisy sightings of
/// the rest. It takes the place of a Watcher, whose threads go by the real clock.
class SoakCameras {
 public:
  /// It keeps the reference.
  explicit SoakCameras(const Game& game);

  std::size_t stands_filmed() const { return scene_.stands.size(); }
  const Lens& lens() const { return scene_.camera.lens; }

  /// Makes what the cameras see, which is no work of Vedette's.
  void expose(const SoakPlayers& players, double time_s);
  /// Tracks and fuses it.
  CameraReport track();

 private:
  struct RemoteCamera {
    double least_x_mm = 0;
    double most_x_mm = 0;
    std::map<int, Pose> errors;  ///< Of each stand, as an offset and a turn.
    CameraSightings sightings;
  };

  void film(const SoakPlayers& players);
  void sight(RemoteCamera& camera, const SoakPlayers& players, bool has_put_down);

  const Game& game_;
  Scene scene_;
  Renderer renderer_;
  std::vector<bool> filmed_;
  std::vector<cv::Mat> takes_;  ///< Of the scene as it is. They differ in their noise, and take turns.
  Frame frame_;
  std::array<RemoteCamera, 2> remote_;
  std::mt19937 random_{9};
  bool was_carrying_ = false;

  Rig rig_;
  std::shared_ptr<const TableCalibration> calibration_;
};

}  // namespace vedette
