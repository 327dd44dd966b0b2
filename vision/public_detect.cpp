#include "model/error.h"
#include "vedette/detect.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"
#include "vision/photograph.h"

namespace vedette {

std::vector<MarkerInPicture> find_markers(const GreyPixels& picture, std::string_view dictionary) {
  if (picture.top_left == nullptr || picture.width <= 0 || picture.height <= 0 ||
      (picture.row_bytes != 0 && picture.row_bytes < static_cast<std::size_t>(picture.width))) {
    throw InputError("That is no picture: give its pixels, its size, and rows no shorter than its width.");
  }
  // cv::Mat has no constant form. The detector only reads it.
  const cv::Mat grey(picture.height, picture.width, CV_8UC1, const_cast<std::uint8_t*>(picture.top_left),
                     picture.row_bytes);
  std::vector<MarkerInPicture> markers;
  for (const DetectedMarker& detected : detect_markers(grey, load_dictionary(dictionary))) {
    MarkerInPicture marker{detected.id};
    for (std::size_t i = 0; i < marker.corners_px.size(); ++i) {
      marker.corners_px[i] = {detected.corners_px[i].x, detected.corners_px[i].y};
    }
    markers.push_back(marker);
  }
  return markers;
}

std::vector<MarkerInPicture> find_markers(const std::filesystem::path& photograph,
                                          std::string_view dictionary) {
  const cv::Mat grey = load_grey(photograph);
  return find_markers(GreyPixels{grey.data, grey.cols, grey.rows, grey.step}, dictionary);
}

}  // namespace vedette
