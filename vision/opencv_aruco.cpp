#include "vision/opencv_aruco.h"

#include <fmt/format.h>
#include <opencv2/core/version.hpp>

#include "model/error.h"

#define VEDETTE_OLD_ARUCO (CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 7)
#if VEDETTE_OLD_ARUCO
#include <opencv2/aruco.hpp>
#else
#include <opencv2/objdetect/aruco_detector.hpp>
#endif

namespace vedette {

std::span<const DictionaryName> available_dictionaries() {
  const bool has_all = CV_VERSION_MAJOR > 4 || CV_VERSION_MINOR >= 8;
  return has_all ? dictionary_names() : dictionary_names().first(cv::aruco::DICT_APRILTAG_36h11 + 1);
}

Dictionary load_dictionary(std::string_view name) {
  const DictionaryName* known = find_dictionary_name(name);
  if (known == nullptr) throw InputError(fmt::format("Sorry, {}.", unknown_dictionary_problem(name)));
  const int index = static_cast<int>(known - dictionary_names().data());
  if (index >= std::ssize(available_dictionaries())) {
    throw InputError(fmt::format("OpenCV {} has no dictionary {}: choose another, or build with OpenCV 4.8.",
                                 CV_VERSION, known->name));
  }
#if VEDETTE_OLD_ARUCO
  const cv::aruco::Dictionary source = *cv::aruco::getPredefinedDictionary(index);
#else
  const cv::aruco::Dictionary source = cv::aruco::getPredefinedDictionary(index);
#endif
  Dictionary dictionary{std::string(known->name), source.markerSize, {}};
  for (int id = 0; id < source.bytesList.rows; ++id) {
    const cv::Mat cells =
        cv::aruco::Dictionary::getBitsFromByteList(source.bytesList.row(id), dictionary.side);
    Code code = 0;
    for (int cell = 0; cell < dictionary.side * dictionary.side; ++cell) {
      code |= Code{cells.at<uchar>(cell) != 0} << cell;
    }
    dictionary.codes.push_back(code);
  }
  return dictionary;
}

std::vector<DetectedMarker> detect_with_opencv(const cv::Mat& grey, const Dictionary& dictionary,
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
