#pragma once

// OpenCV 5.0 moved contour geometry out of imgproc.

#include <opencv2/core/version.hpp>

#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif
