#pragma once

#include <opencv2/core/version.hpp>

#include "vision/detect.h"

#define VEDETTE_OLD_ARUCO (CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 7)
#if VEDETTE_OLD_ARUCO
#include <opencv2/aruco.hpp>
#else
#include <opencv2/objdetect/aruco_detector.hpp>
#endif

namespace vedette {

/// OpenCV's own detector, which Vedette is measured against: with its default settings, or with those that
/// found the most small markers.
inline std::vector<DetectedMarker> detect_with_opencv(const cv::Mat& grey, const Dictionary& dictionary,
                                                      bool tuned) {
  cv::aruco::DetectorParameters settings;
  if (tuned) {
    settings.minMarkerPerimeterRate = 0.01;
    settings.minMarkerDistanceRate = 0.005;
    settings.adaptiveThreshWinSizeMin = 5;
    settings.adaptiveThreshWinSizeMax = 21;
    settings.adaptiveThreshWinSizeStep = 8;
    settings.adaptiveThreshConstant = 5;
    settings.polygonalApproxAccuracyRate = 0.08;
    settings.perspectiveRemovePixelPerCell = 8;
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25;
    settings.errorCorrectionRate = 1;
    settings.cornerRefinementMethod = cv::aruco::CORNER_REFINE_SUBPIX;
    settings.cornerRefinementWinSize = 2;
  }
  const int index = static_cast<int>(find_dictionary_name(dictionary.name) - dictionary_names().data());
  std::vector<std::vector<cv::Point2f>> corners;
  std::vector<int> ids;
#if VEDETTE_OLD_ARUCO
  cv::aruco::detectMarkers(grey, cv::aruco::getPredefinedDictionary(index), corners, ids,
                           cv::makePtr<cv::aruco::DetectorParameters>(settings));
#else
  cv::aruco::ArucoDetector(cv::aruco::getPredefinedDictionary(index), settings)
      .detectMarkers(grey, corners, ids);
#endif
  std::vector<DetectedMarker> markers(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    markers[i].id = ids[i];
    for (int k = 0; k < 4; ++k) markers[i].corners_px[k] = {corners[i][k].x, corners[i][k].y};
  }
  return markers;
}

}  // namespace vedette
