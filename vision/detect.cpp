#include "vision/detect.h"

#include <algorithm>

#include <opencv2/aruco.hpp>

namespace vedette {

std::vector<DetectedMarker> detect_markers(const cv::Mat& grey, const Dictionary& dictionary,
                                           const DetectOptions& options) {
  const auto parameters = cv::aruco::DetectorParameters::create();
  parameters->minMarkerPerimeterRate =
      3 * std::max(options.smallest_side_px, 10.0) / std::max(grey.cols, grey.rows);
  parameters->cornerRefinementMethod = cv::aruco::CORNER_REFINE_SUBPIX;
  parameters->cornerRefinementWinSize = 3;
  const int index = static_cast<int>(find_dictionary_name(dictionary.name) - dictionary_names().data());
  std::vector<std::vector<cv::Point2f>> corners;
  std::vector<int> ids;
  cv::aruco::detectMarkers(grey, cv::aruco::getPredefinedDictionary(index), corners, ids, parameters);
  std::vector<DetectedMarker> markers(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    markers[i].id = ids[i];
    for (int k = 0; k < 4; ++k) markers[i].corners_px[k] = {corners[i][k].x, corners[i][k].y};
  }
  std::ranges::sort(markers, {}, &DetectedMarker::id);
  return markers;
}

}  // namespace vedette
