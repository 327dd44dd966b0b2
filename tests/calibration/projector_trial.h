#pragma once

#include <deque>
#include <functional>

#include <opencv2/imgproc.hpp>

#include "calibration/projector/calibrate_projector.h"
#include "sim/simulated_projector.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {

/// The calibrator, a simulated projector and a camera in a closed loop, with no sockets.
struct ProjectorTrial {
  Scene scene;
  Beam beam;
  Game game = scene.game;  ///< What the calibrator is told.
  TableCalibration camera{.camera = scene.camera};
  ProjectorHints hints;
  double frames_per_s = 10;
  std::size_t lag_frames = 1;
  /// May spoil a pattern on its way to the projector, or a frame on its way from the camera.
  std::function<void(DotPattern&)> spoil_pattern = [](DotPattern&) {};
  std::function<void(int serial, cv::Mat&)> spoil_frame = [](int, cv::Mat&) {};

  struct Outcome {
    ProjectorSummary summary;
    LandingError error;
    double took_s = 0;
  };

  cv::Mat picture_of(DotPattern pattern) const {
    constexpr int kFine = 4;
    spoil_pattern(pattern);
    const cv::Size size(beam.optics.lens.width, beam.optics.lens.height);
    cv::Mat fine = cv::Mat::zeros(size * kFine, CV_8U);
    for (const Vec2 dot : pattern.dots) {
      cv::circle(fine, {cvRound(dot.x * fine.cols - 0.5), cvRound(dot.y * fine.rows - 0.5)},
                 cvRound(pattern.radius * fine.cols), 255, cv::FILLED);
    }
    cv::Mat picture;
    cv::resize(fine, picture, size, 0, 0, cv::INTER_AREA);
    return picture;
  }

  Outcome run() const {
    SimulatedProjector projector(scene, load_dictionary(game.dictionary), beam);
    // A bright desktop is on show before the first pattern.
    cv::Mat picture(beam.optics.lens.height, beam.optics.lens.width, CV_8U, cv::Scalar(200));
    std::deque<cv::Mat> on_the_way(lag_frames, picture);
    int serial = 0;
    int index = 0;
    const auto show = [&](const DotPattern& pattern, double /*progress*/) {
      if (std::exchange(serial, pattern.serial) != pattern.serial) picture = picture_of(pattern);
      return Vec2{1.0 * picture.cols, 1.0 * picture.rows};
    };
    const auto next_frame = [&] {
      on_the_way.push_back(picture);
      Frame frame{.grey = projector.film(on_the_way.front()), .index = index, .time_s = index / frames_per_s};
      on_the_way.pop_front();
      spoil_frame(serial, frame.grey);
      ++index;
      return frame;
    };
    const ProjectorSummary summary = calibrate_projector(game, camera, hints, {show, next_frame});
    return {summary, summary.projector ? projector.error_of(*summary.projector) : LandingError{1e9, 1e9},
            index / frames_per_s};
  }
};

}  // namespace vedette::test
