#pragma once

// OpenCV's geometry of contours and cameras, its search for chessboards and its filter of speckles.
// Version 5.0 moved them out of imgproc and calib3d.

#include <opencv2/core/version.hpp>
#include <opencv2/imgproc.hpp>

#if CV_VERSION_MAJOR >= 5
#include <opencv2/calib.hpp>
#include <opencv2/geometry.hpp>
#include <opencv2/objdetect.hpp>
#include <opencv2/stereo.hpp>
#else
#include <opencv2/calib3d.hpp>
#endif
