#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/camera.h"
#include "model/game.h"
#include "model/poses.h"
#include "sim/truth.h"
#include "vision/detect.h"

namespace vedette {

/// A general detector that Vedette is measured against.
struct Rival {
  std::string name;
  std::function<std::vector<DetectedMarker>(const cv::Mat& grey)> detect;
};

inline constexpr const char* kOpenCvDefault = "OpenCV default";

/// OpenCV's detector, default and tuned; and AprilTag 3, tuned, if the codes are 4x4. The tuning found the
/// most stands in the reference overhead stills.
std::vector<Rival> make_rivals(const Dictionary& dictionary, int threads);

/// The stands that some corners show, given the true camera, the hills and the roster. A marker of the wrong
/// size is dropped, and of two with one id, the one nearer the right size is kept. A stand that is in
/// `heights` is taken to be level at the height given there, whatever the hills.
std::vector<StandPose> place_stands(const std::vector<DetectedMarker>& markers, const Game& game,
                                    const Camera& camera, const Truth& heights = {});

}  // namespace vedette
