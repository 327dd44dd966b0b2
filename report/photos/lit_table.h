#pragma once

#include <opencv2/core/mat.hpp>

#include "model/camera.h"
#include "model/drawing.h"

namespace vedette {

/// The part of a camera's picture, in BGR, that shows the table, as it would look under the projector's
/// light.
cv::Mat lit_table(const cv::Mat& picture, const Camera& camera, const Drawing& drawing);

}  // namespace vedette
