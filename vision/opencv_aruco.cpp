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

Dictionary load_dictionary(std::string_view name) {
  const DictionaryName* known = find_dictionary_name(name);
  if (known == nullptr) throw InputError(fmt::format("Sorry, {}.", unknown_dictionary_problem(name)));
  const int index = static_cast<int>(known - dictionary_names().data());
#if VEDETTE_OLD_ARUCO
  if (index > cv::aruco::DICT_APRILTAG_36h11) {
    throw InputError(fmt::format("OpenCV {} has no dictionary {}: choose another, or build with OpenCV 4.8.",
                                 CV_VERSION, known->name));
  }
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

}  // namespace vedette
